//! A 2D aimer's output.

use bevy::prelude::*;
use deflection_motion::Path;
use deflection_snapshot::Save;

use crate::{AimRequest, Aimer, FiringSolution3d, intercept::unit, trial_shots};

/// Where to shoot, and the result that the aimer expects. Every field is finite, whatever the
/// request held.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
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
    /// assumes; `f32::MAX` when there is no target. In a plugin it is that of the shot which the gun meant to fire,
    /// before any deliberate error.
    pub miss_distance: f32,
    /// Whether the shot hits before it expires, if the target moves as the aimer assumes: at rest
    /// for `arcade` and `direct`, on its real path for `deadeye`, and on a straight line for the
    /// rest. Always false for `random`. Where a plugin estimates the target's motion, it is true only if
    /// the shot would still hit with the likely error in that.
    pub expects_hit: bool,
    /// Where to spawn the missile.
    pub muzzle: Vec2,
    /// The velocity to spawn it with, which includes any that it inherits.
    pub velocity: Vec2,
    /// The seconds until the shot should leave. It is zero unless the gun has a [`Mount`](crate::Mount).
    pub wait: f32,
    /// Whether a plugin has chosen to fire it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) decision: Option<bool>,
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
            muzzle: Vec2::ZERO,
            velocity: Vec2::ZERO,
            wait: 0.0,
            decision: None,
        }
    }
}

impl FiringSolution {
    /// Whether to fire now, by the gun's [`FirePolicy`](crate::FirePolicy). Without one, that is when it expects a hit.
    /// A deliberate error does not change the answer, so a worse gun fires as often and hits less.
    pub fn should_fire(&self) -> bool {
        self.decision.unwrap_or(self.expects_hit) && self.wait == 0.0
    }

    /// A solution that lies in the XY plane.
    pub(crate) fn flattened(aimer: Aimer, solution: FiringSolution3d) -> Self {
        Self {
            aimer,
            direction: solution.direction.truncate(),
            aim_point: solution.aim_point.truncate(),
            time: solution.time,
            miss_distance: solution.miss_distance,
            expects_hit: solution.expects_hit,
            muzzle: solution.muzzle.truncate(),
            velocity: solution.velocity.truncate(),
            wait: solution.wait,
            decision: solution.decision,
        }
    }
}

/// Lays a 2D solution in the XY plane.
impl From<FiringSolution> for FiringSolution3d {
    fn from(solution: FiringSolution) -> Self {
        Self {
            direction: solution.direction.extend(0.0),
            muzzle: solution.muzzle.extend(0.0),
            velocity: solution.velocity.extend(0.0),
            aim_point: solution.aim_point.extend(0.0),
            time: solution.time,
            wait: solution.wait,
            miss_distance: solution.miss_distance,
            expects_hit: solution.expects_hit,
            decision: solution.decision,
        }
    }
}

impl AimRequest<'_> {
    /// The solution for a shot that passes through `point`, judged against a target that flies
    /// straight, and labelled `aimer`. It lets you judge a point that you chose some other way.
    #[inline]
    pub fn shot_at(&self, aimer: Aimer, point: Vec2) -> FiringSolution {
        let mut point = point;
        if self.drift() != Vec2::ZERO && !self.is_beam() {
            point -= self.drift() * self.straight_encounter(point, -self.drift()).meet().time;
        }
        self.judge(
            aimer,
            point,
            self.direction_to(point),
            self.relative_velocity(),
        )
    }

    /// The solution for a shot at a point in the missile's frame, which a beam has no need to lead.
    #[inline]
    pub(crate) fn lead(&self, aimer: Aimer, point: impl FnOnce() -> Vec2) -> FiringSolution {
        let point = if self.is_beam() {
            self.near(self.target)
        } else {
            point()
        };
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
