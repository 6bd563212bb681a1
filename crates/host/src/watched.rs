//! Follows bodies that the game moves by itself.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_motion::{Estimate, Observation, Plane, Torus, Tracker};

use crate::{KnownVelocity, Waypoints, space::Space, warn_once};

/// The deepest that a body is looked for among its ancestors, in case they form a loop.
const MOST_ANCESTORS: usize = 256;
/// The tracker sees a body that coasts at least once in this many seconds, in case it can be trusted again.
const LONGEST_SKIP: f32 = 0.25;

/// The size of a body that your game moves. It is in world units, whatever the scale. Without it the
/// body is a point.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Radius(pub f32);

/// A body's motion in world space, worked out from its `Transform` and those of its ancestors.
///
/// The plugins add it to what they need, and it takes five to ten steps to settle. Add it yourself
/// to have a body known before it becomes a target. With [`KnownVelocity`] or [`Waypoints`] there is nothing to work out.
#[derive(Component, Debug, Default, Clone)]
#[require(Transform)]
#[cfg_attr(
    feature = "reflect",
    derive(Reflect),
    reflect(opaque, Component, Clone)
)]
pub struct Watched {
    /// It is large, and is made only for a body whose motion is not known.
    tracker: Option<Box<Tracker>>,
    /// On the axes of the plane.
    pub(crate) estimate: Option<Estimate>,
    /// For how many seconds the body has gone straight on without the tracker, if it may.
    skipped: Option<f32>,
    pub(crate) plane: Plane,
    pose: Option<Pose>,
    /// Radians a second about this axis.
    parent_spin: Vec3,
    /// The time of the last look: by the schedule's clock, and at the end of the frame before.
    times: [Duration; 2],
    /// Where it was when the last fixed step ended.
    after_step: Option<Pose>,
    /// Whether it moves between the fixed steps and not in them.
    moves_by_frame: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Pose {
    position: Vec3,
    rotation: Quat,
    parent_rotation: Quat,
    parent_scale: Vec3,
}

impl Watched {
    /// How it is moving, once it has been looked at.
    pub fn estimate(&self) -> Option<Estimate> {
        (self.estimate).map(|estimate| estimate.turned(|vector| self.plane.to_world(vector)))
    }

    /// Where it was at the last look.
    pub fn position(&self) -> Option<Vec3> {
        self.pose.map(|pose| pose.position)
    }

    /// How it was turned at the last look.
    pub fn rotation(&self) -> Quat {
        self.pose.map_or(Quat::IDENTITY, |pose| pose.rotation)
    }

    /// Where its +x pointed at the last look, as an angle in the plane.
    pub fn heading(&self) -> f32 {
        self.plane.heading(self.rotation())
    }

    /// The scale of its parent, which may mirror it.
    pub fn parent_scale(&self) -> Vec3 {
        self.pose.map_or(Vec3::ONE, |pose| pose.parent_scale)
    }

    /// How its parent is turned, and the axis about which that turns, in radians a second.
    pub fn parent(&self) -> (Quat, Vec3) {
        let rotation = self
            .pose
            .map_or(Quat::IDENTITY, |pose| pose.parent_rotation);
        (rotation, self.parent_spin)
    }

