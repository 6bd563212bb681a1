//! An aimer's output.

use bevy::prelude::*;
use deflection_physics::Path;
use deflection_snapshot::Save;

use crate::{AimRequest, Aimer};

/// Where to shoot, and the result that the aimer expects. Every field is finite, whatever the
/// request held.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
pub struct FiringSolution {
    /// The aimer that gave it: [`Aimer::Random`] for a gun with no target.
    pub aimer: Aimer,
    /// The line of fire, of length 1.
    pub direction: Vec2,
    /// The point aimed at. It lies outside the arena when the shot crosses an edge.
    pub aim_point: Vec2,
    /// The missile's flight time to the aim point, in seconds.
    pub time: f32,
    /// How close the centres of missile and target come, if the target moves as the aimer
    /// assumes; `f32::MAX` when there is no target.
    pub miss_distance: f32,
    /// Whether the shot hits before it expires, if the target moves as the aimer assumes: at rest
    /// for `arcade` and `direct`, on its real path for `deadeye`, and on a straight line for the
    /// rest. Always false for `random`.
    pub expects_hit: bool,
}

impl Default for FiringSolution {
    fn default() -> Self {
        Self {
            aimer: Aimer::Random,
            direction: Vec2::X,
            aim_point: Vec2::ZERO,
            time: 0.0,
            miss_distance: f32::MAX,
            expects_hit: false,
        }
    }
}

impl FiringSolution {
    /// Replaces whatever overflowed, or came from a request that was not finite.
    #[inline]
    pub(crate) fn made_finite(self) -> Self {
        let parts = self.direction.element_sum() + self.aim_point.element_sum();
        if (parts + self.time + self.miss_distance).is_finite() {
            return self;
        }
        let finite = |x: f32| {
            if x.is_nan() {
                f32::MAX
            } else {
                x.clamp(f32::MIN, f32::MAX)
            }
        };
        Self {
            aimer: self.aimer,
            direction: self.direction.normalize_or(Vec2::X),
            aim_point: self.aim_point.map(finite),
            time: finite(self.time),
            miss_distance: finite(self.miss_distance),
            expects_hit: self.expects_hit && self.miss_distance.is_finite(),
        }
    }
}

impl AimRequest<'_> {
    /// The solution for a shot at `point`, judged against a target that flies straight, and
    /// labelled `aimer`. It lets you judge a point that you chose some other way.
    #[inline]
    pub fn shot_at(&self, aimer: Aimer, point: Vec2) -> FiringSolution {
        self.judge(aimer, point, self.direction_to(point), self.velocity)
    }

    /// The solution for a shot along `direction`, if the target keeps `assumed_velocity`.
    #[inline]
    pub(crate) fn judge(
        &self,
        aimer: Aimer,
        aim_point: Vec2,
        direction: Vec2,
        assumed_velocity: Vec2,
    ) -> FiringSolution {
        let direction = self.as_fired(direction);
        if self.is_beam() {
            return self.judge_beam(aimer, aim_point, direction);
        }
        let (_, miss_distance) = self.torus.closest_approach(
            self.target - (self.gun + direction * self.weapon.muzzle),
            assumed_velocity - direction * self.weapon.speed,
            self.weapon.life.min(Path::HORIZON),
        );
        FiringSolution {
            aimer,
            direction,
            aim_point,
            time: self.time_to(aim_point),
            miss_distance,
            expects_hit: miss_distance <= self.reach(),
        }
        .made_finite()
    }

    /// The solution for a beam along `direction`. Only `deadeye` knows that a planet stops it.
    #[cold]
    fn judge_beam(&self, aimer: Aimer, aim_point: Vec2, direction: Vec2) -> FiringSolution {
        let muzzle = self.gun + direction * self.weapon.muzzle;
        let passing = |offset: Vec2, length: f32| {
            let along = offset.dot(direction).min(length).max(0.0);
            (along, offset.distance(direction * along))
        };
        let length = if self.weapon.life > 0.0 {
            self.weapon.speed * self.weapon.life
        } else {
            0.0
        };
        let (along, miss_distance) = passing(self.near(self.target) - muzzle, length);
        let is_blocked = self.gravity.wells().iter().any(|well| {
            let centre = self
                .torus
                .nearest_image(muzzle + direction * along / 2.0, well.centre);
            passing(centre - muzzle, along - self.reach()).1 < well.radius + self.weapon.radius
        });
        // The direction is rounded, so even a beam that is aimed at a point misses it by a little.
        let rounding = 4.0 * f32::EPSILON * self.size().max(self.gun.length());
        FiringSolution {
            aimer,
            direction,
            aim_point,
            time: 0.0,
            miss_distance,
            expects_hit: miss_distance <= self.reach() + rounding
                && !(is_blocked && aimer == Aimer::Deadeye),
        }
        .made_finite()
    }
}
