//! A pilot that plays with what a keyboard offers: full turn or none, a thrust key, and buttons.
//!
//! A few times a second it looks round, and tries manoeuvres against what it saw. When none is
//! needed it turns to the best target and shoots.

mod attack;
mod evade;
mod sight;

use bevy::prelude::*;
use deflection_physics::{DT, Flight, Flying, Gravity, Tick, Torus, turn_between};

use self::{attack::Gunner, evade::Manoeuvre, sight::Memory};
use crate::{
    Button, Controls,
    play::{Owner, Piloting, Ship, Stage, Stores},
    rules::Rules,
    scenario::{Pilot, Scenario},
};

/// Ticks between looks.
const LOOK_EVERY: u64 = 5;
/// Ticks that it gives a decoy or a torpedo to work before it uses another.
const STORE_EVERY: u64 = 180;

pub(crate) fn plugin(app: &mut App) {
    if app.world().resource::<Scenario>().pilot == Pilot::Auto {
        app.register_required_components::<Ship, Mind>()
            .add_systems(FixedUpdate, fly.in_set(Stage::Pilot));
    }
}

/// What the autopilot knows and intends, for one ship.
#[derive(Component, Default)]
struct Mind {
    memory: Memory,
    manoeuvre: Option<Manoeuvre>,
    gunner: Gunner,
    /// The first tick at which it will use another decoy or torpedo.
    next_store: u64,
}

/// The ship and its world, at one tick.
struct Situation<'a> {
    now: u64,
    ship: Flight,
    /// For how many ticks the thrust key has been down.
    thrust_held: u32,
    rules: &'a Rules,
    torus: Torus,
    gravity: &'a Gravity,
}

fn fly(
    (rules, tick, torus, gravity): (Res<Rules>, Res<Tick>, Res<Torus>, Res<Gravity>),
    mut ships: Query<(&Owner, &Ship, Flying, &mut Mind)>,
    mut pilots: Query<(&mut Piloting, Option<&Stores>)>,
    eyes: sight::Eyes,
) {
    for (owner, ship, flying, mind) in &mut ships {
        let Ok((mut piloting, stores)) = pilots.get_mut(owner.0) else {
            continue;
        };
        let Mind {
            memory,
            manoeuvre,
            gunner,
            next_store,
        } = mind.into_inner();
        let here = Situation {
            now: tick.0,
            ship: flying.flight(),
            thrust_held: ship.thrust_held,
            rules: &rules,
            torus: *torus,
            gravity: &gravity,
        };
        let mut store = None;
        if here.now.is_multiple_of(LOOK_EVERY) {
            let seen = memory.look(&here, &eyes);
            if here.now >= *next_store {
                store = stores.and_then(|stores| attack::store_to_use(&here, seen, stores));
                *next_store = here.now + store.map_or(0, |_| STORE_EVERY);
            }
            if rules.autopilot.shoots {
                gunner.choose(&here, seen);
            }
            if rules.autopilot.evades {
                *manoeuvre = evade::plan(&here, seen, *manoeuvre, gunner.will_destroy(here.now));
            }
        }

        let (wanted, fires) = gunner.aim(&here);
        let (turn, thrusts) = match manoeuvre {
            Some(manoeuvre) if !manoeuvre.is_done() => manoeuvre.step(&here.ship),
            _ => (
                wanted.map_or(0.0, |heading| key_toward(&here.ship, heading)),
                false,
            ),
        };
        piloting.0 = Controls::new(turn, 0.0)
            .with(Button::Thrust, thrusts)
            .with(Button::Fire, fires);
        piloting.0.buttons |= store.map_or(0, |button| button as u8);
    }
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
