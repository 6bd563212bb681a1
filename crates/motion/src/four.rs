//! Four bodies side by side, so that one instruction works on them all. Each comes out bit for bit
//! as it would alone.

use std::ops::{Add, Div, Mul, Sub};

use bevy::{math::BVec4A, prelude::*};

use crate::{Gravity, Torus, Well, flight::MAX_SPEED, gravity::FADE_START};

/// Four vectors.
#[derive(Debug, Clone, Copy)]
pub struct Four {
    x: Vec4,
    y: Vec4,
}

impl From<[Vec2; 4]> for Four {
    #[inline]
    fn from([a, b, c, d]: [Vec2; 4]) -> Self {
        Self::new(vec4(a.x, b.x, c.x, d.x), vec4(a.y, b.y, c.y, d.y))
    }
}

impl Add for Four {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Four {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl<Factor: Copy> Mul<Factor> for Four
where
    Vec4: Mul<Factor, Output = Vec4>,
{
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Factor) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Four {
    type Output = Self;

    #[inline(always)]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Four {
    /// From their parts along each axis.
    #[inline(always)]
    pub fn new(x: Vec4, y: Vec4) -> Self {
        Self { x, y }
    }

    /// The same vector four times.
    #[inline(always)]
    pub fn splat(vector: Vec2) -> Self {
        Self::new(Vec4::splat(vector.x), Vec4::splat(vector.y))
    }

    /// One of them.
    #[inline]
    pub fn get(self, index: usize) -> Vec2 {
        vec2(self.x[index], self.y[index])
    }

    /// Replaces one of them.
    #[inline]
    pub fn set(&mut self, index: usize, vector: Vec2) {
        (self.x[index], self.y[index]) = vector.into();
    }

    /// Each one's part along an axis.
    #[inline(always)]
    pub fn along(self, axis: usize) -> Vec4 {
        [self.x, self.y][axis]
    }

    /// Whether each is no longer than its partner, on both axes.
    #[inline(always)]
    pub fn are_within(self, limits: Self) -> BVec4A {
        self.x.abs().cmple(limits.x) & self.y.abs().cmple(limits.y)
    }

    /// Each of them changed, one at a time.
    #[inline]
    pub fn map(self, change: impl Fn(Vec2) -> Vec2) -> Self {
        [0, 1, 2, 3].map(|index| change(self.get(index))).into()
    }

    /// Each from `self` where the mask is set, and from `other` where it is not.
    #[inline(always)]
    pub fn or(self, mask: BVec4A, other: Self) -> Self {
        Self::new(
            Vec4::select(mask, self.x, other.x),
            Vec4::select(mask, self.y, other.y),
        )
    }

    /// Each one's dot product with its partner.
    #[inline(always)]
    pub fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y
    }

    /// Each one's length.
    #[inline(always)]
    pub fn length(self) -> Vec4 {
        // `Vec4::sqrt` calls libm four times. These become one instruction, with the same bits.
        let squares = self.dot(self);
        vec4(
            squares.x.sqrt(),
            squares.y.sqrt(),
            squares.z.sqrt(),
            squares.w.sqrt(),
        )
    }

    /// Each one's length along the axes, which is cheaper and no less.
    #[inline(always)]
    pub fn length_along_axes(self) -> Vec4 {
        self.x.abs() + self.y.abs()
    }

    /// As [`Torus::shortest`], for each.
    #[inline(always)]
    pub fn shortest(self, torus: &Torus) -> Self {
        Self::new(
            torus.shortest_along(0, self.x),
            torus.shortest_along(1, self.y),
        )
    }

    /// As [`Torus::nearest_image`], for each.
    #[inline(always)]
    pub fn nearest_images(self, origin: Vec2, torus: &Torus) -> Self {
        let offset = self - Self::splat(origin);
        self - Self::new(
            torus.whole_laps_along(0, offset.x),
            torus.whole_laps_along(1, offset.y),
        )
    }

    /// As [`Torus::delta`], from each to one place.
    #[inline(always)]
    pub fn delta_to(self, place: Vec2, torus: &Torus) -> Self {
        (Self::splat(place) - self).shortest(torus)
    }

    /// As [`Gravity::pull_after`], at each.
    #[inline(always)]
    pub fn pull_after(self, gravity: &Gravity, ticks: i32) -> Self {
        let mut pull = Self::splat(Vec2::ZERO);
        for well in gravity.fixed_wells() {
            pull = pull + self.pull_of(well, &gravity.torus);
        }
        for moon in gravity.moons() {
            pull = pull + self.pull_of(&moon.well_after(ticks), &gravity.torus);
        }
        pull
    }

