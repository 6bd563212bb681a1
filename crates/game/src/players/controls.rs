//! From inputs to each ship's intent.

use bevy::prelude::*;
use deflection_physics::{Intent, Tick, TickSet};
use deflection_snapshot::{RegisterState, Save};

use super::script::Scripts;
use crate::{
    Button, Inputs,
    rules::Throttle,
    world::{AddToPhase, Owner, Phase},
};

/// A stick that moves by less than this is being held steady.
const TREMOR: f32 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NextInputs>()
        .init_resource::<TickInputs>()
        .register_component_state::<Handling>()
        .add_systems(
            FixedUpdate,
            take_inputs.in_set(TickSet::Intent).before(Phase::Command),
        )
        .add_to_phase(Phase::Steer, write_intent);
}

/// The inputs that the next tick will take.
#[derive(Resource, Default)]
pub(crate) struct NextInputs(Inputs);

impl NextInputs {
    pub fn set(&mut self, inputs: &Inputs) {
        self.0.players.clone_from(&inputs.players);
        self.0.commands.clone_from(&inputs.commands);
    }
}

/// This tick's inputs. No later tick depends on them, so they are not state.
#[derive(Resource, Default, Deref)]
pub struct TickInputs(pub(crate) Inputs);

/// How a ship answers its controls, and how it is being flown.
#[derive(Component, Debug, Clone, Save)]
pub struct Handling {
    /// How thrust builds up while a key is held.
    pub throttle: Throttle,
    /// For how many ticks a thrust key has been down.
    pub thrust_held: u32,
    /// The tick since which the controls have been still.
    pub steady_since: u64,
    /// The turn and thrust that they have stayed near.
    steady_at: Vec2,
}

impl Handling {
    pub(crate) fn new(throttle: Throttle) -> Self {
        Self {
            throttle,
            thrust_held: 0,
            steady_since: 0,
            steady_at: Vec2::ZERO,
        }
    }
}

fn take_inputs(mut next: ResMut<NextInputs>, mut inputs: ResMut<TickInputs>) {
    std::mem::swap(&mut next.0, &mut inputs.0);
    next.set(&Inputs::default());
}

fn write_intent(
    (inputs, scripts, tick): (Res<TickInputs>, Res<Scripts>, Res<Tick>),
    mut ships: Query<(&Owner, &mut Handling, &mut Intent)>,
) {
    for (owner, mut handling, mut intent) in &mut ships {
        let controls = inputs.player(owner.0).or(scripts.controls(owner.0, tick.0));

        let mut thrust = f32::from(controls.throttle) / 255.0;
        let mut asked = thrust;
        if Button::Thrust.is_in(controls.buttons) {
            thrust = thrust.max(handling.throttle.after(handling.thrust_held));
            asked = 1.0;
            handling.thrust_held += 1;
        } else {
            handling.thrust_held = 0;
        }
        *intent = Intent::new((f32::from(controls.turn) / 127.0).max(-1.0), thrust);
        intent.buttons = controls.buttons.into();

        let held = Vec2::new(intent.turn, asked);
        if (held - handling.steady_at).abs().max_element() > TREMOR {
            (handling.steady_at, handling.steady_since) = (held, tick.0);
        }
    }
}
