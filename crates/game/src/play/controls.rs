//! From inputs to the ship's intent.

use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use deflection_physics::{Intent, Tick};
use fnv::FnvHasher;

use super::{Owner, Player, Ship, Stage};
use crate::{Button, Controls, Inputs, rules::Rules};

/// A stick that moves by less than this is being held steady.
const TREMOR: f32 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TickInputs>()
        .add_systems(FixedUpdate, write_intent.in_set(Stage::Controls));
}

/// This tick's inputs.
#[derive(Resource, Default, Deref)]
pub(crate) struct TickInputs {
    #[deref]
    inputs: Inputs,
    /// A digest of every input so far.
    pub(super) history: u64,
}

impl TickInputs {
    pub fn set(&mut self, inputs: &Inputs) {
        self.inputs.players.clone_from(&inputs.players);
        self.inputs.commands.clone_from(&inputs.commands);
        if *inputs != Inputs::default() {
            let mut hasher = FnvHasher::default();
            (self.history, inputs).hash(&mut hasher);
            self.history = hasher.finish();
        }
    }
}

/// What the script or the autopilot does for a player in this tick. The player's own controls go
/// over it.
#[derive(Component, Default)]
pub(crate) struct Piloting(pub Controls);

fn write_intent(
    (inputs, rules, tick): (Res<TickInputs>, Res<Rules>, Res<Tick>),
    players: Query<(&Player, &Piloting)>,
    mut ships: Query<(&Owner, &mut Ship, &mut Intent)>,
) {
    for (owner, mut ship, mut intent) in &mut ships {
        let Ok((player, piloting)) = players.get(owner.0) else {
            continue;
        };
        let own = inputs.players.get(player.seat).copied().unwrap_or_default();
        let controls = own.or(piloting.0);

        let mut thrust = f32::from(controls.throttle) / 255.0;
        let mut asked = thrust;
        if Button::Thrust.is_in(controls.buttons) {
            thrust = thrust.max(rules.ship.throttle.after(ship.thrust_held));
            asked = 1.0;
            ship.thrust_held += 1;
        } else {
            ship.thrust_held = 0;
        }
        *intent = Intent::new((f32::from(controls.turn) / 127.0).max(-1.0), thrust);
        intent.buttons = controls.buttons.into();

        let held = Vec2::new(intent.turn, asked);
        if (held - ship.steady_at).abs().max_element() > TREMOR {
            (ship.steady_at, ship.steady_since) = (held, tick.0);
        }
    }
}
