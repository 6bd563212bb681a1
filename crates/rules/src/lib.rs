//! The data that a game is made from and gives out: rules, scenarios, runs and inputs, and events and
//! frames. Keys and names here are released, so they may be added to but never changed.
//!
//! It reads text and bytes, never files.

mod arena;
pub mod assets;
mod difficulty;
mod events;
pub mod files;
pub mod frame;
mod inputs;
mod kinds;
mod limits;
mod mode;
pub mod prelude;
pub mod rules;
pub mod run;
pub mod scenario;
mod sector;
mod setup;
mod sheet;
mod steering;

pub use self::{
    arena::ArenaKind,
    difficulty::Difficulty,
    events::{BodyState, Cause, Credit, Deed, Event, PlayerResult, Stamped},
    files::{LoadError, MAX_FILE_BYTES, Source, names::Named},
    inputs::{Button, Cheat, Command, Controls, Inputs, Keys, MAX_PLAYERS},
    kinds::{Appearance, Class, Kind, Size, Team},
    limits::{MAX_SECONDS, seed as read_seed},
    mode::Mode,
    setup::Setup,
    sheet::RuleSheet,
    steering::Steered,
};
