//! The whole game, from scenarios.

mod autopilot;
mod blind;
mod challenges;
mod collisions;
mod contacts;
mod coop;
mod determinism;
mod difficulty;
mod formats;
mod hunter;
mod interactive;
mod learner;
mod moons;
mod new_enemy;
mod orbit;
mod outwit;
mod range;
mod released;
mod replays;
mod respawn;
mod saucers;
mod sensors;
mod ship;
mod sync;
mod unseen;
mod waves;
