//! Follows bodies that the game moves by itself.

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
// Thousands are read in a step, so what most bodies do not need is boxed.
pub struct Watched {
    /// Where it was at the last look, and how it was turned.
    pose: Option<(Vec3, [f32; 4])>,
    /// Its velocity on the axes of the plane, if the game gives it. Otherwise it has a track.
    velocity: Option<Vec3>,
    track: Option<Box<Track>>,
    pub(crate) plane: Plane,
    parent: Option<Box<Parent>>,
    /// The nanoseconds at the last look: by the schedule's clock, and at the end of the frame before.
    times: [u64; 2],
    /// Whether it moved in the last fixed step, and where that left it.
    after_step: Option<(bool, Vec3)>,
    /// Whether it moves between the fixed steps and not in them.
    moves_by_frame: bool,
}

/// What a body's positions have shown.
#[derive(Debug, Default, Clone)]
// What is read in every step comes first.
#[repr(C)]
struct Track {
    /// On the axes of the plane.
    estimate: Option<Estimate>,
    /// For how many seconds the body has gone straight on without the tracker, if it may.
    skipped: Option<f32>,
    tracker: Tracker,
}

/// All of a body's ancestors, taken together.
#[derive(Debug, Default, Clone, Copy)]
struct Parent {
    rotation: Quat,
    scale: Vec3,
    /// Radians a second about this axis.
    spin: Vec3,
    /// Its rotation when the last fixed step ended.
    after_step: Quat,
}

impl Watched {
    /// How it is moving, once it has been looked at.
    pub fn estimate(&self) -> Option<Estimate> {
        (self.in_plane()).map(|estimate| estimate.turned(|vector| self.plane.to_world(vector)))
    }

    /// How it is moving on the axes of the plane.
    #[inline]
    pub(crate) fn in_plane(&self) -> Option<Estimate> {
        match self.velocity {
            Some(velocity) => Some(Estimate::new(
                self.plane.from_world(self.position()?),
                velocity,
            )),
            None => self.track.as_ref()?.estimate,
        }
    }

    /// Where it was at the last look.
    #[inline]
    pub fn position(&self) -> Option<Vec3> {
        self.pose.map(|(position, _)| position)
    }

    /// How it was turned at the last look.
    pub fn rotation(&self) -> Quat {
        (self.pose).map_or(Quat::IDENTITY, |(_, rotation)| Quat::from_array(rotation))
    }

    /// Where its +x pointed at the last look, as an angle in the plane.
    pub fn heading(&self) -> f32 {
        self.plane.heading(self.rotation())
    }

    /// The scale of its parent, which may mirror it.
    pub fn parent_scale(&self) -> Vec3 {
        self.parent
            .as_ref()
            .map_or(Vec3::ONE, |parent| parent.scale)
    }

    /// How its parent is turned, and the axis about which that turns, in radians a second.
    pub fn parent(&self) -> (Quat, Vec3) {
        (self.parent.as_ref()).map_or(default(), |parent| (parent.rotation, parent.spin))
    }
}

impl Track {
    /// Takes in where the body is, `seconds` after the last look.
    #[inline]
    fn follow(&mut self, position: Vec3, seconds: f32, torus: Torus) {
        if let (Some(skipped), Some(estimate)) = (&mut self.skipped, &mut self.estimate)
            && (*skipped < LONGEST_SKIP || estimate.is_trusted_for(f32::MAX))
            && let Some(coasted) = estimate.coasted_to(position, seconds)
        {
            (*skipped, *estimate) = (*skipped + seconds, coasted);
            return;
        }
        if let (Some(skipped), Some(estimate)) = (self.skipped, self.estimate)
            && skipped > 0.0
        {
            self.tracker.skip(estimate.position(), skipped);
        }
        self.tracker.advance(seconds);
        self.tracker.observe(&Observation::at(position), torus);
        self.estimate = self.tracker.estimate();
        self.skipped = self.tracker.can_skip().then_some(0.0);
    }
}

/// `GlobalTransform` is worked out once a frame, so in a fixed step it may be stale.
#[derive(SystemParam)]
pub(crate) struct Ancestors<'w, 's>(Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>);

impl Ancestors<'_, '_> {
    /// A child's position in the world, and the rotation and scale of all its ancestors.
    fn place(&self, mut position: Vec3, parent: &ChildOf) -> (Vec3, Quat, Vec3) {
        let (mut parent, mut rotation, mut scale) = (Some(parent), Quat::IDENTITY, Vec3::ONE);
        for _ in 0..MOST_ANCESTORS {
            let Some((transform, next)) = parent.and_then(|of| self.0.get(of.parent()).ok()) else {
                break;
            };
            position = transform.transform_point(position);
            (rotation, scale, parent) =
                (transform.rotation * rotation, scale * transform.scale, next);
        }
        (position, rotation, scale)
    }
}

pub(crate) fn look(
    space: Space,
    ancestors: Ancestors,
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
    .map(|time| time.unwrap_or_default().as_nanos() as u64);
    for ((own, parent), (velocity, waypoints), body) in &mut bodies {
        let body = body.into_inner();
        let above = parent.map(|parent| ancestors.place(own.translation, parent));
        let position = above.map_or(own.translation, |(position, ..)| position);
        // Rapier, as it comes, moves bodies once a frame. Timed by fixed steps, they would stutter.
        if let Some((moved_in_step, after)) = body.after_step {
            let has_turned = (above.zip(body.parent.as_ref()))
                .is_some_and(|(now, parent)| now.1 != parent.after_step);
            body.moves_by_frame =
                !moved_in_step && (body.moves_by_frame || after != position || has_turned);
        }
        let clock = usize::from(body.moves_by_frame);
        let dt = (times[clock].saturating_sub(body.times[clock]) as f64 * 1e-9) as f32;
        let mut turned = own.rotation;
        if let Some((_, rotation, scale)) = above {
            let parent = (body.parent).get_or_insert_with(|| {
                Box::new(Parent {
                    rotation,
                    after_step: rotation,
                    ..default()
                })
            });
            if dt > 0.0 {
                let turn = rotation * parent.rotation.conjugate();
                parent.spin = (turn * turn.w.signum()).to_scaled_axis() / dt;
            }
            (parent.rotation, parent.scale, turned) = (rotation, scale, rotation * turned);
        } else {
            body.parent = None;
        }
        (body.pose, body.times, body.plane) = (Some((position, turned.to_array())), times, plane);
        let velocity = (waypoints.map(|mut waypoints| waypoints.follow(position, dt)))
            .or(velocity.map(|velocity| velocity.0));
        body.velocity = (velocity.filter(|velocity| velocity.is_finite()))
            .map(|velocity| plane.from_world(velocity));
        match body.velocity {
            Some(_) => body.track = None,
            None => {
                (body.track.get_or_insert_default()).follow(plane.from_world(position), dt, torus)
            }
        }
    }
}

pub(crate) fn look_again(
    ancestors: Ancestors,
    mut bodies: Populated<(&Transform, Option<&ChildOf>, &mut Watched)>,
) {
    for (own, parent, body) in &mut bodies {
        let (body, mut position, mut has_turned) = (body.into_inner(), own.translation, false);
        if let (Some(of), Some(parent)) = (parent, &mut body.parent) {
            (position, parent.after_step, _) = ancestors.place(position, of);
            has_turned = parent.after_step != parent.rotation;
        }
        body.after_step =
            (body.position()).map(|before| (has_turned || before != position, position));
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
