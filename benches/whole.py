"""Times the whole `deflection sim` process.

Usage: whole.py BINARY                  against the Arcade Learning Environment's Asteroids
       whole.py OLD_BINARY NEW_BINARY   one build against another, on the same scenarios

It needs Linux and GNU time. Everything runs on one core, and the two programs take turns, so that
whatever else the machine is doing slows both alike.
"""

import os
import random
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


def sim(scenario, seconds, binary=None):
    """The wall time of one run, and its peak memory in MB."""
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as file:
        file.write(f"seconds = {seconds}\n{scenario}")
        file.flush()
        # A child's peak memory starts at its parent's, so a small program must be the parent.
        command = ["time", "--format=%M", binary or sys.argv[1], "sim", file.name]
        start = time.perf_counter()
        run = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        return time.perf_counter() - start, int(run.stderr) / 1024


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


def footprint():
    start = statistics.median(sim(GAME, 0.01)[0] for _ in range(21))
    print(f"Start to the end of the first tick: {start * 1000:.1f} ms. An hour of Classic: {sim(GAME, 3600)[1]:.0f} MB")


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


os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
if len(sys.argv) == 3:
    compare(*sys.argv[1:])
elif len(sys.argv) == 2:
    against_the_baseline()
    scaling()
    footprint()
else:
    sys.exit(__doc__)
