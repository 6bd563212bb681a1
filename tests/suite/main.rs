//! Headless Bevy app tests of each plugin and of the whole game. `cargo quick` runs them.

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
