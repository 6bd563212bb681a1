"""Times whole `deflection` processes.

Usage: whole.py BINARY                  every command, and `sim` against the Arcade Learning Environment's Asteroids
       whole.py OLD_BINARY NEW_BINARY   one build against another, on the same scenarios

It needs Linux and GNU time. All but the studies runs on one core, and the two programs take turns, so that
whatever else the machine is doing slows both alike.
"""

import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time

ROUNDS = 5
GAME = "waves = true\npilot = 'auto'\nreserve = 100000\n"
# Its gun is off, so that all twenty raiders stay in play.
RAIDERS = "mode = 'orbit'\nrules = { orbit = { raiders = [20], grace = [0], rockets_from = 1 }, autopilot.shoots = false }"
# Each scenario, and the seconds for which it is played.
GAMES = {"Classic": (GAME, 1800), "Orbit, 20 raiders": (GAME + RAIDERS, 120)}
CAMPAIGN = "mode = 'campaign'\nwaves = true\nrules.ship.hull = 10000\n"
PILOTED = {"Classic": "waves = true\nreserve = 100000", "the campaign": CAMPAIGN.replace("10000", "1000")}
# A run that begins after the last sector has no end.
ENDLESS = CAMPAIGN + "pilot = 'auto'\nrun.sector = 16\n"
# Each study's flags, and two sizes.
STUDIES = {
    "aim --cases": (20, 200),
    "torpedo --repeats": (1, 10),
    "orbit --cases": (2, 20),
    "fair --cases": (1, 10),
    "versus --rounds": (4, 40),
    "campaign --only runs --difficulty normal --runs": (1, 10),
}


def run(*words, binary=None):
    """The wall time of one command, and its peak memory in MB."""
    # A child's peak memory starts at its parent's, so a small program must be the parent.
    command = ["time", "--format=%M", binary or sys.argv[1], *map(str, words)]
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024


def sim(scenario, seconds, binary=None, flags=()):
    """The wall time of one run, and its peak memory in MB."""
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as file:
        file.write(f"seconds = {seconds}\n{scenario}")
        file.flush()
        return run("sim", file.name, *flags, binary=binary)


def round_trip(scenario, binary=None, lines=3000):
    """The microseconds of processor time that a line of `--interactive` takes Python, and the game."""

    def spent():
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time(), used.ru_utime + used.ru_stime

    def play(lines):
        before, pipe = spent(), subprocess.PIPE
        command = [binary or sys.argv[1], "sim", file.name, "--interactive"]
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as game:
            for number in range(lines):
                while json.loads(game.stdout.readline())["event"] != "state":
                    pass
                print(json.dumps({"hold": [["fire", "left"] if number % 20 == 0 else []]}), file=game.stdin, flush=True)
            game.communicate()
        return [after - before for after, before in zip(spent(), before)]

    with tempfile.NamedTemporaryFile("w", suffix=".toml") as file:
        file.write(scenario)
        file.flush()
        return [1e6 * (long - short) / lines for long, short in zip(play(1 + lines), play(1))]


def baseline(frames=20_000):
    """Frames a second, with random actions and no picture taken out."""
    from ale_py import ALEInterface, LoggerMode, roms

    ALEInterface.setLoggerMode(LoggerMode.Error)
    ale = ALEInterface()
    ale.setInt("frame_skip", 1)
    ale.loadROM(roms.get_rom_path("asteroids"))
    actions = random.Random(1).choices(ale.getMinimalActionSet(), k=frames)
    start = time.perf_counter()
    for action in actions:
        ale.act(action)
        if ale.game_over():
            ale.reset_game()
    return frames / (time.perf_counter() - start)


def against_the_baseline():
    rounds = [
        (baseline(), {name: 60 * seconds / sim(f"seed = {seed}\n{text}", seconds)[0] for name, (text, seconds) in GAMES.items()})
        for seed in range(ROUNDS)
    ]
    print(f"ALE: {statistics.median(ale for ale, _ in rounds):,.0f} frames a second")
    for name in GAMES:
        rate = statistics.median(ours[name] for _, ours in rounds)
        ratios = sorted(ours[name] / ale for ale, ours in rounds)
        print(f"{name}: {rate:,.0f} ticks a second, {statistics.median(ratios):.2f} times ALE ({ratios[0]:.2f} to {ratios[-1]:.2f})")


