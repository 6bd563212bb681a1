//! Numbers and vectors that are one lane or four, so that wrapping, gravity and speed limits are
//! written once. Four bodies side by side come out bit for bit as each would alone.

use std::{
    hint::cold_path,
    ops::{Add, BitOr, Div, Mul, Sub},
};

use bevy::{math::BVec4A, prelude::*};

/// An `f32`, or four of them that one instruction works on together.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
{
    /// A `bool` for each lane.
    type Mask: Copy + Default + BitOr<Output = Self::Mask>;

    /// How many lanes there are.
    const COUNT: usize;

    /// The same number in every lane.
    fn splat(value: f32) -> Self;
    /// Each lane's size, without its sign.
    fn abs(self) -> Self;
    /// Each lane's square root.
    fn sqrt(self) -> Self;
    /// Each lane, or `floor` where that is greater or the lane is not a number.
    fn at_least(self, floor: f32) -> Self;
    /// Which lanes are greater than `limit`.
    fn exceeds(self, limit: f32) -> Self::Mask;
    /// Which lanes are no greater than `limit`.
    fn is_at_most(self, limit: f32) -> Self::Mask;
    /// Whether the mask is set in any lane.
    fn any(mask: Self::Mask) -> bool;
    /// Each lane from `self` where the mask is set, and from `other` where it is not.
    fn or(self, mask: Self::Mask, other: Self) -> Self;
}

/// Implements each method as one expression, inlined even where little else is.
macro_rules! inlined {
    ($(fn $name:ident($($parameters:tt)*) -> $result:ty = $body:expr;)+) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $result {
            $body
        }
    )+};
}

impl Lanes for f32 {
    type Mask = bool;
    const COUNT: usize = 1;

    inlined! {
        fn splat(value: f32) -> Self = value;
        fn abs(self) -> Self = f32::abs(self);
        fn sqrt(self) -> Self = f32::sqrt(self);
        // A well-predicted branch is faster here than `max`.
        fn at_least(self, floor: f32) -> Self = if self >= floor { self } else { cold_path(); floor };
        fn exceeds(self, limit: f32) -> bool = self > limit;
        fn is_at_most(self, limit: f32) -> bool = self <= limit;
        fn any(mask: bool) -> bool = mask;
        fn or(self, mask: bool, other: Self) -> Self = if mask { self } else { other };
    }
}

impl Lanes for Vec4 {
    type Mask = BVec4A;
    const COUNT: usize = 4;

    inlined! {
        fn splat(value: f32) -> Self = Vec4::splat(value);
        fn abs(self) -> Self = Vec4::abs(self);
        // `Vec4::sqrt` calls libm four times. These become one instruction, with the same bits.
        fn sqrt(self) -> Self = vec4(self.x.sqrt(), self.y.sqrt(), self.z.sqrt(), self.w.sqrt());
        fn at_least(self, floor: f32) -> Self = self.max(Vec4::splat(floor));
        fn exceeds(self, limit: f32) -> BVec4A = self.cmpgt(Vec4::splat(limit));
        fn is_at_most(self, limit: f32) -> BVec4A = self.cmple(Vec4::splat(limit));
        fn any(mask: BVec4A) -> bool = mask.any();
        fn or(self, mask: BVec4A, other: Self) -> Self = Vec4::select(mask, self, other);
    }
}

/// A vector in each lane.
#[derive(Debug, Clone, Copy)]
pub struct Vectors<N> {
    /// Their parts along the x axis.
    pub x: N,
    /// Their parts along the y axis.
    pub y: N,
}

/// One vector.
pub(crate) type One = Vectors<f32>;

/// Four vectors.
pub type Four = Vectors<Vec4>;

impl<N: Lanes> Add for Vectors<N> {
    type Output = Self;
    inlined!(fn add(self, other: Self) -> Self = Self::new(self.x + other.x, self.y + other.y););
}

impl<N: Lanes> Sub for Vectors<N> {
    type Output = Self;
    inlined!(fn sub(self, other: Self) -> Self = Self::new(self.x - other.x, self.y - other.y););
}

impl<N: Lanes + Mul<Factor, Output = N>, Factor: Copy> Mul<Factor> for Vectors<N> {
    type Output = Self;
    inlined!(fn mul(self, factor: Factor) -> Self = Self::new(self.x * factor, self.y * factor););
}

