//! Lines of sight, and beams.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{Body, BodyId, Heading, Outline, Torus, outline::Shape};

/// No ray goes round the arena more often than this.
const MOST_LAPS: f32 = 8.0;

/// Casts rays among the bodies as they are now, across the arena's edges.
#[derive(SystemParam)]
pub struct Rays<'w, 's> {
    torus: Res<'w, Torus>,
    bodies: Query<
        'w,
        's,
        (
            Entity,
            &'static Body,
            &'static Transform,
            Option<&'static Outline>,
            Option<&'static Heading>,
        ),
    >,
}

/// Where a ray met a body. [`Rays::cast`] returns it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The body's entity.
    pub entity: Entity,
    /// The body's id.
    pub id: BodyId,
    /// How far along the ray; zero if it starts inside the body.
    pub distance: f32,
    /// The direction out of the body there, of length 1.
    pub normal: Vec2,
}

impl Rays<'_, '_> {
    /// The first body within `length` for which `stops` is true. Of two that are met together, it
    /// is the one with the lower id. A ray ends after eight times the arena's longer side.
    pub fn cast(
        &self,
        origin: Vec2,
        direction: Dir2,
        length: f32,
        mut stops: impl FnMut(Entity, &Body) -> bool,
    ) -> Option<RayHit> {
        let side = self.torus.size().max_element();
        let longest = if side > 0.0 {
            MOST_LAPS * side
        } else {
            f32::MAX
        };
        let length = length.min(longest);
        (self.bodies.iter())
            .filter(|(entity, body, ..)| stops(*entity, body))
            .filter_map(|(entity, body, transform, outline, heading)| {
                let shape = outline.map_or(Shape::circle(body.radius), |outline| {
                    Shape::outline(outline, heading.map_or(0.0, |heading| heading.0))
                });
                let offset = transform.translation.truncate() - origin;
                let (distance, normal) = shape.cast_ray(offset, direction, length, &self.torus)?;
                Some(RayHit {
                    entity,
                    id: body.id,
                    distance,
                    normal,
                })
            })
            .min_by(|a, b| a.distance.total_cmp(&b.distance).then(a.id.cmp(&b.id)))
    }
}
