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
mod formats;
pub mod frame;
mod game;
pub mod interactive;
mod modes;
pub mod play;
pub mod players;
pub mod sensors;
mod versus;
pub mod weapons;
pub mod world;

pub use formats::{
    arena::ArenaKind,
    assets,
    difficulty::Difficulty,
    events::{BodyState, Cause, Deed, Event, PlayerResult, Stamped},
    files::{LoadError, MAX_FILE_BYTES, Source, limits::seed as read_seed, names::Named},
    inputs::{Button, Cheat, Command, Controls, Inputs, MAX_PLAYERS},
    kinds::{Appearance, Kind, Size},
    mode::Mode,
    replay, rules, run, scenario,
    setup::Setup,
    steering::Steered,
};
pub use game::Game;
