//! Follows bodies that the game moves by itself.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_motion::{Estimate, Plane};

use crate::{KnownVelocity, Waypoints, space::Space, track::Track, warn_once};

/// The deepest that a body is looked for among its ancestors, in case they form a loop.
const MOST_ANCESTORS: usize = 256;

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
    after_step: Option<AfterStep>,
    /// Whether it moves between the fixed steps and not in them.
    moves_by_frame: bool,
}

/// What the last fixed step did to a body.
#[derive(Debug, Clone, Copy)]
struct AfterStep {
    /// Whether the body moved in that step, or its parent turned.
    has_moved: bool,
    position: Vec3,
}

/// All of a body's ancestors, taken together.
#[derive(Debug, Default, Clone, Copy)]
struct Parent {
    rotation: Quat,
    scale: Vec3,
    /// The axis that it turns about, as long as its rate in radians a second.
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

/// Where a child's ancestors put it.
#[derive(Clone, Copy)]
struct Placement {
    /// The child's position in the world.
    position: Vec3,
    /// The rotation and the scale of all its ancestors together.
    rotation: Quat,
    scale: Vec3,
}

/// Places children in the world. `GlobalTransform` is worked out once a frame, so in a fixed step it may be stale.
#[derive(SystemParam)]
pub(crate) struct Ancestors<'w, 's>(Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>);

impl Ancestors<'_, '_> {
    /// Places a child that is at `position` in its parent's frame.
    fn place(&self, mut position: Vec3, parent: &ChildOf) -> Placement {
        let (mut parent, mut rotation, mut scale) = (Some(parent), Quat::IDENTITY, Vec3::ONE);
        for _ in 0..MOST_ANCESTORS {
            let Some((transform, next)) = parent.and_then(|of| self.0.get(of.parent()).ok()) else {
                break;
            };
            position = transform.transform_point(position);
            (rotation, scale, parent) =
                (transform.rotation * rotation, scale * transform.scale, next);
        }
        Placement {
            position,
            rotation,
            scale,
        }
    }
}

/// Brings each watched body's pose and motion up to date.
pub(crate) fn look(
    space: Space,
    ancestors: Ancestors,
    time: Option<Res<Time>>,
    frames: Option<Res<Time<Virtual>>>,
    mut bodies: Populated<(
        &Transform,
        Option<&ChildOf>,
        Option<&KnownVelocity>,
        Option<&mut Waypoints>,
        &mut Watched,
    )>,
) {
    let (plane, torus) = (space.plane(), space.torus());
    let times = [
        time.map(|time| time.elapsed()),
        frames.map(|time| time.elapsed().saturating_sub(time.delta())),
    ]
    .map(|time| time.unwrap_or_default().as_nanos() as u64);
    for (own, parent, velocity, waypoints, body) in &mut bodies {
        let body = body.into_inner();
        let placement = parent.map(|parent| ancestors.place(own.translation, parent));
        let position = placement.map_or(own.translation, |placement| placement.position);
        // Rapier, as it comes, moves bodies once a frame. Timed by fixed steps, they would stutter.
        if let Some(after) = body.after_step {
            let has_turned = (placement.zip(body.parent.as_ref()))
                .is_some_and(|(now, parent)| now.rotation != parent.after_step);
            body.moves_by_frame = !after.has_moved
                && (body.moves_by_frame || after.position != position || has_turned);
        }
        let clock = usize::from(body.moves_by_frame);
        let dt = (times[clock].saturating_sub(body.times[clock]) as f64 * 1e-9) as f32;
        let mut turned = own.rotation;
        if let Some(Placement {
            rotation, scale, ..
        }) = placement
        {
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

/// Notes what the fixed step did to each watched body, so that the next [`look`] can tell which clock moves it.
pub(crate) fn look_again(
    ancestors: Ancestors,
    mut bodies: Populated<(&Transform, Option<&ChildOf>, &mut Watched)>,
) {
    for (own, parent, body) in &mut bodies {
        let (body, mut position, mut has_turned) = (body.into_inner(), own.translation, false);
        if let (Some(of), Some(parent)) = (parent, &mut body.parent) {
            let placement = ancestors.place(position, of);
            (position, parent.after_step) = (placement.position, placement.rotation);
            has_turned = parent.after_step != parent.rotation;
        }
        body.after_step = (body.position()).map(|before| AfterStep {
            has_moved: has_turned || before != position,
            position,
        });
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
    /// Gives the entity a [`Watched`], unless it has one or `deflection_physics` moves it.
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
