//! The arena's geometry.

use bevy::prelude::*;
use deflection_snapshot::Save;

use crate::lanes::{Lanes, One, Vectors};

/// Adding 1.5 × 2²³ pushes the fraction out of a float. `round` is a library call on plain x86-64,
/// and this is the innermost step of contacts, aiming and gravity.
const ROUND: f32 = 12_582_912.0;

/// A rectangle whose opposite edges are joined, with its origin at the bottom left.
///
/// Every point has an *image* in each copy of the rectangle that tiles the plane.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Save)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Resource))]
#[cfg_attr(feature = "serde", serde(from = "Vec2", into = "Vec2"))]
pub struct Torus {
    // Both are zero on an axis that does not wrap, which makes `shortest` the identity there.
    size: Vec2,
    inverse: Vec2,
}

impl From<Vec2> for Torus {
    fn from(size: Vec2) -> Self {
        Self::new(size)
    }
}

impl From<Torus> for Vec2 {
    fn from(torus: Torus) -> Self {
        torus.size
    }
}

impl Torus {
    /// The open plane, where nothing wraps.
    pub const UNBOUNDED: Self = Self {
        size: Vec2::ZERO,
        inverse: Vec2::ZERO,
    };

    /// An arena of this width and height. A side that is not a positive, finite number does not
    /// wrap.
    pub fn new(size: Vec2) -> Self {
        let size = size.map(|side| if side.is_normal() { side.max(0.0) } else { 0.0 });
        let inverse = size.map(|side| if side > 0.0 { side.recip() } else { 0.0 });
        Self { size, inverse }
    }

    /// The width and height; zero on an axis that does not wrap.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// What moves a point to itself, and to each of the images round it: eight, if both sides wrap.
    #[inline]
    pub fn image_offsets(&self) -> impl Iterator<Item = Vec2> + use<> {
        let along = |side: f32| {
            let count = if side > 0.0 { 3 } else { 1 };
            [0.0, -side, side].into_iter().take(count)
        };
        let size = self.size;
        along(size.x).flat_map(move |x| along(size.y).map(move |y| Vec2::new(x, y)))
    }

    /// The middle of the arena.
    pub fn centre(&self) -> Vec2 {
        self.size / 2.0
    }

    /// The image of `point` in [0, width) × [0, height).
    #[inline]
    pub fn wrap(&self, point: Vec2) -> Vec2 {
        let wrap = |x: f32, side: f32| {
            if side == 0.0 || (0.0..side).contains(&x) {
                return x;
            }
            // The remainder of a tiny negative number rounds up to `side` itself.
            let wrapped = x.rem_euclid(side);
            if wrapped < side { wrapped.abs() } else { 0.0 }
        };
        Vec2::new(wrap(point.x, self.size.x), wrap(point.y, self.size.y))
    }

    /// The shortest displacement that has the same effect as `offset`.
    #[inline]
    pub fn shortest(&self, offset: Vec2) -> Vec2 {
        One::splat(offset).shortest(self).into()
    }

    /// The displacement from `from` to `to`, the shortest way round.
    #[inline]
    pub fn delta(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.shortest(to - from)
    }

    /// The distance between two points, the shortest way round.
    #[inline]
    pub fn distance(&self, a: Vec2, b: Vec2) -> f32 {
        self.delta(a, b).length()
    }

    /// The image of `point` that is closest to `origin`.
    #[inline]
    pub fn nearest_image(&self, origin: Vec2, point: Vec2) -> Vec2 {
        One::splat(point).nearest_images(origin, self).into()
    }

    /// How close two bodies on straight courses come within `seconds`, over every image, as
    /// `(time, distance)`. `offset` and `velocity` are the second body's, relative to the first.
    ///
    /// A course is followed for at most 4,096 laps of the arena.
    #[inline]
    pub fn closest_approach(&self, offset: Vec2, velocity: Vec2, seconds: f32) -> (f32, f32) {
        let per_speed_squared = velocity.length_squared().max(f32::MIN_POSITIVE).recip();
        let passing = |image: Vec2| {
            let time = (-image.dot(velocity) * per_speed_squared)
                .min(seconds)
                .max(0.0);
            (time, (image + velocity * time).length_squared())
        };
        let offset = self.shortest(offset);
        let mut best = passing(offset);

        // Along the axis that it laps faster, the course crosses a row of images once a lap, and
        // only the nearest image of each row can be the closest of all.
        let rates = velocity * self.inverse;
        let axis = usize::from(rates.y.abs() > rates.x.abs());
        let rate = rates[axis].abs();
        if rate > 0.0 {
            let start = offset[axis] * self.inverse[axis] * rates[axis].signum();
            let rows = ((start + rate * seconds + 0.5) as u32).min(4096);
            for row in 0..=rows {
                let time = ((row as f32 - start) / rate).min(seconds).max(0.0);
                let pass = passing(offset - self.size * self.laps(offset + velocity * time));
                if pass.1 < best.1 {
                    best = pass;
                }
            }
        }
        (best.0, best.1.sqrt())
    }