    /// As `Well::pull`.
    #[inline(always)]
    fn pull_of(self, well: &Well, torus: &Torus) -> Self {
        let offset = self.delta_to(well.centre, torus);
        let has_floor = well.radius <= 0.0 || torus.is_screen_sized();
        // `Vec4::max` would pass on a radius that is not a number.
        let least = well.radius.max(if has_floor { 1.0 } else { 0.0 });
        let distance = offset.length().max(Vec4::splat(least));
        let strength = well.gm / (distance * distance * distance);
        let fades = distance.cmpgt(Vec4::splat(FADE_START * well.reach));
        if !fades.any() {
            return offset * strength;
        }
        let left = ((1.0 - distance / well.reach) / (1.0 - FADE_START)).max(Vec4::ZERO);
        let faded = strength * (left * left * (3.0 - 2.0 * left));
        offset * Vec4::select(fades, faded, strength)
    }

    /// As [`Gravity::touches_surface_after`], at each.
    #[inline(always)]
    pub fn touch_surface_after(self, gravity: &Gravity, radius: f32, ticks: i32) -> BVec4A {
        let touch = |well: &Well| {
            let (offset, reach) = (
                self.delta_to(well.centre, &gravity.torus),
                well.radius + radius,
            );
            offset.dot(offset).cmple(Vec4::splat(reach * reach))
        };
        let mut touching = BVec4A::FALSE;
        for well in gravity.fixed_wells() {
            touching |= touch(well);
        }
        for moon in gravity.moons() {
            touching |= touch(&moon.well_after(ticks));
        }
        touching
    }

    /// Velocities within the limit that every [`Flight`](crate::Flight) has.
    #[inline(always)]
    pub fn within_top_speed(self) -> Self {
        self.within_speed(MAX_SPEED)
    }

    /// Velocities within this limit.
    #[inline(always)]
    pub fn within_speed(self, limit: f32) -> Self {
        let too_fast = self.dot(self).cmpgt(Vec4::splat(limit * limit));
        match too_fast.any() {
            true => (self.map(|it| it.normalize_or_zero() * limit)).or(too_fast, self),
            false => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DT, Flight, Moon};

    #[test]
    fn four_vectors_are_measured_and_wrapped_bit_for_bit_as_each_is_alone() {
        let origin = vec2(2000.0, 31.5);
        for torus in [Torus::new(vec2(2048.0, 1152.0)), Torus::UNBOUNDED] {
            for turn in (0..500).map(|it| it as f32) {
                let alone = [0.01, 1.0, 7.0, 90.0].map(|it| Vec2::from_angle(turn) * it * turn);
                let four = Four::from(alone);
                for (index, one) in alone.into_iter().enumerate() {
                    assert_eq!(four.length()[index], one.length());
                    assert_eq!(four.shortest(&torus).get(index), torus.shortest(one));
                    assert_eq!(torus.usually_direct(one), torus.shortest(one));
                    let image = four.nearest_images(origin, &torus).get(index);
                    assert_eq!(image, torus.nearest_image(origin, one));
                }
            }
        }
    }

    #[test]
    fn four_bodies_fly_bit_for_bit_as_each_does_alone() {
        let arena = Torus::new(vec2(2048.0, 1152.0));
        let planet = Well::central(arena, 3e6, 70.0);
        let moon = Moon::orbiting(&planet, 300.0, 1.0, 1e5, 24.0);
        let point = Well::new(planet.centre, 1e9, 0.0);
        let small = Well::new(planet.centre, 40.0, 0.25);
        for gravity in [
            Gravity::new(arena, [planet]).with_moons([moon]),
            Gravity::new(arena, [point, small]),
            Gravity::new(Torus::UNBOUNDED, [small]),
        ] {
            let mut alone =
                [(0.4, 0.0), (200.0, 90.0), (540.0, 300.0), (900.0, 4e4)].map(|(out, speed)| {
                    Flight::new(planet.centre + Vec2::Y * out, vec2(speed, 0.3 * speed))
                });
            let mut position = Four::from(alone.map(|it| it.position));
            let mut velocity = Four::from(alone.map(|it| it.velocity));
            for tick in 0..2000 {
                velocity = (velocity + position.pull_after(&gravity, tick) * DT).within_top_speed();
                position = position + velocity * DT;
                let touching = position.touch_surface_after(&gravity, 2.0, tick);
                for (index, body) in alone.iter_mut().enumerate() {
                    body.step_after(&gravity, tick);
                    assert_eq!(body.position, position.get(index));
                    assert_eq!(
                        gravity.touches_surface_after(body.position, 2.0, tick),
                        touching.test(index)
                    );
                }
            }
        }
    }
}
