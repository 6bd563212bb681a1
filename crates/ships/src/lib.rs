//! The players' ships: their controls, their lives, hyperspace, and the [`Effect`]s of their components.

mod charge;
mod controls;
mod deflect;
mod departures;
mod effects;
mod fitting;
mod hyperspace;
mod lives;
mod queries;
mod script;
mod ship;
mod wingman;

use deflection_world::prelude::*;

pub use self::{
    charge::Charge,
    deflect::Deflect,
    effects::{Decoys, Harpoon, Kicker, LeadMarker, MainGun, Plotter, Rack, launch_one},
    fitting::{AddEffect, Effect, Fitted, outfit},
    hyperspace::Drive,
    queries::{OwnShip, Ships, Targets},
    ship::spawn_ship,
    wingman::{Station, Wingman, enable_wingmen, spawn_wingman},
};

/// Seats the players, and adds all that their ships do.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        (script::plugin, controls::plugin, hyperspace::plugin),
        (ship::plugin, lives::plugin, departures::plugin),
        (deflect::plugin, effects::plugin),
    ));
}