    /// The first time within `seconds` at which two bodies on straight courses are no more than
    /// `reach` apart. `offset` and `velocity` are the second body's, relative to the first.
    ///
    /// It tries each image in the box that the course spans, so it suits short courses.
    #[inline]
    pub fn first_touch(
        &self,
        offset: Vec2,
        velocity: Vec2,
        reach: f32,
        seconds: f32,
    ) -> Option<f32> {
        let offset = self.shortest(offset);
        if offset.length_squared() <= reach * reach {
            return Some(0.0);
        }
        let speed = velocity.length();
        let direction = velocity.try_normalize()?;
        self.images_along(offset, velocity * seconds, reach)
            .filter_map(|image| {
                let (ahead, aside) = (-image.dot(direction), image.perp_dot(direction));
                let half_chord_squared = reach * reach - aside * aside;
                (ahead >= 0.0 && half_chord_squared >= 0.0)
                    .then(|| (ahead - half_chord_squared.sqrt()).max(0.0) / speed)
            })
            .filter(|time| *time <= seconds)
            .min_by(f32::total_cmp)
    }

    /// Each image of `offset` that may come within `reach` of the origin as it moves by `travel`.
    /// These are all the images in the box that the move spans, up to 4,096 laps on each axis. A reach
    /// of more than 32 laps counts as 32.
    #[inline]
    pub fn images_along(
        &self,
        offset: Vec2,
        travel: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = Vec2> + use<> {
        let (offset, size) = (self.shortest(offset), self.size);
        let laps = |offset| self.laps(offset).as_ivec2().map(|n| n.clamp(-4096, 4096));
        let reach = (size * 32.0).min(Vec2::splat(reach));
        let first = laps(offset.min(offset + travel) - reach);
        let last = laps(offset.max(offset + travel) + reach);
        (first.x..=last.x)
            .flat_map(move |x| (first.y..=last.y).map(move |y| IVec2::new(x, y)))
            .map(move |laps| offset - size * laps.as_vec2())
    }

    /// `offset` in whole arenas, to the nearest.
    #[inline]
    fn laps(&self, offset: Vec2) -> Vec2 {
        vec2(self.laps_along(0, offset.x), self.laps_along(1, offset.y))
    }

    #[inline(always)]
    fn laps_along<N: Lanes>(&self, axis: usize, offsets: N) -> N {
        offsets * self.inverse[axis] + ROUND - ROUND
    }

    /// The part of each offset along one axis that is whole arenas, to the nearest.
    #[doc(hidden)]
    #[inline(always)]
    pub fn whole_laps_along<N: Lanes>(&self, axis: usize, offsets: N) -> N {
        self.laps_along(axis, offsets) * self.size[axis]
    }
}

impl<N: Lanes> Vectors<N> {
    /// The shortest displacement that has the same effect as each of these.
    #[inline(always)]
    pub fn shortest(self, torus: &Torus) -> Self {
        self - self.whole_laps(torus)
    }

    /// The image of each of these points that is closest to `origin`.
    #[inline(always)]
    pub fn nearest_images(self, origin: Vec2, torus: &Torus) -> Self {
        self - (self - Self::splat(origin)).whole_laps(torus)
    }

    /// The displacement from each of these points to a place that is seldom across an edge from it.
    #[inline(always)]
    pub fn delta_to(self, place: Vec2, torus: &Torus) -> Self {
        let offset = Self::splat(place) - self;
        // One lane is faster if a well-predicted branch skips the wrap.
        if N::COUNT == 1 {
            let crosses = |along: N, axis: usize| (along * torus.inverse[axis]).abs().exceeds(0.5);
            if !N::any(crosses(offset.x, 0)) && !N::any(crosses(offset.y, 1)) {
                return offset;
            }
            std::hint::cold_path();
        }
        offset.shortest(torus)
    }

    #[inline(always)]
    fn whole_laps(self, torus: &Torus) -> Self {
        Self::new(
            torus.whole_laps_along(0, self.x),
            torus.whole_laps_along(1, self.y),
        )
    }
}
