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
//! This crate puts the layers together, and exports each. An enemy, an effect or a mode is a plugin
//! made of their parts.

mod describe;
mod game;
pub mod interactive;
mod orders;
pub mod replay;

pub use deflection_enemies as enemies;
pub use deflection_modes as modes;
pub use deflection_mods as mods;
pub use deflection_pilot as pilot;
pub use deflection_rules::*;
pub use deflection_sensors as sensors;
pub use deflection_ships as ships;
pub use deflection_weapons as weapons;
pub use deflection_world as world;
pub use game::Game;

/// The numbers that the game is played by, and the layers that they are read in.
pub mod rules {
    pub use deflection_rules::{RuleSheet, rules::*, run::Performance};
}
