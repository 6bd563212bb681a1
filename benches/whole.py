"""Times the whole `deflection sim` process against the Arcade Learning Environment's Asteroids.

Usage: whole.py PATH_TO_DEFLECTION. Linux only. Everything runs on one core, and the two programs
take turns, so that whatever else the machine is doing slows both alike.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

from ale_py import ALEInterface, LoggerMode, roms

ROUNDS = 5
GAME = "waves = true\npilot = 'auto'\nreserve = 100000\n"
# Its gun is off, so that all twenty raiders stay in play.
RAIDERS = "mode = 'orbit'\nrules = { orbit = { raiders = [20], grace = [0], rockets_from = 1 }, autopilot.shoots = false }"


def sim(scenario, seconds):
    """The wall time of one run, and its peak memory in MB."""
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as file:
        file.write(f"seconds = {seconds}\n{scenario}")
        file.flush()
        # A child's peak memory starts at its parent's, so a small program must be the parent.
        command = ["time", "--format=%M", sys.argv[1], "sim", file.name]
        start = time.perf_counter()
        run = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        return time.perf_counter() - start, int(run.stderr) / 1024


def baseline(frames=20_000):
    """Frames a second, with random actions and no picture taken out."""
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
    games = {"Classic": (GAME, 1800), "Orbit, 20 raiders": (GAME + RAIDERS, 120)}
    rounds = [
        (baseline(), {name: 60 * seconds / sim(f"seed = {seed}\n{text}", seconds)[0] for name, (text, seconds) in games.items()})
        for seed in range(ROUNDS)
    ]
    print(f"ALE: {statistics.median(ale for ale, _ in rounds):,.0f} frames a second")
    for name in games:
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


os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
against_the_baseline()
scaling()
footprint()
