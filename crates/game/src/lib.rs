//! Deflection's rules of play. This crate is part of the `deflection` binary's insides, and its
//! interface may change in any release.
//!
//! A [`Game`] is a headless Bevy app built from a [`Setup`]. All that enters it is each tick's
//! [`Inputs`]; all that leaves it is [`Event`]s and, on request, a [`frame::Frame`]. It reads text
//! and bytes, never files.

mod autopilot;
mod events;
mod files;
pub mod frame;
mod game;
mod inputs;
mod modes;
mod play;
pub mod replay;
pub mod rules;
pub mod scenario;
mod setup;
mod things;

pub use events::{BodyState, Cause, Event, Stamped};
pub use files::{LoadError, MAX_FILE_BYTES, Source};
pub use game::Game;
pub use inputs::{Button, Cheat, Command, Controls, Inputs};
pub use modes::Mode;
pub use setup::Setup;
pub use things::{Kind, Side, Size, Thing};
