//! Judges a 2D shot along a chosen line, and makes its solution.

use bevy::prelude::*;
use deflection_motion::Path;

use crate::{AimRequest, Aimer, FiringSolution, FiringSolution3d, intercept::unit, trial_shots};

impl AimRequest<'_> {
    /// The solution for a shot that passes through `point`, judged against a target that flies
    /// straight, and labelled `aimer`. It lets you judge a point that you chose some other way.
    #[inline]
    pub fn shot_at(&self, aimer: Aimer, point: Vec2) -> FiringSolution {
        let mut point = point;
        if self.drift() != Vec2::ZERO && !self.is_beam() {
            point -= self.drift() * self.straight_encounter(point, -self.drift()).meet().time;
        }
        self.through(aimer, point)
    }

    /// The solution for a shot at a point in the missile's frame, which a beam has no need to lead.
    #[inline]
    pub(crate) fn lead(&self, aimer: Aimer, point: impl FnOnce() -> Vec2) -> FiringSolution {
        let point = if self.is_beam() {
            self.near(self.target)
        } else {
            point()
        };
        self.through(aimer, point)
    }

    /// The solution for a shot through a point in the missile's frame, at a target that flies straight.
    #[inline]
    fn through(&self, aimer: Aimer, point: Vec2) -> FiringSolution {
        self.judge(
            aimer,
            point,
            self.direction_to(point),
            self.relative_velocity(),
        )
    }

    /// The solution for a shot along `direction`, if the target keeps `assumed_velocity`. That and the
    /// point are in the missile's frame.
    #[inline]
    pub(crate) fn judge(
        &self,
        aimer: Aimer,
        point: Vec2,
        direction: Vec2,
        assumed_velocity: Vec2,
    ) -> FiringSolution {
        let direction = self.as_fired(direction);
        if self.is_beam() {
            return self.judge_beam(aimer, point, direction);
        }
        let time = self.time_to(point);
        let miss = if self.flies_straight() {
            let offset = self.target - (self.gun + direction * self.weapon.muzzle);
            let velocity = assumed_velocity - direction * self.weapon.speed;
            let life = self.weapon.life.min(Path::HORIZON);
            self.torus.closest_approach(offset, velocity, life).1
        } else {
            let image = |lap| self.straight_encounter(self.target + lap, assumed_velocity);
            let misses = (self.laps()).map(|lap| image(lap).miss(direction.extend(0.0), time));
            misses.fold(f32::INFINITY, f32::min)
        };
        let aim_point = if self.weapon.inherits_velocity {
            point + self.drift() * time
        } else {
            point
        };
        self.solution(
            aimer,
            direction,
            (aim_point, time),
            (miss, miss <= self.reach()),
        )
    }

    /// The solution for a shot along `direction`, judged against the target's real path. `meets` is
    /// about where and when it passes.
    pub(crate) fn shot_along(
        &self,
        aimer: Aimer,
        direction: Vec2,
        meets: (Vec2, f32),
    ) -> FiringSolution {
        if self.is_beam() {
            return self.judge_beam(aimer, meets.0, direction);
        }
        let miss = if self.gravity.wells().is_empty() {
            let line = unit(direction.extend(0.0)).unwrap_or(Vec3::X);
            let misses = self
                .true_encounters()
                .map(|(_, encounter)| encounter.miss(line, meets.1));
            misses.fold(f32::INFINITY, f32::min)
        } else {
            trial_shots::miss_distance(self, direction)
        };
        self.solution(aimer, direction, meets, (miss, miss <= self.reach()))
    }

    /// The same shot along another line, judged as its own aimer would judge it.
    pub(crate) fn turned(&self, shot: &FiringSolution, direction: Vec2) -> FiringSolution {
        let judge = |velocity| {
            self.judge(
                shot.aimer,
                shot.aim_point - self.drift() * shot.time,
                direction,
                velocity,
            )
        };
        match shot.aimer {
            Aimer::Arcade | Aimer::Direct => judge(Vec2::ZERO),
            Aimer::Deadeye | Aimer::Learner | Aimer::Custom => {
                self.shot_along(shot.aimer, direction, (shot.aim_point, shot.time))
            }
            _ => judge(self.relative_velocity()),
        }
    }

    /// Puts a solution together, and replaces whatever overflowed or came from a request that was not finite.
    #[inline(always)]
    pub(crate) fn solution(
        &self,
        aimer: Aimer,
        direction: Vec2,
        (aim_point, time): (Vec2, f32),
        (miss_distance, expects_hit): (f32, bool),
    ) -> FiringSolution {
        let solution = FiringSolution {
            aimer,
            direction,
            aim_point,
            time,
            miss_distance,
            expects_hit,
            muzzle: self.gun + direction * self.weapon.muzzle,
            velocity: self.launch_velocity(direction),
            wait: 0.0,
            decision: None,
        };
        let vectors = direction + aim_point + solution.muzzle + solution.velocity;
        if (vectors.element_sum() + time + miss_distance).is_finite() {
            solution
        } else {
            FiringSolution::flattened(aimer, FiringSolution3d::from(solution).made_finite())
        }
    }

    /// The solution for a beam along `direction`. Only `deadeye` knows that a planet stops it.
    #[cold]
    fn judge_beam(&self, aimer: Aimer, aim_point: Vec2, direction: Vec2) -> FiringSolution {
        let muzzle = self.gun + direction * self.weapon.muzzle;
        let passing = |offset: Vec2, length: f32| {
            let along = offset.dot(direction).min(length).max(0.0);
            (along, offset.distance(direction * along))
        };
        let length = self.weapon.length_as_beam();
        let (along, miss_distance) = passing(self.near(self.target) - muzzle, length);
        let is_blocked = self.gravity.wells().iter().any(|well| {
            let centre = self
                .torus
                .nearest_image(muzzle + direction * along / 2.0, well.centre);
            passing(centre - muzzle, along - self.reach()).1 < well.radius + self.weapon.radius
        });
        // The direction is rounded, so even a beam that is aimed at a point misses it by a little.
        let rounding = 4.0 * f32::EPSILON * self.size().max(self.gun.length());
        let hits =
            miss_distance <= self.reach() + rounding && !(is_blocked && aimer == Aimer::Deadeye);
        self.solution(aimer, direction, (aim_point, 0.0), (miss_distance, hits))
    }
}
