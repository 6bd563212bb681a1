//! A goal's `fuel`. When it has been burnt, the engines stop.

use bevy::prelude::*;
use deflection_physics::{DT, Intent, ticks};
use deflection_rules::{frame::Frame, scenario::Scenario};
use deflection_snapshot::{RegisterState, Save};
use deflection_world::{AddToPhase, Owner, Phase, Ship};

pub(super) fn plugin(app: &mut App) {
    let goal = app.world().resource::<Scenario>().goal.as_ref();
    if let Some(seconds) = goal.and_then(|goal| goal.fuel) {
        app.insert_resource(Fuel(ticks(seconds) as f32))
            .register_resource_state::<Fuel>()
            .add_to_phase(Phase::Restrain, burn)
            .add_to_phase(Phase::Describe, describe);
    }
}

/// What is left, in ticks of full thrust.
#[derive(Resource, Debug, Clone, Save)]
struct Fuel(f32);

fn burn(mut fuel: ResMut<Fuel>, mut ships: Query<(&Owner, &mut Intent), With<Ship>>) {
    let mut ships: Vec<_> = ships.iter_mut().collect();
    ships.sort_unstable_by_key(|(owner, _)| owner.0);
    for (_, mut intent) in ships {
        intent.thrust = intent.thrust.min(fuel.0);
        fuel.0 -= intent.thrust;
    }
}

fn describe(fuel: Res<Fuel>, mut frame: ResMut<Frame>) {
    frame.fuel = Some(fuel.0 * DT);
}
