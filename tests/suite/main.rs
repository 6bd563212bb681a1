//! Headless Bevy app tests of each plugin and of the whole game, and tests of the real binary.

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