def crowd(count, side):
    """Milliseconds a tick, with loading taken off, and peak memory.

    A small crowd's ten seconds take a few hundredths of one, so it is played as often as makes up the
    work of the largest.
    """
    dice, timed = random.Random(1), 10
    text = f"pilot = 'auto'\nreserve = 100000\nrules.arena.size = [{side}, {side}]\n"
    for _ in range(count):
        position, velocity = ([round(dice.uniform(*span)) for _ in "xy"] for span in [(0, side), (-100, 100)])
        text += f"[[asteroid]]\nposition = {position}\nvelocity = {velocity}\n"
    runs = [sim(text, 1 + timed) + sim(text, 1) for _ in range(10_000 // count)]
    seconds = statistics.mean(long - short for long, _, short, _ in runs)
    return seconds / (60 * timed) * 1000, runs[0][1]


def scaling():
    for name, sides in {"Spread out": (10_000, 31_623), "Crowded": (1024, 1024)}.items():
        rounds = [crowd(1000, sides[0]) + crowd(10_000, sides[1]) for _ in range(ROUNDS)]
        few, few_memory, many, many_memory = map(statistics.median, zip(*rounds))
        ratios = sorted(many / few for few, _, many, _ in rounds)
        print(
            f"{name}, 1,000 to 10,000 asteroids: {few:.2f} to {many:.2f} ms a tick, "
            f"{statistics.median(ratios):.1f} times ({ratios[0]:.1f} to {ratios[-1]:.1f}); "
            f"{few_memory:.0f} to {many_memory:.0f} MB, {many_memory / few_memory:.1f} times"
        )


def round_trips():
    for name, text in PILOTED.items():
        python, game = map(statistics.median, zip(*(round_trip(f"seed = {seed}\n{text}") for seed in range(ROUNDS))))
        print(f"--interactive, {name}: {1e6 / (python + game):,.0f} lines a second; {python:.0f} µs Python's, {game:.0f} the game's")


def every_command(folder):
    replay = f"{folder}/game.replay"

    def row(name, sizes, measure):
        (small, few), (large, many) = map(measure, sizes)
        print(f"| {name} | {sizes[0]} and {sizes[1]} | {small:.2f} and {large:.2f} | {large / small:.1f} | {few:.0f} and {many:.0f} |", flush=True)

    def verify(seconds):
        sim(f"seed = 41\n{ENDLESS}", seconds, flags=["--record", replay])
        return run("replay", replay, "--verify")

    print(f"Start to the end of the first tick: {statistics.median(sim(GAME, 0.01)[0] for _ in range(21)) * 1000:.1f} ms")
    print("| command | sizes | seconds | times | peak MB |")
    row("sim, Classic", (360, 3600), lambda seconds: sim(f"seed = 41\n{GAME}", seconds))
    row("sim, the endless run", (360, 3600), lambda seconds: sim(f"seed = 41\n{ENDLESS}", seconds))
    row("sim --record", (60, 600), lambda seconds: sim(f"seed = 41\n{ENDLESS}", seconds, flags=["--record", replay]))
    row("replay --verify", (60, 600), verify)
    row("replay --clip", (2, 20), lambda seconds: run("replay", replay, "--clip", 30, 30 + seconds, "--out", f"{folder}/{seconds}.gif"))
    os.sched_setaffinity(0, CORES)
    for flags, sizes in STUDIES.items():
        row(f"lab {flags}", sizes, lambda size: run("lab", *flags.split(), size, "--seed", 41, "--out", folder))


def compare(old, new, seeds=9):
    for name, (text, seconds) in GAMES.items():
        rounds = []
        for seed in range(seeds):
            # Each goes first in every other round, so that a drift in the machine's speed favours neither.
            order = 1 if seed % 2 == 0 else -1
            times = [sim(f"seed = {seed}\n{text}", seconds, binary)[0] for binary in [old, new][::order]][::order]
            rounds.append([1e6 * total / (60 * seconds) for total in times])
        before, after = map(statistics.median, zip(*rounds))
        ratios = sorted(second / first for first, second in rounds)
        print(
            f"{name}: {before:.1f} to {after:.1f} µs a tick, "
            f"{statistics.median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        )
    for name, text in PILOTED.items():
        rounds = [[round_trip(f"seed = {seed}\n{text}", binary)[1] for binary in (old, new)] for seed in range(seeds)]
        before, after = map(statistics.median, zip(*rounds))
        print(f"--interactive, {name}: {before:.0f} to {after:.0f} µs of the game's a line, {after / before:.2f} times")


CORES = os.sched_getaffinity(0)
os.sched_setaffinity(0, {max(CORES)})
if len(sys.argv) == 3:
    compare(*sys.argv[1:])
elif len(sys.argv) == 2:
    against_the_baseline()
    scaling()
    round_trips()
    with tempfile.TemporaryDirectory() as scratch:
        every_command(scratch)
else:
    sys.exit(__doc__)
