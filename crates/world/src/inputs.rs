//! The tick's inputs, and how each ship is being flown.

use deflection_rules::{Inputs, prelude::*, rules::Throttle};

use crate::phases::Phase;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NextInputs>()
        .init_resource::<TickInputs>()
        .register_component_state::<Handling>()
        .add_systems(
            FixedUpdate,
            take_inputs.in_set(TickSet::Intent).before(Phase::Choose),
        );
}

/// The inputs that the next tick will take.
#[derive(Resource, Default)]
pub struct NextInputs(Inputs);

impl NextInputs {
    /// Sets the inputs for the next tick.
    pub fn set(&mut self, inputs: &Inputs) {
        self.0.players.clone_from(&inputs.players);
        self.0.commands.clone_from(&inputs.commands);
    }
}

/// This tick's inputs. No later tick depends on them, so they are not state.
#[derive(Resource, Default, Deref)]
pub struct TickInputs(pub Inputs);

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
    pub steady_at: Vec2,
}

impl Handling {
    /// The handling of a new ship, whose controls are at rest.
    pub fn new(throttle: Throttle) -> Self {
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
