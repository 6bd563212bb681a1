//! Headless Bevy app tests of each plugin and of the whole game, and tests of the real binary.

#[cfg(target_os = "linux")]
mod binary;
mod game;
mod guidance;
mod gunnery;
mod hardening;
mod masher;
mod orbit;
mod physics;
mod snapshot;
mod spawn_safety;
mod studies;
mod support;

/// Stands in the list of tests for those that are skipped.
#[cfg(not(target_os = "linux"))]
#[test]
#[ignore = "the tests of the real binary need Linux"]
fn binary() {
    panic!("these tests need Linux: its shell, /dev, /proc, Xvfb, Weston and PulseAudio");
}
