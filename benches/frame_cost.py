"""Compares the processor time that a frame of the window takes in two builds of the game.

Usage: frame_cost.py OLD_BINARY NEW_BINARY [ROUNDS] [SECONDS]

It needs Linux, Xvfb, xdotool, libXdamage and Mesa's software renderer. The two binaries take turns at
autopilot scenarios, in a window of 1280 by 720. Time is that of all the game's threads, which
include the renderer's, from /proc. Frames are counted by the X server, so neither binary has to help.
"""

import ctypes
import os
import pathlib
import select
import statistics
import subprocess
import sys
import tempfile
import time

WIDTH, HEIGHT = 1280, 720
# On a smaller screen than this the game would open a smaller window.
SCREEN = "1600x900x24"
# The seconds after the first frames that are not counted.
WARM_UP = 3
GAME = "seed = 1\nwaves = true\npilot = 'auto'\nreserve = 1000\n"
CLASSIC = GAME + "[rules]\nwave.asteroids = [11]\nsaucer = { interval = 2, small.first_wave = 1, ace.first_wave = 1 }\n"
ORBIT = GAME + "mode = 'orbit'\n[rules]\norbit = { raiders = [7], grace = [0], rings = [2], rockets_from = 1 }\n"
DENSEST = pathlib.Path(__file__).with_name("densest.toml").read_text()
# What the old and the new binary play: a scenario, and the wave to skip to.
SCENES = {
    "Classic, 11 asteroids and an ace": [(CLASSIC, 1)] * 2,
    "The same in wave 24": [(CLASSIC, 24)] * 2,
    "Orbit, 7 raiders": [(ORBIT, 1)] * 2,
    "That wave of Classic, against the campaign's densest fight": [(CLASSIC, 1), (DENSEST, 1)],
}


class DamageEvent(ctypes.Structure):
    """An XDamageNotifyEvent, as far as its area, in room enough for any XEvent."""

    _fields_ = [
        ("type", ctypes.c_int),
        ("serial", ctypes.c_ulong),
        ("send_event", ctypes.c_int),
        ("display", ctypes.c_void_p),
        ("drawable", ctypes.c_ulong),
        ("damage", ctypes.c_ulong),
        ("level", ctypes.c_int),
        ("more", ctypes.c_int),
        ("timestamp", ctypes.c_ulong),
        ("x", ctypes.c_short),
        ("y", ctypes.c_short),
        ("width", ctypes.c_ushort),
        ("height", ctypes.c_ushort),
        ("rest", ctypes.c_char * 192),
    ]


class Screen:
    """Counts the times that a window of the usual width draws on the middle row of an X screen."""

    def __init__(self, name):
        self.name = name
        self.x11, damage = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXdamage.so.1")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.x11.XDefaultRootWindow.restype = ctypes.c_ulong
        self.display = ctypes.c_void_p(self.x11.XOpenDisplay(name.encode()))
        first_event, first_error = ctypes.c_int(), ctypes.c_int()
        damage.XDamageQueryExtension(self.display, ctypes.byref(first_event), ctypes.byref(first_error))
        self.notify = first_event.value
        raw_rectangles = 0
        damage.XDamageCreate(self.display, ctypes.c_ulong(self.x11.XDefaultRootWindow(self.display)), raw_rectangles)

    def frames(self, seconds):
        """Waits this long, and gives the frames that have been drawn since it was last asked."""
        count, event, end = 0, DamageEvent(), time.monotonic() + seconds
        while True:
            while self.x11.XPending(self.display):
                self.x11.XNextEvent(self.display, ctypes.byref(event))
                count += (
                    event.type == self.notify
                    and event.width == WIDTH
                    and 0 <= HEIGHT // 2 - event.y < event.height
                )
            if (left := end - time.monotonic()) <= 0:
                return count
            select.select([self.x11.XConnectionNumber(self.display)], [], [], left)


def processor_seconds(process):
    with open(f"/proc/{process.pid}/stat") as stat:
        user, system = stat.read().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def skip_to(wave, events, environment):
    """Presses the cheat that skips a wave until this one has begun."""
    subprocess.run(["xdotool", "search", "--name", "^Deflection$", "windowfocus"], env=environment, check=True)
    for _ in range(20 * wave):
        with open(events) as file:
            if file.read().count('"event":"wave"') >= wave:
                return
        subprocess.run(["xdotool", "key", "F8", "sleep", "0.15"], env=environment, check=True)
    sys.exit(f"wave {wave} never came")


def measure(screen, binary, scene, seconds):
    """Milliseconds of processor time a frame, and frames a second."""
    scenario, wave = scene
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/settings.toml", "w") as file:
            file.write("cheats = true\n")
        with open(f"{folder}/scene.toml", "w") as file:
            file.write(scenario)
        events = f"{folder}/events.jsonl"
        command = [binary, "--scenario", file.name, "--events", events, "--effects", "plain", "--config-dir", folder]
        environment = {**os.environ, "DISPLAY": screen.name, "WAYLAND_DISPLAY": ""}
        screen.frames(0.2)
        game = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
        try:
            drawn, deadline = 0, time.monotonic() + 60
            while drawn < 10:
                if game.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"{binary} drew nothing")
                drawn += screen.frames(0.1)
            if wave > 1:
                skip_to(wave, events, environment)
            screen.frames(WARM_UP)
            before = processor_seconds(game)
            frames = screen.frames(seconds)
            if game.poll() is not None or frames == 0:
                sys.exit(f"{binary} stopped")
            return 1000 * (processor_seconds(game) - before) / frames, frames / seconds
        finally:
            game.kill()
            game.wait()


def compare(screen, old, new, rounds=5, seconds=10):
    for name, scenes in SCENES.items():
        results = []
        for number in range(rounds):
            # Each goes first in every other round, so that a drift in the machine's speed favours neither.
            order = 1 if number % 2 == 0 else -1
            turns = list(zip([old, new], scenes))[::order]
            results.append([measure(screen, binary, scene, seconds) for binary, scene in turns][::order])
        ratios = sorted(new_cost / old_cost for (old_cost, _), (new_cost, _) in results)
        (old_cost, old_rate), (new_cost, new_rate) = (map(statistics.median, zip(*runs)) for runs in zip(*results))
        print(
            f"{name}: {old_cost:.1f} to {new_cost:.1f} ms a frame, "
            f"{statistics.median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f}), "
            f"at {old_rate:.0f} and {new_rate:.0f} frames a second",
            flush=True,
        )


if not 3 <= len(sys.argv) <= 5:
    sys.exit(__doc__)
server = subprocess.Popen(
    f"Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 {SCREEN}".split(),
    stdout=subprocess.PIPE,
    stderr=subprocess.DEVNULL,
)
try:
    compare(Screen(f":{int(server.stdout.readline())}"), *sys.argv[1:3], *map(int, sys.argv[3:]))
finally:
    server.terminate()
