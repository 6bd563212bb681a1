//! Deflection's rules of play. This crate is part of the `deflection` binary's insides, and its
//! interface may change in any release.
//!
//! A [`Game`] is a headless Bevy app built from a [`Setup`]. All that enters it is each tick's
//! [`Inputs`]; all that leaves it is [`Event`]s and, on request, a [`frame::Frame`]. It reads text
//! and bytes, never files.
//!
//! ```
//! use deflection_game::{Game, Inputs, Mode, Setup};
//!
//! let mut game = Game::new(&Setup::standard(Mode::Hunter, 7));
//! let (start, hash) = (game.snapshot(), game.hash());
//! game.step(&Inputs::default());
//! game.restore(&start);
//! assert_eq!((game.tick(), game.hash()), (0, hash));
//! ```
//!
//! An enemy is a plugin made of the parts in [`world`], [`play`], [`players`] and [`weapons`].

mod autopilot;
mod campaign;
mod describe;
mod enemies;
mod game;
pub mod interactive;
mod modes;
mod orders;
pub mod play;
pub mod players;
pub mod replay;
pub mod sensors;
mod versus;
pub mod weapons;
pub mod world;

pub use deflection_rules::*;
pub use game::Game;

/// The numbers that the game is played by, and the layers that they are read in.
pub mod rules {
    pub use deflection_rules::{RuleSheet, rules::*, run::Performance};
}