impl<N: Lanes> Div<f32> for Vectors<N> {
    type Output = Self;
    inlined!(fn div(self, divisor: f32) -> Self = Self::new(self.x / divisor, self.y / divisor););
}

impl From<One> for Vec2 {
    inlined!(fn from(one: One) -> Self = vec2(one.x, one.y););
}

impl From<[Vec2; 4]> for Four {
    #[inline]
    fn from([a, b, c, d]: [Vec2; 4]) -> Self {
        Self::new(vec4(a.x, b.x, c.x, d.x), vec4(a.y, b.y, c.y, d.y))
    }
}

impl<N: Lanes> Vectors<N> {
    /// Makes them from their parts along each axis.
    #[inline(always)]
    pub fn new(x: N, y: N) -> Self {
        Self { x, y }
    }

    /// The same vector in every lane.
    #[inline(always)]
    pub fn splat(vector: Vec2) -> Self {
        Self::new(N::splat(vector.x), N::splat(vector.y))
    }

    /// Each from `self` where the mask is set, and from `other` where it is not.
    #[inline(always)]
    pub fn or(self, mask: N::Mask, other: Self) -> Self {
        Self::new(self.x.or(mask, other.x), self.y.or(mask, other.y))
    }

    /// Each one's dot product with the vector in the same lane of `other`.
    #[inline(always)]
    pub fn dot(self, other: Self) -> N {
        self.x * other.x + self.y * other.y
    }

    /// Each one's length.
    #[inline(always)]
    pub fn length(self) -> N {
        self.dot(self).sqrt()
    }

    /// Each one's length along the axes, which is cheaper than its length and no less.
    #[inline(always)]
    pub fn length_along_axes(self) -> N {
        self.x.abs() + self.y.abs()
    }

    /// These velocities, slowed to `limit` where they exceed it. One whose speed overflows is stopped.
    #[inline(always)]
    pub fn within_speed(self, limit: f32) -> Self {
        let too_fast = self.dot(self).exceeds(limit * limit);
        if !N::any(too_fast) {
            return self;
        }
        let per_speed = N::splat(1.0) / self.length();
        let direction = (self * per_speed).or(per_speed.exceeds(0.0), Self::splat(Vec2::ZERO));
        (direction * limit).or(too_fast, self)
    }
}

impl Four {
    /// The vector in one lane.
    #[inline]
    pub fn get(self, lane: usize) -> Vec2 {
        vec2(self.x[lane], self.y[lane])
    }

    /// Replaces the vector in one lane.
    #[inline]
    pub fn set(&mut self, lane: usize, vector: Vec2) {
        (self.x[lane], self.y[lane]) = vector.into();
    }

    /// Which are no longer, on both axes, than the vector in the same lane of `limits`.
    #[inline(always)]
    pub fn are_within(self, limits: Self) -> BVec4A {
        self.x.abs().cmple(limits.x) & self.y.abs().cmple(limits.y)
    }

    /// Changes each of them, one at a time.
    #[inline]
    pub fn map(self, change: impl Fn(Vec2) -> Vec2) -> Self {
        [0, 1, 2, 3].map(|lane| change(self.get(lane))).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DT, Flight, Gravity, MAX_SPEED, Moon, Torus, Well};

    #[test]
    fn four_vectors_are_measured_and_wrapped_bit_for_bit_as_each_is_alone() {
        let origin = vec2(2000.0, 31.5);
        for torus in [Torus::new(vec2(2048.0, 1152.0)), Torus::UNBOUNDED] {
            for turn in (0..500).map(|turn| turn as f32) {
                let alone =
                    [0.01, 1.0, 7.0, 90.0].map(|scale| Vec2::from_angle(turn) * scale * turn);
                let four = Four::from(alone);
                for (index, one) in alone.into_iter().enumerate() {
                    assert_eq!(four.length()[index], one.length());
                    assert_eq!(four.shortest(&torus).get(index), torus.shortest(one));
                    let delta = Vec2::from(One::splat(one).delta_to(origin, &torus));
                    assert_eq!(delta, torus.delta(one, origin));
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
            let mut position = Four::from(alone.map(|body| body.position));
            let mut velocity = Four::from(alone.map(|body| body.velocity));
            for tick in 0..2000 {
                velocity =
                    (velocity + position.pull_after(&gravity, tick) * DT).within_speed(MAX_SPEED);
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
