//! The computer pilots, `arcade`, `campaign` and `duel`, and the perception and evasion that they share.

mod arcade;
mod attack;
mod campaign;
mod duel;
mod evade;
mod perception;
mod screen;

use bevy::prelude::*;
use deflection_physics::{DT, Flight, Gravity, Torus, turn_between};

use crate::{
    Mode,
    rules::{Rules, Throttle},
    scenario::{Pilot, Scenario},
};

/// Ticks between looks.
const LOOK_EVERY: u64 = 5;

pub(crate) fn plugin(app: &mut App) {
    let Scenario { players, mode, .. } = app.world().resource::<Scenario>();
    if players.iter().any(|player| player.pilot == Pilot::Auto) {
        match mode {
            Mode::Campaign => app.add_plugins(campaign::plugin),
            Mode::Versus => app.add_plugins(duel::plugin),
            _ => app.add_plugins(arcade::plugin),
        };
    }
}

/// The ship and its world, at one tick.
struct Situation<'a> {
    now: u64,
    ship: Flight,
    /// For how many ticks the thrust key has been down.
    thrust_held: u32,
    throttle: &'a Throttle,
    /// The speed that a fresh press of thrust would add at once.
    kick: f32,
    rules: &'a Rules,
    torus: Torus,
    gravity: &'a Gravity,
}

/// The turn key, as −1, 0 or 1, that brings the ship nearest to `heading`.
fn key_toward(ship: &Flight, heading: f32) -> f32 {
    let turn = turn_between(ship.heading, heading);
    if turn.abs() <= ship.engine.turn_rate * DT / 2.0 {
        0.0
    } else {
        turn.signum()
    }
}
