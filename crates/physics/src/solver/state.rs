//! Registers Rapier's components with the snapshot and the hash.

use bevy::prelude::*;
use bevy_rapier2d::prelude::{
    ColliderMassProperties, Damping, ExternalImpulse, Friction, ImpulseJoint, LockedAxes,
    Restitution, RigidBody, Sensor,
};
use deflection_snapshot::{RegisterState, Save, StateHasher};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state_with::<RigidBody>(|kind, hasher| hasher.write(*kind as u64))
        .register_component_state_with::<Sensor>(|_, _| {})
        .register_component_state_with::<LockedAxes>(|axes, hasher| axes.bits().digest(hasher))
        .register_component_state_with::<Friction>(|friction, hasher| {
            (friction.coefficient, friction.combine_rule as u8).digest(hasher);
        })
        .register_component_state_with::<Restitution>(|restitution, hasher| {
            (restitution.coefficient, restitution.combine_rule as u8).digest(hasher);
        })
        .register_component_state_with::<Damping>(|damping, hasher| {
            (damping.linear_damping, damping.angular_damping).digest(hasher);
        })
        .register_component_state_with::<ExternalImpulse>(|shove, hasher| {
            (shove.impulse, shove.torque_impulse).digest(hasher);
        })
        .register_component_state_with(digest_mass)
        .register_linked_component_state_with(digest_joint, |joint, entities| {
            joint.parent.remap(entities);
        });
}

fn digest_mass(mass: &ColliderMassProperties, hasher: &mut StateHasher) {
    match *mass {
        ColliderMassProperties::Density(density) => (0_u8, density).digest(hasher),
        ColliderMassProperties::Mass(mass) => (1_u8, mass).digest(hasher),
        ColliderMassProperties::MassProperties(given) => {
            (2_u8, given.mass, given.principal_inertia).digest(hasher);
        }
    }
}

fn digest_joint(joint: &ImpulseJoint, hasher: &mut StateHasher) {
    joint.parent.digest(hasher);
    let raw = &joint.data.as_ref().raw;
    for frame in [raw.local_frame1, raw.local_frame2] {
        (frame.translation, frame.rotation.re, frame.rotation.im).digest(hasher);
    }
    let masks = [
        raw.locked_axes,
        raw.limit_axes,
        raw.motor_axes,
        raw.coupled_axes,
    ];
    masks.map(|mask| mask.bits()).digest(hasher);
    for (limit, motor) in raw.limits.iter().zip(&raw.motors) {
        (limit.min, limit.max, motor.target_pos, motor.target_vel).digest(hasher);
        (motor.stiffness, motor.damping, motor.max_force).digest(hasher);
        hasher.write(motor.model as u64);
    }
    (raw.softness.natural_frequency, raw.softness.damping_ratio).digest(hasher);
    (raw.contacts_enabled, raw.is_enabled()).digest(hasher);
}
