//! One step of every body: turn, accelerate, move and wrap.

use bevy::prelude::*;
use bevy_rapier2d::prelude::{Damping, Velocity};
use deflection_motion::{DT, Engine, Gravity, Heading, Intent, TickSet, Torus, Weightless};
use deflection_snapshot::{RegisterState, Save};

use crate::{Body, Tick, body::flight_of};

pub(crate) fn plugin(app: &mut App) {
    app.register_component_state::<OnRail>()
        .add_systems(FixedUpdate, move_bodies.in_set(TickSet::Move));
}

/// Makes a [`Body`] go wherever the moon with this index in [`Gravity::moons`] goes.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save)]
#[require(Weightless)]
pub struct OnRail(pub usize);

/// Moves the bodies and the moons, and counts the tick.
fn move_bodies(
    torus: Res<Torus>,
    mut gravity: ResMut<Gravity>,
    mut tick: ResMut<Tick>,
    mut bodies: Query<
        (
            &mut Transform,
            &mut Velocity,
            Option<&mut Heading>,
            Option<(&Engine, &Intent)>,
            Option<&Damping>,
            Has<Weightless>,
            Option<&OnRail>,
        ),
        With<Body>,
    >,
) {
    for (mut transform, mut velocity, heading, pilot, damping, weightless, rail) in &mut bodies {
        let mut flight = flight_of(&transform, &velocity, heading.as_deref(), pilot, damping);
        flight.weightless = weightless;
        flight.accelerate(&gravity);
        if let Some(moon) = rail.and_then(|rail| gravity.moons().get(rail.0)) {
            flight.velocity = torus.delta(flight.position, moon.well_after(1).centre) / DT;
        }
        let position = torus.wrap(flight.position + flight.velocity * DT);
        transform.translation = position.extend(transform.translation.z);
        (velocity.linear, velocity.angular) = (flight.velocity, flight.spin);
        if let Some(mut heading) = heading {
            heading.0 = flight.heading;
        }
    }
    tick.0 += 1;
    if !gravity.moons().is_empty() {
        gravity.advance();
    }
}
