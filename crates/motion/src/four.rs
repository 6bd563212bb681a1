//! Four bodies side by side, so that one instruction works on them all. Each comes out bit for bit
//! as it would alone.

use std::ops::{Add, Mul, Sub};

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

impl Four {
    #[inline(always)]
    fn new(x: Vec4, y: Vec4) -> Self {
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

    /// As [`Torus::delta`], from each to one place.
    #[inline(always)]
    pub fn delta_to(self, place: Vec2, torus: &Torus) -> Self {
        let offset = Self::splat(place) - self;
        Self::new(
            torus.shortest_along(0, offset.x),
            torus.shortest_along(1, offset.y),
        )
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
        let least = if has_floor {
            well.radius.max(1.0)
        } else {
            well.radius
        };
        let distance = offset.dot(offset).sqrt().max(Vec4::splat(least));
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
        let too_fast = self.dot(self).cmpgt(Vec4::splat(MAX_SPEED * MAX_SPEED));
        match too_fast.any() {
            true => (self.map(|it| it.normalize_or_zero() * MAX_SPEED)).or(too_fast, self),
            false => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DT, Flight, Moon};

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
