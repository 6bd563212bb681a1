//! All that other programs and saved files see: events, inputs, rules, scenarios and replays. Keys
//! and names here are released, so they may be added to but never changed.

pub(crate) mod arena;
pub mod assets;
pub(crate) mod difficulty;
pub(crate) mod events;
pub(crate) mod files;
pub(crate) mod inputs;
pub(crate) mod kinds;
pub(crate) mod mode;
pub(crate) mod orders;
pub mod replay;
pub mod rules;
pub mod run;
pub mod scenario;
pub(crate) mod setup;
pub(crate) mod steering;
