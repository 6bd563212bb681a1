//! The arcade games' pilot. It plays with what a keyboard offers: full turn or none, a thrust key, and buttons.
//!
//! Twelve times a second it notes the bodies nearby, and tries manoeuvres against them. When none
//! is needed it turns to the best target and shoots.

use bevy::prelude::*;
use deflection_physics::{Flying, Gravity, Tick, Torus};
use deflection_snapshot::{RegisterState, Save};

use super::{
    LOOK_EVERY, Situation,
    attack::{self, Gunner},
    evade::{self, Manoeuvre},
    key_toward,
    perception::{self, Perception},
};
use crate::{
    Button, Controls,
    players::{Handling, Player, Ship, Stores, TickInputs},
    rules::Rules,
    scenario::{Pilot, Scenario},
    world::{AddToPhase, Owner, Phase},
};

/// Ticks that it gives a decoy or a torpedo to work before it uses another.
const STORE_EVERY: u64 = 180;

pub(super) fn plugin(app: &mut App) {
    // A replay holds the autopilot's controls but not its state, and must reach the same hash.
    app.register_required_components::<Ship, AutopilotState>()
        .register_unhashed_component_state::<AutopilotState>()
        .add_to_phase(Phase::Steer, fly);
}

/// What the autopilot knows and intends, for one ship.
#[derive(Component, Default, Clone, Save)]
struct AutopilotState {
    perception: Perception,
    manoeuvre: Option<Manoeuvre>,
    gunner: Gunner,
    /// The first tick at which it will use another decoy or torpedo.
    next_store: u64,
}

fn fly(
    (rules, tick, torus, gravity): (Res<Rules>, Res<Tick>, Res<Torus>, Res<Gravity>),
    (scenario, mut inputs): (Res<Scenario>, ResMut<TickInputs>),
    mut ships: Query<(&Owner, &Handling, Flying, &mut AutopilotState)>,
    players: Query<(&Player, &Stores)>,
    sensors: perception::Visible,
) {
    for (owner, handling, flying, state) in &mut ships {
        if scenario.players[owner.0].pilot != Pilot::Auto {
            continue;
        }
        let AutopilotState {
            perception,
            manoeuvre,
            gunner,
            next_store,
        } = state.into_inner();
        let situation = Situation {
            now: tick.0,
            ship: flying.flight(),
            thrust_held: handling.thrust_held,
            throttle: &handling.throttle,
            kick: 0.0,
            rules: &rules,
            torus: *torus,
            gravity: &gravity,
        };
        let mut store = None;
        if situation.now.is_multiple_of(LOOK_EVERY) {
            let seen = perception.look(&situation, &sensors);
            if situation.now >= *next_store {
                let own = players.iter().find(|(player, _)| player.number == owner.0);
                store = own.and_then(|(_, stores)| attack::store_to_use(&situation, seen, stores));
                *next_store = situation.now + store.map_or(0, |_| STORE_EVERY);
            }
            if rules.autopilot.shoots {
                gunner.choose(&situation, seen);
            }
            if rules.autopilot.evades {
                *manoeuvre = evade::plan(
                    &situation,
                    seen,
                    *manoeuvre,
                    gunner.will_destroy(situation.now),
                );
            }
        }

        let (wanted, fires) = gunner.aim(&situation);
        let (turn, thrusts) = match manoeuvre {
            Some(manoeuvre) if !manoeuvre.is_done() => manoeuvre.step(&situation.ship),
            _ => (
                wanted.map_or(0.0, |heading| key_toward(&situation.ship, heading)),
                false,
            ),
        };
        let mut controls = Controls::new(turn, 0.0)
            .with(Button::Thrust, thrusts)
            .with(Button::Fire, fires);
        controls.buttons |= store.map_or(0, |button| button as u8);
        inputs.0.add(owner.0, controls);
    }
}
