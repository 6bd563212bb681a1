//! Torpedoes in 3D, with y up as in Bevy.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use deflection_host::internal::{AnyBody, Sensor, Sight, Space, needs, watch};
use deflection_motion::Target;
use deflection_snapshot::{RegisterState, Save};

use super::{Airframe, Lock, Seeker, Targets, install};
use crate::{Dynamics, Law, Request, finite};

/// Writes the [`Steering3d`] of every entity that has [`Guidance3d`], in
/// [`GuidanceSystems`](crate::GuidanceSystems).
#[derive(Debug, Default, Clone, Copy)]
pub struct Guidance3dPlugin;

impl Plugin for Guidance3dPlugin {
    fn build(&self, app: &mut App) {
        install::<Self, _>(app, steer);
        watch::<Guidance3d>(app);
        app.register_component_state::<Guidance3d>()
            .register_component_state::<Steering3d>();
        #[cfg(feature = "reflect")]
        app.register_type::<(Guidance3d, Steering3d)>();
        #[cfg(feature = "gizmos")]
        deflection_host::internal::add_drawing(app, super::gizmos::draw_3d);
    }
}

/// Homes on its [`Target`], or on its `Observation` if it has one, at a constant speed. It sets off along
/// its `Transform`'s forward. Give [`Steering3d::velocity`] to whatever moves it.
///
/// With no target it flies straight. When the target changes it forgets what it saw of the last.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[require(Transform, Target, Steering3d, Lock)]
#[component(on_add = launch)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Guidance3d {
    /// The homing law that steers it.
    pub law: Law,
    /// Its speed, in world units a second. Only an [`Airframe`] with a motor changes it.
    pub speed: f32,
    /// The limit on turning, in radians a second.
    pub turn_rate: f32,
}

impl Guidance3d {
    /// A torpedo that turns no faster than `turn_rate` radians a second.
    pub const fn new(law: Law, speed: f32, turn_rate: f32) -> Self {
        Self {
            law,
            speed,
            turn_rate,
        }
    }
}

/// What a 3D torpedo decided in this step, in world space.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Steering3d {
    /// The velocity to fly at.
    pub velocity: Vec3,
    /// Where it points, of length 1. Set it to turn the torpedo at once.
    pub heading: Vec3,
    /// Whether it has a target. If not, the fields below are zero.
    pub locked: bool,
    /// The point that it steers for.
    pub aim_point: Vec3,
    /// The law's estimate of the seconds until they meet. It is huge when they are not closing.
    pub time_to_go: f32,
    /// The turn applied: radians a second about this axis.
    pub turn: Vec3,
}

/// Gives a torpedo a velocity from the moment that it is spawned.
fn launch(mut world: DeferredWorld, context: HookContext) {
    needs::<Guidance3dPlugin>(world.reborrow(), context);
    let mut torpedo = world.entity_mut(context.entity);
    let parts = torpedo.get_components_mut::<(&Guidance3d, &Transform, &mut Steering3d)>();
    if let Ok((guidance, transform, mut steering)) = parts
        && steering.velocity == Vec3::ZERO
    {
        steering.velocity = transform.rotation * Vec3::NEG_Z * finite::size(guidance.speed);
    }
}

/// Takes a vector from Bevy's axes to the laws', in which z is up.
fn z_up(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, -vector.z, vector.y)
}

/// Takes a vector from the laws' axes back to Bevy's.
fn y_up(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, vector.z, -vector.y)
}

fn steer(
    space: Space,
    mut torpedoes: Query<(
        AnyBody,
        Sensor,
        &mut Guidance3d,
        Option<&mut Airframe>,
        Seeker,
        &mut Steering3d,
    )>,
    targets: Targets,
) {
    let (dt, plane) = (space.step().seconds, space.plane());
    for (body, sensor, mut guidance, airframe, mut seeker, mut steering) in &mut torpedoes {
        let Some(position) = body.position().filter(|_| dt > 0.0) else {
            continue;
        };
        let forward = body
            .watched()
            .map_or(Vec3::NEG_Z, |watched| watched.rotation() * Vec3::NEG_Z);
        let heading =
            (steering.heading.try_normalize()).unwrap_or(forward.normalize_or(Vec3::NEG_Z));
        let offset = |sight: &Sight| {
            let target = sight.motion.estimate().relative_to(position, Vec3::ZERO);
            target.turned(|vector| plane.to_world(vector))
        };
        let limits = airframe.as_deref().copied().unwrap_or_default();
        let sight = targets
            .look(
                &sensor,
                position.xy(),
                Some(position.z),
                guidance.speed,
                &space,
            )
            .filter(|sight| limits.sees(heading, offset(sight).position()));
        seeker.lock_on(sight.map(|sight| sight.source), guidance.law);
        *steering = Steering3d::default();
        if let Some(sight) = sight {
            let turn_rate = limits.turn_rate(guidance.speed, guidance.turn_rate);
            let dynamics = Dynamics::constant_speed(guidance.speed, turn_rate);
            let request = Request::new(dynamics, z_up(heading), dt)
                .tracking(offset(&sight).turned(z_up))
                .with_hull(body.radius() + sight.radius, 0.0);
            let advice = seeker.steer(guidance.law, &request);
            steering.locked = true;
            steering.aim_point = finite::vector(plane.to_world(position)) + y_up(advice.aim);
            steering.time_to_go = advice.time_to_go;
            steering.turn = y_up(advice.turn);
        }
        let mut turn = steering.turn;
        if let Some(mut airframe) = airframe {
            let (wanted, most) = (steering.locked.then_some(turn), guidance.turn_rate);
            turn = airframe.fly(heading, wanted, &mut guidance.speed, most, dt);
        }
        steering.heading = (Quat::from_scaled_axis(turn * dt) * heading).normalize_or(heading);
        steering.velocity = steering.heading * finite::size(guidance.speed);
    }
}
