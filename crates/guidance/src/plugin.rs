//! The laws as a Bevy plugin, for torpedoes of constant speed on the torus.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_physics::{Body, DT, Flying, Heading, Target, TickSet, Torus, Velocity, Weightless};
use deflection_snapshot::{RegisterState, Save};

use crate::{Dynamics, Law, Memory, Request, finite};

/// Steers every body that has [`Guidance`], once a tick. It needs
/// [`PhysicsPlugin`](deflection_physics::PhysicsPlugin).
#[derive(Debug, Default, Clone, Copy)]
pub struct GuidancePlugin;

impl Plugin for GuidancePlugin {
    fn build(&self, app: &mut App) {
        app.register_component_state::<Guidance>()
            .register_component_state::<Steering>()
            .register_component_state::<Lock>();
        // All decide before any turns, so that torpedoes which chase each other do not depend on
        // the order of a query.
        app.configure_sets(FixedUpdate, GuidanceSystems.in_set(TickSet::Aim))
            .add_systems(FixedUpdate, (decide, turn).chain().in_set(GuidanceSystems));
    }
}

/// The plugin's systems, within [`TickSet::Aim`]. They write each torpedo's [`Heading`] and
/// [`Velocity`], so order whatever else reads those in that set before or after them.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GuidanceSystems;

/// Makes a [`Body`] fly along its [`Heading`] at a constant speed and home on its [`Target`].
///
/// With no target, or one that is gone, it flies straight. When the target changes it forgets
/// what it saw of the last.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[require(Transform, Heading, Velocity, Target, Weightless, Steering, Lock)]
#[non_exhaustive]
pub struct Guidance {
    /// The homing law that steers it.
    pub law: Law,
    /// World units a second.
    pub speed: f32,
    /// The limit on turning, in radians a second.
    pub turn_rate: f32,
}

impl Guidance {
    /// A torpedo that turns no faster than `turn_rate` radians a second.
    pub const fn new(law: Law, speed: f32, turn_rate: f32) -> Self {
        Self {
            law,
            speed,
            turn_rate,
        }
    }
}

/// What a torpedo decided in this tick, for drawing. With no target it is all zero.
///
/// Points are in the world and are not wrapped: a line from the torpedo to one of them leaves the
/// arena by the edge that the torpedo means to cross.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
pub struct Steering {
    /// Whether it has a target.
    pub locked: bool,
    /// The image of the target that it chases.
    pub image: Vec2,
    /// The point that it steers for, on the course of that image.
    pub aim_point: Vec2,
    /// The offset to the target after `time_to_go` if the torpedo stopped turning now.
    pub zero_effort_miss: Vec2,
    /// The law's estimate of the seconds until they meet. It is huge when they are not closing.
    pub time_to_go: f32,
    /// The turn applied, in radians a second anticlockwise.
    pub turn_rate: f32,
}

/// A torpedo's [`Memory`], and the target and law that it belongs to.
#[derive(Component, Default, Clone, Save)]
struct Lock {
    owner: Option<(Entity, Law)>,
    memory: Memory,
}

fn decide(
    torus: Res<Torus>,
    mut torpedoes: Query<(
        (&Guidance, &Target, &Transform, &Heading, Option<&Body>),
        &mut Lock,
        &mut Steering,
    )>,
    targets: Query<(Flying, Option<&Heading>, Option<&Body>)>,
) {
    let radius = |body: Option<&Body>| body.map_or(0.0, |body| body.radius);
    let direction = |heading: &Heading| Vec2::from_angle(heading.0).extend(0.0);
    for ((guidance, target, transform, heading, body), mut lock, mut steering) in &mut torpedoes {
        let seen = target.0.and_then(|target| targets.get(target).ok());
        let owner = target.0.filter(|_| seen.is_some());
        let owner = owner.map(|target| (target, guidance.law));
        if lock.owner != owner {
            *lock = Lock { owner, ..default() };
        }
        let Some((target, target_heading, target_body)) = seen else {
            *steering = Steering::default();
            continue;
        };

        let position = finite::vector(transform.translation).truncate();
        let offset = torus.delta(position, target.position());
        let dynamics = Dynamics::constant_speed(guidance.speed, guidance.turn_rate);
        let request = Request::new(dynamics, direction(heading), DT)
            .chasing(offset.extend(0.0), target.velocity().extend(0.0))
            .with_target_heading(target_heading.map_or(Vec3::ZERO, direction))
            .with_hull(radius(body) + radius(target_body), 0.0)
            .on_torus(*torus);
        let advice = guidance.law.steer(&request, &mut lock.memory);
        *steering = Steering {
            locked: true,
            image: position + advice.image.truncate(),
            aim_point: position + advice.aim.truncate(),
            zero_effort_miss: advice.miss.truncate(),
            time_to_go: advice.time_to_go,
            turn_rate: advice.turn.z,
        };
    }
}

fn turn(mut torpedoes: Query<(&Guidance, &Steering, &mut Heading, &mut Velocity)>) {
    for (guidance, steering, mut heading, mut velocity) in &mut torpedoes {
        let turned = (heading.0 + steering.turn_rate * DT).rem_euclid(TAU);
        // This catches NaN, and a tiny negative angle whose remainder rounds up to a full turn.
        heading.0 = if turned < TAU { turned } else { 0.0 };
        velocity.linear = Vec2::from_angle(heading.0) * finite::size(guidance.speed);
    }
}
