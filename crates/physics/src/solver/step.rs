//! One step of Rapier, in a world that is built for it and then thrown away.

use bevy::prelude::*;
use bevy_rapier2d::{
    prelude::Velocity,
    rapier::prelude::{
        ActiveHooks, ColliderBuilder, IntegrationParameters, MassProperties, PairFilterContext,
        PhysicsHooks, PhysicsWorld, Pose, RigidBodyBuilder, RigidBodyType, SharedShape,
        SolverFlags,
    },
};

use super::{groups::Bond, member::Member};
use crate::outline::rotation;

/// Overlapping bodies are pushed apart, and a stretched joint pulled in, at no more than this many
/// world units a second. It adds nothing to their velocities.
const MENDING_SPEED: f32 = 300.0;

/// Bodies are pushed this share of the smallest radius clear of each other, so that two at rest
/// stop touching and cost nothing more.
const SKIN: f32 = 0.002;

/// A contact or a joint between two members of a group, by their indices.
pub(super) type Tie<'a> = ([usize; 2], Bond<'a>);

/// Moves the members on by so many seconds. Only pairs that have a tie act on each other.
pub(super) fn step(members: &mut [Member], ties: &[Tie], seconds: f32) {
    let touches = (ties.iter()).filter(|(_, bond)| matches!(bond, Bond::Touch(_)));
    let touching = Touching(touches.map(|(pair, _)| *pair).collect());
    let radii = members.iter().map(|member| member.radius);
    let skin = SKIN * radii.fold(f32::INFINITY, f32::min);
    let speeds = touching.0.iter().map(|[first, second]| {
        let (first, second) = (&members[*first], &members[*second]);
        let rim_speed = |member: &Member| member.velocity.angular.abs() * member.radius;
        first.velocity.linear.distance(second.velocity.linear)
            + rim_speed(first)
            + rim_speed(second)
    });
    let mut world = PhysicsWorld {
        gravity: Vec2::ZERO,
        integration_parameters: IntegrationParameters {
            dt: seconds,
            // Rapier sees every point that could touch within the step, so nothing tunnels.
            normalized_prediction_distance: skin + speeds.fold(0.0, f32::max) * seconds,
            normalized_max_corrective_velocity: MENDING_SPEED,
            normalized_max_linear_velocity: f32::MAX,
            max_ccd_substeps: 0,
            contact_recycling: false,
            ..default()
        },
        ..default()
    };

    let mut handles = Vec::with_capacity(members.len());
    for (index, member) in members.iter().enumerate() {
        let handle = world.insert_body(rigid_body(member));
        if touching.0.as_flattened().contains(&index) {
            let collider = collider(member).contact_skin(skin).user_data(index as u128);
            world.insert_collider(collider, Some(handle));
        }
        handles.push(handle);
    }
    for ([parent, child], bond) in ties {
        if let Bond::Joint(joint) = bond {
            (world.impulse_joints).insert(handles[*parent], handles[*child], **joint, false);
        }
    }
    world.step_with_events(&touching, &());

    for (member, handle) in members.iter_mut().zip(handles) {
        let body = &world.bodies[handle];
        if member.velocity.angular != 0.0 || body.angvel() != 0.0 {
            let turn = *body.rotation() * rotation(member.heading).inverse();
            member.heading += ops::atan2(turn.im, turn.re);
        }
        member.position = body.translation();
        member.velocity = Velocity {
            linear: body.linvel(),
            angular: body.angvel(),
        };
    }
}

fn rigid_body(member: &Member) -> RigidBodyBuilder {
    let kind = if member.is_dynamic {
        RigidBodyType::Dynamic
    } else {
        RigidBodyType::KinematicVelocityBased
    };
    RigidBodyBuilder::new(kind)
        .pose(Pose::from_parts(member.position, rotation(member.heading)))
        .linvel(member.velocity.linear)
        .angvel(member.velocity.angular)
        .additional_mass_properties(MassProperties::new(Vec2::ZERO, member.mass, member.inertia))
        .locked_axes(member.locked.into())
        .allow_fast_rotation(true)
        .can_sleep(false)
}

fn collider(member: &Member) -> ColliderBuilder {
    let shape = match &member.outline {
        Some(outline) => outline.shape().clone(),
        None => SharedShape::ball(member.radius),
    };
    ColliderBuilder::new(shape)
        .mass_properties(MassProperties::default())
        .friction(member.friction.coefficient)
        .friction_combine_rule(member.friction.combine_rule.into())
        .restitution(member.restitution.coefficient)
        .restitution_combine_rule(member.restitution.combine_rule.into())
        .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS)
}

/// The pairs of members that have a contact. Any others pass through each other.
struct Touching(Vec<[usize; 2]>);

impl PhysicsHooks for Touching {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let [first, second] = [context.collider1, context.collider2]
            .map(|collider| context.colliders[collider].user_data as usize);
        let is_listed = self.0.contains(&[first, second]) || self.0.contains(&[second, first]);
        is_listed.then_some(SolverFlags::COMPUTE_IMPULSES)
    }
}