    /// Takes in where the body is, `seconds` after the last look.
    #[inline]
    fn track(&mut self, position: Vec3, seconds: f32, torus: Torus) {
        if let (Some(skipped), Some(estimate)) = (&mut self.skipped, &mut self.estimate)
            && (*skipped < LONGEST_SKIP || estimate.is_trusted_for(f32::MAX))
            && let Some(coasted) = estimate.coasted_to(position, seconds)
        {
            (*skipped, *estimate) = (*skipped + seconds, coasted);
            return;
        }
        let tracker = self.tracker.get_or_insert_default();
        if let (Some(skipped), Some(estimate)) = (self.skipped, self.estimate)
            && skipped > 0.0
        {
            tracker.skip(estimate.position(), skipped);
        }
        tracker.advance(seconds);
        tracker.observe(&Observation::at(position), torus);
        self.estimate = tracker.estimate();
        self.skipped = tracker.can_skip().then_some(0.0);
    }
}

/// `GlobalTransform` is worked out once a frame, so in a fixed step it may be stale.
#[derive(SystemParam)]
pub(crate) struct Poses<'w, 's>(Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>);

impl Poses<'_, '_> {
    #[inline]
    fn of(&self, own: &Transform, parent: Option<&ChildOf>) -> Pose {
        let mut parent = parent.map(ChildOf::parent);
        let (mut position, mut parent_rotation) = (own.translation, Quat::IDENTITY);
        let mut parent_scale = Vec3::ONE;
        for _ in 0..MOST_ANCESTORS {
            let Some((transform, next)) = parent.and_then(|parent| self.0.get(parent).ok()) else {
                break;
            };
            position = transform.transform_point(position);
            parent_scale *= transform.scale;
            (parent_rotation, parent) = (
                transform.rotation * parent_rotation,
                next.map(ChildOf::parent),
            );
        }
        Pose {
            position,
            rotation: parent_rotation * own.rotation,
            parent_rotation,
            parent_scale,
        }
    }
}

pub(crate) fn look(
    space: Space,
    poses: Poses,
    time: Option<Res<Time>>,
    frames: Option<Res<Time<Virtual>>>,
    mut bodies: Populated<(
        (&Transform, Option<&ChildOf>),
        (Option<&KnownVelocity>, Option<&mut Waypoints>),
        &mut Watched,
    )>,
) {
    let (plane, torus) = (space.plane(), space.torus());
    let times = [
        time.map(|time| time.elapsed()),
        frames.map(|time| time.elapsed().saturating_sub(time.delta())),
    ]
    .map(Option::unwrap_or_default);
    for ((transform, parent), (velocity, waypoints), body) in &mut bodies {
        let (pose, body) = (poses.of(transform, parent), body.into_inner());
        // Rapier, as it comes, moves bodies once a frame. Timed by fixed steps, they would stutter.
        if let (Some(before), Some(after)) = (body.pose, body.after_step) {
            let moved = |a: Pose, b: Pose| {
                a.position != b.position || a.parent_rotation != b.parent_rotation
            };
            body.moves_by_frame =
                !moved(before, after) && (body.moves_by_frame || moved(after, pose));
        }
        let clock = usize::from(body.moves_by_frame);
        let dt = times[clock].saturating_sub(body.times[clock]).as_secs_f32();
        if let Some(before) = body.pose.filter(|_| dt > 0.0 && parent.is_some()) {
            let turn = pose.parent_rotation * before.parent_rotation.conjugate();
            body.parent_spin = (turn * turn.w.signum()).to_scaled_axis() / dt;
        } else if dt > 0.0 {
            body.parent_spin = Vec3::ZERO;
        }
        (body.pose, body.times, body.plane) = (Some(pose), times, plane);
        let position = plane.from_world(pose.position);
        let velocity = (waypoints.map(|mut waypoints| waypoints.follow(pose.position)))
            .or(velocity.map(|velocity| velocity.0));
        match velocity.filter(|velocity| velocity.is_finite()) {
            Some(velocity) => {
                body.estimate = Some(Estimate::new(position, plane.from_world(velocity)));
                (body.tracker, body.skipped) = (None, None);
            }
            None => body.track(position, dt, torus),
        }
    }
}

pub(crate) fn look_again(
    poses: Poses,
    mut bodies: Populated<(&Transform, Option<&ChildOf>, &mut Watched)>,
) {
    for (transform, parent, mut body) in &mut bodies {
        body.after_step = Some(poses.of(transform, parent));
    }
}

/// Starts to watch bodies.
#[derive(SystemParam)]
pub(crate) struct Unwatched<'w, 's> {
    commands: Commands<'w, 's>,
    bodies: Query<'w, 's, Has<Transform>, Without<Watched>>,
    #[cfg(feature = "physics")]
    simulated: Query<'w, 's, Has<deflection_physics::Body>, With<deflection_physics::Velocity>>,
    #[cfg(feature = "physics")]
    space: Space<'w>,
}

impl Unwatched<'_, '_> {
    pub fn watch(&mut self, entity: Entity) {
        #[cfg(feature = "physics")]
        match self.simulated.get(entity) {
            Ok(_) if self.space.has_our_physics() => return,
            Ok(true) => warn_once!("{entity} is a `Body`, which only `PhysicsPlugin` moves"),
            _ => {}
        }
        match self.bodies.get(entity) {
            Ok(true) => drop(self.commands.entity(entity).try_insert(Watched::default())),
            Ok(false) => warn_once!("{entity} has no `Transform`, so Deflection cannot see it"),
            Err(_) => {}
        }
    }
}
