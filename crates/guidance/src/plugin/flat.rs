//! Torpedoes in 2D.

use std::f32::consts::TAU;

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use deflection_host::internal::{AnyBody, Motion, Sensor, Space, needs, watch};
use deflection_motion::{Heading, Plane, Target, Weightless};
#[cfg(feature = "physics")]
use deflection_physics::Velocity;
use deflection_snapshot::{RegisterState, Save};

use super::{Airframe, Lock, Seeker, Targets, install};
use crate::{Dynamics, Law, Request, finite};

/// Steers every entity that has [`Guidance`], in [`GuidanceSystems`](crate::GuidanceSystems).
#[derive(Debug, Default, Clone, Copy)]
pub struct GuidancePlugin;

impl Plugin for GuidancePlugin {
    fn build(&self, app: &mut App) {
        // All decide before any turns, so that torpedoes which chase each other do not depend on
        // the order of a query.
        install::<Self, _>(app, (decide, turn).chain());
        watch::<Guidance>(app);
        app.register_component_state::<Guidance>()
            .register_component_state::<Steering>();
        #[cfg(feature = "reflect")]
        app.register_type::<(Guidance, Steering)>();
        #[cfg(feature = "gizmos")]
        deflection_host::internal::add_drawing(app, super::gizmos::draw);
    }
}

/// Flies along its [`Heading`] at a constant speed, and homes on its [`Target`], or on its `Observation`
/// if it has one. Give [`Steering::velocity`] to whatever moves it. With the `physics` feature that is
/// written to Rapier's `Velocity` for you. With no `Heading` given, it sets off along its `Transform`'s +x.
///
/// With no target, or one that is gone, it flies straight. When the target changes it forgets
/// what it saw of the last.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[require(Transform, Heading, Target, Weightless, Steering, Lock)]
#[cfg_attr(feature = "physics", require(Velocity))]
#[component(on_add = launch)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Guidance {
    /// The homing law that steers it.
    pub law: Law,
    /// Its speed, in world units a second. Only an [`Airframe`] with a motor changes it.
    pub speed: f32,
    /// The limit on turning, in radians a second.
    pub turn_rate: f32,
}

impl Guidance {
    fn velocity(&self, heading: Heading) -> Vec2 {
        Vec2::from_angle(heading.0) * finite::size(self.speed)
    }

    /// A torpedo that turns no faster than `turn_rate` radians a second.
    pub const fn new(law: Law, speed: f32, turn_rate: f32) -> Self {
        Self {
            law,
            speed,
            turn_rate,
        }
    }
}

/// What a torpedo decided in this step. With no target it is all zero, but for the velocity.
///
/// Points are in the world and are not wrapped: a line from the torpedo to one of them leaves the
/// arena by the edge that the torpedo means to cross.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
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
    /// The velocity to fly at. It is left at zero on `deflection_physics`, which moves the torpedo itself.
    pub velocity: Vec2,
}

/// Gives a torpedo that the game moves a velocity from the moment that it is spawned.
fn launch(mut world: DeferredWorld, context: HookContext) {
    needs::<GuidancePlugin>(world.reborrow(), context);
    #[cfg(feature = "physics")]
    if world.contains_resource::<deflection_physics::Tick>() {
        return;
    }
    let plane = world.get_resource::<Plane>().copied().unwrap_or_default();
    let mut torpedo = world.entity_mut(context.entity);
    let Ok((guidance, transform, mut heading, mut steering)) =
        torpedo.get_components_mut::<(&Guidance, &Transform, &mut Heading, &mut Steering)>()
    else {
        return;
    };
    if heading.0 == 0.0 {
        heading.0 = plane.heading(transform.rotation);
    }
    steering.velocity = guidance.velocity(*heading);
}

