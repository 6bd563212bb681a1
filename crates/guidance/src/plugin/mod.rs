//! The laws as Bevy plugins, for torpedoes of constant speed.

mod airframe;
mod flat;
#[cfg(feature = "gizmos")]
mod gizmos;
mod upright;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use deflection_host::{
    Waypoints,
    internal::{AnyBody, Motion, SensorItem, Sight, Space, connect},
};
use deflection_motion::TickSet;
use deflection_snapshot::{RegisterState, Save};

pub use self::{
    airframe::Airframe,
    flat::{Guidance, GuidancePlugin, Steering},
    upright::{Guidance3d, Guidance3dPlugin, Steering3d},
};
use crate::{Advice, CustomLaw, Law, Memory, Request};

/// The plugins' systems, within [`TickSet::Aim`]. They write each torpedo's heading and steering, so
/// order whatever else reads those in that set before or after them.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GuidanceSystems;

/// Adds the systems of the plugin `P`, and what both plugins need.
fn install<P: Plugin, M>(
    app: &mut App,
    systems: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, M>,
) {
    let schedule = connect::<P>(app);
    #[cfg(feature = "reflect")]
    app.register_type::<Airframe>();
    app.register_component_state::<Lock>()
        .register_component_state::<Airframe>()
        .register_component_state_with::<CustomLaw>(|_, _| {})
        .configure_sets(schedule, GuidanceSystems.in_set(TickSet::Aim))
        .add_systems(schedule, systems.in_set(GuidanceSystems));
}

/// A torpedo's [`Memory`], and the target and law that it belongs to.
#[derive(Component, Default, Clone, Save)]
struct Lock {
    owner: Option<(Entity, Law)>,
    memory: Memory,
}

/// What steers a torpedo, and what it remembers.
#[derive(QueryData)]
#[query_data(mutable)]
struct Seeker {
    lock: &'static mut Lock,
    custom: Option<&'static mut CustomLaw>,
}

impl SeekerItem<'_, '_> {
    /// Forgets all that it saw, if the target or the law is a new one.
    fn lock_on(&mut self, target: Option<Entity>, law: Law) {
        let owner = target.map(|target| (target, law));
        if self.lock.owner != owner {
            *self.lock = Lock { owner, ..default() };
            self.custom.iter_mut().for_each(|custom| custom.restart());
        }
    }

    fn steer(&mut self, law: Law, request: &Request) -> Advice {
        match &mut self.custom {
            Some(custom) => custom.steer(request, &mut self.lock.memory),
            None => law.steer(request, &mut self.lock.memory),
        }
    }
}

/// Reads all that is known of the torpedoes' targets.
#[derive(SystemParam)]
struct Targets<'w, 's> {
    bodies: Query<'w, 's, AnyBody>,
    roads: Query<'w, 's, &'static Waypoints>,
}

impl Targets<'_, '_> {
    /// The target of a torpedo at this position and speed. A target that has waypoints is given a
    /// straight course to where the torpedo can meet it. A 2D torpedo has no height.
    fn look(
        &self,
        sensor: &SensorItem,
        position: Vec2,
        height: Option<f32>,
        speed: f32,
        space: &Space,
    ) -> Option<Sight> {
        let mut sight = sensor.look(&self.bodies)?;
        if let Some(road) = sensor
            .target()
            .and_then(|target| self.roads.get(target).ok())
        {
            let at = sight.motion.estimate().position();
            let from = space
                .torus()
                .nearest_image(at.xy(), position)
                .extend(height.unwrap_or(at.z));
            let short_cut = road.short_cut(at, space.plane(), from, speed);
            sight.motion = short_cut.map_or(sight.motion, Motion::Estimated);
        }
        Some(sight)
    }
}
