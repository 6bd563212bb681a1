//! One step of every body: accelerate, move and wrap.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use deflection_snapshot::{RegisterState, Save};

use crate::{Body, DT, Engine, Flight, Gravity, Heading, Intent, Tick, TickSet, Torus, Weightless};

pub(crate) fn plugin(app: &mut App) {
    app.register_component_state::<OnRail>()
        .configure_sets(FixedUpdate, Translate.in_set(TickSet::Move))
        .add_systems(
            FixedUpdate,
            (accelerate.before(Translate), finish_move.after(Translate)).in_set(TickSet::Move),
        );
}

/// Makes a [`Body`] go wherever the moon with this index in [`Gravity::moons`] goes.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save)]
#[require(Weightless)]
pub struct OnRail(pub usize);

/// Where velocities become movement: by Rapier's step, or by [`translate`].
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Translate;

/// Does to a position what Rapier's step does, bit for bit.
pub(crate) fn translate(mut bodies: Query<(&mut Transform, &Velocity), With<Body>>) {
    for (mut transform, velocity) in &mut bodies {
        transform.translation += (velocity.linear * DT).extend(0.0);
    }
}

fn accelerate(
    (gravity, torus): (Res<Gravity>, Res<Torus>),
    mut bodies: Query<
        (
            &Transform,
            &mut Velocity,
            Option<(&Engine, &mut Heading, &Intent)>,
            (Has<Weightless>, Option<&OnRail>),
        ),
        With<Body>,
    >,
) {
    for (transform, mut velocity, pilot, (weightless, rail)) in &mut bodies {
        let mut flight = Flight::new(transform.translation.truncate(), velocity.linear);
        flight.weightless = weightless;
        if let Some((engine, heading, intent)) = &pilot {
            flight = flight.piloted(**engine, heading.0, **intent);
        }
        flight.accelerate(&gravity);
        if let Some(moon) = rail.and_then(|rail| gravity.moons().get(rail.0)) {
            flight.velocity = torus.delta(flight.position, moon.well_after(1).centre) / DT;
        }
        if let Some((_, mut heading, _)) = pilot {
            heading.0 = flight.heading;
        }
        // An untouched velocity need not be sent to Rapier again.
        if velocity.linear != flight.velocity {
            velocity.linear = flight.velocity;
        }
    }
}

/// Counts the tick, moves the moons on, and wraps each body into the arena.
fn finish_move(
    (torus, mut tick, mut gravity): (Res<Torus>, ResMut<Tick>, ResMut<Gravity>),
    mut bodies: Query<&mut Transform, With<Body>>,
) {
    tick.0 += 1;
    if !gravity.moons().is_empty() {
        gravity.advance();
    }
    for mut transform in &mut bodies {
        let position = transform.translation.truncate();
        let wrapped = torus.wrap(position);
        if wrapped != position {
            transform.translation = wrapped.extend(transform.translation.z);
        }
    }
}
