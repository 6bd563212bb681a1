//! Rapier's own plugin, set up to move kinematic bodies by exactly their velocity.

use bevy::prelude::*;
use bevy_rapier2d::{
    dynamics::MassModifiedMessage,
    plugin::RapierContextInitialization,
    prelude::{
        CollisionEvent, ContactForceEvent, NoUserData, PhysicsSet, RapierConfiguration,
        RapierPhysicsPlugin, TimestepMode,
    },
    rapier::dynamics::IntegrationParameters,
};

use crate::{DT, movement::Translate};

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
                .in_set(Translate),
        );
}
