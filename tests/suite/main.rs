//! Headless Bevy app tests of each plugin and of the whole game, and tests of the real binary.

#[expect(dead_code, reason = "the binary uses the rest")]
#[path = "../../src/assets.rs"]
mod assets;
mod binary;
mod game;
mod guidance;
mod gunnery;
mod hardening;
mod orbit;
mod physics;
mod spawn_safety;
mod studies;
mod support;