fn decide(
    space: Space,
    mut torpedoes: Query<(
        AnyBody,
        Sensor,
        &Guidance,
        &Heading,
        Option<&Airframe>,
        Seeker,
        &mut Steering,
    )>,
    targets: Targets,
    headings: Query<&Heading>,
) {
    let (torus, dt) = (space.torus(), space.step().seconds);
    let direction = |heading: &Heading| Vec2::from_angle(heading.0).extend(0.0);
    for (body, sensor, guidance, heading, airframe, mut seeker, mut steering) in &mut torpedoes {
        let Some(position) = body.position().filter(|_| dt > 0.0) else {
            continue;
        };
        let sight = targets
            .look(&sensor, position.xy(), None, guidance.speed, &space)
            .filter(|sight| {
                let offset = || torus.delta(position.xy(), sight.motion.estimate().position().xy());
                airframe
                    .is_none_or(|airframe| airframe.sees(direction(heading), offset().extend(0.0)))
            });
        seeker.lock_on(sight.map(|sight| sight.source), guidance.law);
        let Some(sight) = sight else {
            *steering = Steering::default();
            continue;
        };

        let position = finite::vector(position).truncate();
        let Guidance {
            speed, turn_rate, ..
        } = *guidance;
        let turn_rate = airframe.map_or(turn_rate, |airframe| airframe.turn_rate(speed, turn_rate));
        let dynamics = Dynamics::constant_speed(speed, turn_rate);
        let mut request = Request::new(dynamics, direction(heading), dt)
            .with_hull(body.radius() + sight.radius, 0.0)
            .on_torus(torus);
        request = match sight.motion {
            Motion::Exact(target) => {
                let offset = torus.delta(position, target.position);
                let nose = headings.get(sight.source).map_or(Vec3::ZERO, direction);
                (request.chasing(offset.extend(0.0), target.velocity.extend(0.0)))
                    .with_target_heading(nose)
            }
            Motion::Estimated(target) => {
                let origin = torus.nearest_image(target.position().xy(), position);
                let flat = target.turned(|vector| vector.with_z(0.0));
                request.tracking(flat.relative_to(origin, Vec2::ZERO))
            }
        };
        if seeker.custom.is_some() {
            request = request.with_gravity(space.gravity().pull(position).extend(0.0));
        }
        let advice = seeker.steer(guidance.law, &request);
        *steering = Steering {
            locked: true,
            image: position + advice.image.truncate(),
            aim_point: position + advice.aim.truncate(),
            zero_effort_miss: advice.miss.truncate(),
            time_to_go: advice.time_to_go,
            turn_rate: advice.turn.z,
            velocity: Vec2::ZERO,
        };
    }
}

fn turn(
    space: Space,
    mut torpedoes: Query<(
        &mut Guidance,
        &mut Steering,
        &mut Heading,
        Option<&mut Airframe>,
    )>,
    #[cfg(feature = "physics")] mut velocities: Query<(Entity, &mut Velocity), With<Guidance>>,
) {
    let dt = space.step().seconds;
    for (mut guidance, mut steering, mut heading, airframe) in &mut torpedoes {
        let mut turn_rate = steering.turn_rate;
        if let Some(mut airframe) = airframe {
            let (nose, most) = (Vec2::from_angle(heading.0).extend(0.0), guidance.turn_rate);
            let turn = steering.locked.then_some(Vec3::Z * turn_rate);
            turn_rate = airframe.fly(nose, turn, &mut guidance.speed, most, dt).z;
        }
        let turned = (heading.0 + turn_rate * dt).rem_euclid(TAU);
        // This catches NaN, and a tiny negative angle whose remainder rounds up to a full turn.
        heading.0 = if turned < TAU { turned } else { 0.0 };
        if !space.has_our_physics() {
            steering.velocity = guidance.velocity(*heading);
        }
    }
    #[cfg(feature = "physics")]
    for (entity, mut velocity) in &mut velocities {
        if let Ok((guidance, _, heading, _)) = torpedoes.get(entity) {
            velocity.linear = guidance.velocity(*heading);
        }
    }
}
