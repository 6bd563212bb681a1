//! The whole game, from scenarios.

mod challenges;
mod collisions;
mod determinism;
mod formats;
mod hunter;
mod orbit;
mod range;
mod replays;
mod respawn;
mod saucers;
mod ship;
mod waves;
