//! A goal's `fuel`. When it has been burnt, the engines stop.

use deflection_world::prelude::*;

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
