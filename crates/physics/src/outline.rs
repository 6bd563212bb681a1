//! Bodies that are not circles. Rapier's shape casts and ray casts are here, and leave no state
//! behind.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_rapier2d::parry::{
    math::{Pose, Rotation},
    query::{self, Ray, ShapeCastOptions},
    shape::{self, Ball, Compound, SharedShape, TriMesh},
};
use deflection_snapshot::{Save, StateHasher};

use crate::{DT, Torus};

/// The shape of a [`Body`](crate::Body) that is not a circle, as one of Rapier's shapes. It is solid,
/// its origin is the body's position, and its +x points along the body's [`Heading`](crate::Heading).
/// Without a `Heading` it cannot turn, and no blow sets it spinning.
///
/// Cloning one is cheap.
#[derive(Component, Debug, Clone)]
pub struct Outline(Arc<Geometry>);

#[derive(Debug)]
struct Geometry {
    shape: SharedShape,
    /// The corners, or a capsule's two ends.
    points: Vec<Vec2>,
    /// The distance by which the points are rounded.
    rounding: f32,
    radius: f32,
    area: f32,
    /// The mean square distance of its area from the origin.
    gyration_squared: f32,
}

impl Outline {
    /// A polygon, convex or not, with its corners in order either way round. It is `None` unless
    /// they are finite and enclose an area without crossing.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        let mut corners: Vec<_> = corners.into_iter().collect();
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        let next = corners.iter().cycle().skip(1);
        let area: f32 = corners.iter().zip(next).map(|(a, b)| a.perp_dot(*b)).sum();
        if !area.is_normal() || !Polygon::new(corners.iter().copied()).is_simple() {
            return None;
        }
        if area < 0.0 {
            corners.reverse();
        }
        let pieces = Compound::decompose_trimesh(&TriMesh::from_polygon(corners.clone())?)?;
        let shape = match pieces.shapes() {
            [(_, convex)] => convex.clone(),
            _ => SharedShape::new(pieces),
        };
        // The pieces lack any corner that is nearly straight, and so have a little less area.
        Some(Self::new(shape, corners, 0.0, Some(area.abs() / 2.0)))
    }

    /// A long hull with round ends, whose centres are `half_length` ahead and astern. It is `None`
    /// unless both sizes are positive and finite.
    pub fn capsule(half_length: f32, radius: f32) -> Option<Self> {
        let is_size = |size: f32| size.is_normal() && size > 0.0;
        let ends = vec![Vec2::X * -half_length, Vec2::X * half_length];
        (is_size(half_length) && is_size(radius)).then(|| {
            Self::new(
                SharedShape::capsule_x(half_length, radius),
                ends,
                radius,
                None,
            )
        })
    }

    fn new(shape: SharedShape, points: Vec<Vec2>, rounding: f32, area: Option<f32>) -> Self {
        let furthest = points
            .iter()
            .map(|point| point.length())
            .fold(0.0, f32::max);
        let unit = shape.mass_properties(1.0);
        Self(Arc::new(Geometry {
            shape,
            points,
            rounding,
            radius: furthest + rounding,
            area: area.unwrap_or(unit.mass()),
            gyration_squared: unit.principal_inertia() * unit.inv_mass
                + unit.local_com.length_squared(),
        }))
    }

    /// The radius of the smallest circle about the origin that holds it.
    pub fn radius(&self) -> f32 {
        self.0.radius
    }

    /// Its mass, at this mass for each unit of area.
    pub fn mass(&self, density: f32) -> f32 {
        self.0.area * density
    }

    /// Its area, and its moment of inertia about the origin for each unit of mass.
    pub(crate) fn area_and_gyration_squared(&self) -> (f32, f32) {
        (self.0.area, self.0.gyration_squared)
    }

    pub(crate) fn shape(&self) -> &SharedShape {
        &self.0.shape
    }
}

impl Save for Outline {
    fn digest(&self, hasher: &mut StateHasher) {
        self.0.points.digest(hasher);
        self.0.rounding.digest(hasher);
    }
}

/// A heading as one of Rapier's rotations, with the same bits on every platform.
pub(crate) fn rotation(heading: f32) -> Rotation {
    let (sin, cos) = ops::sin_cos(heading);
    Rotation::from_cos_sin_unchecked(cos, sin)
}

/// A body's shape at its heading, with its position as the origin.
pub(crate) struct Shape<'a> {
    outline: Option<&'a Outline>,
    circle: Ball,
    rotation: Rotation,
}

impl<'a> Shape<'a> {
    pub fn circle(radius: f32) -> Self {
        Self {
            outline: None,
            circle: Ball::new(radius),
            rotation: Rotation::identity(),
        }
    }

    pub fn outline(outline: &'a Outline, heading: f32) -> Self {
        Self {
            outline: Some(outline),
            circle: Ball::new(outline.radius()),
            rotation: rotation(heading),
        }
    }

    fn solid(&self) -> &dyn shape::Shape {
        self.outline
            .map_or(&self.circle, |outline| &*outline.0.shape)
    }

    fn at(&self, position: Vec2) -> Pose {
        Pose::from_parts(position, self.rotation)
    }

    /// When within a tick the two first touch, and the normal from this one to the other. `offset`
    /// and `velocity` are the other's, relative to this one.
    pub fn first_touch(
        &self,
        other: &Self,
        offset: Vec2,
        velocity: Vec2,
        torus: &Torus,
    ) -> Option<(f32, Vec2)> {
        let (reach, travel) = (self.circle.radius + other.circle.radius, velocity * DT);
        (torus.images_along(offset, travel, reach))
            .filter(|image| Torus::UNBOUNDED.closest_approach(*image, travel, 1.0).1 <= reach)
            .filter_map(|image| self.cast(other, image, travel))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(share, normal)| (share * DT, normal))
    }

    /// The share of `travel` after which the two touch, and the normal.
    fn cast(&self, other: &Self, offset: Vec2, travel: Vec2) -> Option<(f32, Vec2)> {
        let (here, there) = (self.at(Vec2::ZERO), other.at(offset));
        let (ours, theirs) = (self.solid(), other.solid());
        let outward = |normal: Vec2| normal.normalize_or(offset.normalize_or(Vec2::X));
        // A cast needs movement, and says little about shapes that already overlap.
        if let Ok(Some(overlap)) = query::contact(&here, ours, &there, theirs, 0.0) {
            return Some((0.0, outward(overlap.normal1)));
        }
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let hit = query::cast_shapes(&here, Vec2::ZERO, ours, &there, travel, theirs, options);
        let hit = hit.ok()??;
        let normal = self.rotation.transform_vector(hit.normal1);
        Some((hit.time_of_impact, outward(normal)))
    }

    /// How far along a ray from the origin this shape, at `offset`, is first met; and its normal.
    pub fn cast_ray(
        &self,
        offset: Vec2,
        direction: Dir2,
        length: f32,
        torus: &Torus,
    ) -> Option<(f32, Vec2)> {
        let (ray, travel) = (Ray::new(Vec2::ZERO, *direction), -direction * length);
        (torus.images_along(offset, travel, self.circle.radius))
            .filter(|image| image.perp_dot(*direction).abs() <= self.circle.radius)
            .filter_map(|image| {
                (self.solid()).cast_ray_and_get_normal(&self.at(image), &ray, length, true)
            })
            .map(|hit| (hit.time_of_impact, hit.normal.normalize_or(-*direction)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
