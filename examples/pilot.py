"""Plays Classic through `deflection sim --interactive`, by trying each move and keeping the best.

    python3 examples/pilot.py --game target/debug/deflection --record pilot.replay
    deflection replay pilot.replay

It needs no package. docs/reference/programs.md describes the lines.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

MOVES = [[], ["left"], ["right"], ["thrust"], ["left", "thrust"], ["right", "thrust"]]
MOVE_TICKS = 12
LOOK_AHEAD_TICKS = 75


def read_answer(game):
    """The events up to and including the next `state`."""
    events = []
    while not events or events[-1]["event"] != "state":
        events.append(json.loads(game.stdout.readline()))
        if events[-1]["event"] == "error":
            raise ValueError(events[-1]["message"])
    return events


def send(game, **line):
    print(json.dumps(line), file=game.stdin, flush=True)
    return read_answer(game)


def play(game, keys):
    """Holds these keys, and then fires once."""
    return send(game, hold=[keys], ticks=MOVE_TICKS - 1) + send(game, hold=[["fire"]])


def worth(game, keys):
    """Tries a move from the saved game, and goes back."""
    events = play(game, keys) + send(game, ticks=LOOK_AHEAD_TICKS)
    send(game, restore="now")
    losses = sum(event["event"] == "destroyed" and event["kind"] == "ship" for event in events)
    points = sum(event.get("points", 0) for event in events)
    return -losses, "thrust" not in keys, points


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="deflection", help="the path of the game's binary")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--record", help="write a replay to this file")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "game.toml")
        scenario.write_text("waves = true\n[[player]]\n")
        command = [options.game, "sim", scenario, "--interactive"]
        command += ["--record", options.record] if options.record else []
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
            state = read_answer(game)[-1]
            while state["tick"] < 60 * options.seconds:
                send(game, save="now")
                state = play(game, max(MOVES, key=lambda keys: worth(game, keys)))[-1]
            game.stdin.close()
            print(game.stdout.read(), end="")


if __name__ == "__main__":
    main()
