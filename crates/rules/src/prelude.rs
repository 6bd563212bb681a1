//! What most of the game's systems use, for one glob import: Bevy, the physics, and this crate's
//! commonest types. Where one of ours has the name of one of Bevy's, it is ours.

pub use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
pub use deflection_physics::{Torus, *};
pub use deflection_snapshot::{RegisterState, Save};

pub use crate::{
    Appearance, Button, Class, Command, Event, Kind, MAX_PLAYERS, Size, Steered, Team,
    frame::Frame,
    rules::{Rules, for_wave},
    scenario::{Scenario, Table},
};
