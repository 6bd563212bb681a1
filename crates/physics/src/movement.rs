//! Rapier's set-up, and the steps on either side of its own.
//!
//! Bodies are kinematic: [`Flight`] sets each velocity, and Rapier turns it into movement.

use bevy::prelude::*;
use bevy_rapier2d::{
    dynamics::MassModifiedMessage,
    plugin::RapierContextInitialization,
    prelude::{
        CollisionEvent, ContactForceEvent, NoUserData, PhysicsSet, RapierConfiguration,
        RapierPhysicsPlugin, TimestepMode, Velocity,
    },
    rapier::dynamics::IntegrationParameters,
};

use crate::{Body, DT, Engine, Flight, Gravity, Heading, Intent, Tick, TickSet, Torus, Weightless};

/// Rapier caps speeds at 400 of these a second. It rescales nothing.
const LENGTH_UNIT: f32 = 100.0;

pub(crate) fn plugin(app: &mut App) {
    let context = RapierContextInitialization::InitializeDefaultRapierContext {
        integration_parameters: IntegrationParameters {
            length_unit: LENGTH_UNIT,
            // One iteration makes a step exactly x += v dt.
            num_solver_iterations: 1,
            max_ccd_substeps: 0,
            ..default()
        },
        rapier_configuration: RapierConfiguration {
            gravity: Vec2::ZERO,
            ..RapierConfiguration::new(LENGTH_UNIT)
        },
    };
    // Rapier inserts its messages without registering them, and then they are never cleared.
    app.add_message::<CollisionEvent>()
        .add_message::<ContactForceEvent>()
        .add_message::<MassModifiedMessage>()
        // Rapier propagates transforms itself, and a headless app has no `TransformPlugin`.
        .init_resource::<StaticTransformOptimizations>()
        .insert_resource(TimestepMode::Fixed {
            dt: DT,
            substeps: 1,
        })
        .add_plugins(
            RapierPhysicsPlugin::<NoUserData>::default()
                .with_custom_initialization(context)
                .in_fixed_schedule(),
        )
        .configure_sets(
            FixedUpdate,
            (
                PhysicsSet::SyncBackend,
                PhysicsSet::StepSimulation,
                PhysicsSet::Writeback,
            )
                .in_set(TickSet::Move),
        )
        .add_systems(
            FixedUpdate,
            (
                accelerate.before(PhysicsSet::SyncBackend),
                wrap.after(PhysicsSet::Writeback),
            )
                .in_set(TickSet::Move),
        );
}

fn accelerate(
    gravity: Res<Gravity>,
    mut bodies: Query<
        (
            &Transform,
            &mut Velocity,
            Option<(&Engine, &mut Heading, &Intent)>,
            Has<Weightless>,
        ),
        With<Body>,
    >,
) {
    for (transform, mut velocity, pilot, weightless) in &mut bodies {
        let mut flight = Flight::new(transform.translation.truncate(), velocity.linear);
        flight.weightless = weightless;
        if let Some((engine, heading, intent)) = &pilot {
            flight = flight.piloted(**engine, heading.0, **intent);
        }
        flight.accelerate(&gravity);
        if let Some((_, mut heading, _)) = pilot {
            heading.0 = flight.heading;
        }
        // An untouched velocity need not be sent to Rapier again.
        if velocity.linear != flight.velocity {
            velocity.linear = flight.velocity;
        }
    }
}

fn wrap(torus: Res<Torus>, mut tick: ResMut<Tick>, mut bodies: Query<&mut Transform, With<Body>>) {
    tick.0 += 1;
    for mut transform in &mut bodies {
        let position = transform.translation.truncate();
        let wrapped = torus.wrap(position);
        if wrapped != position {
            transform.translation = wrapped.extend(transform.translation.z);
        }
    }
}
