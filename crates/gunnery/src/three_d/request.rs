//! Aiming in 3D, as a plain function.

use bevy::prelude::*;
use deflection_motion::Estimate;

use crate::{
    FiringSolution3d, Mount, Trajectory, Weapon,
    intercept::{Acceleration, Encounter, unit},
    mount::{Axes, Shots},
    quartic,
};

/// No shot is followed for longer than this many seconds.
const LONGEST_FLIGHT: f32 = 3600.0;

/// A gun and its target, in 3D. [`aim`](Self::aim) hits whatever can be hit, and allocates nothing.
///
/// ```
/// use bevy::math::Vec3;
/// use deflection_gunnery::{AimRequest3d, Trajectory, Weapon};
///
/// let mortar = Weapon::new(20.0, 10.0)
///     .with_gravity(Vec3::NEG_Y * 9.8)
///     .with_trajectory(Trajectory::High);
/// let lorry = (Vec3::new(0.0, 0.0, -25.0), Vec3::new(3.0, 0.0, 0.0));
/// let solution = AimRequest3d::new(mortar, Vec3::ZERO, lorry.0, lorry.1).aim();
/// assert!(solution.expects_hit && solution.direction.y > 0.9);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct AimRequest3d<'a> {
    weapon: Weapon,
    gun: Vec3,
    gun_velocity: Vec3,
    target: Estimate,
    target_radius: f32,
    entity: Option<Entity>,
    mount: Option<&'a Mount>,
}

impl<'a> AimRequest3d<'a> {
    /// A gun at rest at `gun`, and a point target at `target` moving at `velocity`.
    #[inline]
    pub fn new(weapon: Weapon, gun: Vec3, target: Vec3, velocity: Vec3) -> Self {
        Self::tracking(weapon, gun, Estimate::new(target, velocity))
    }

    /// Makes a request for a gun at `gun`, and a point target whose motion a `Tracker` has estimated.
    #[inline]
    pub fn tracking(weapon: Weapon, gun: Vec3, target: Estimate) -> Self {
        Self {
            weapon,
            gun,
            gun_velocity: Vec3::ZERO,
            target,
            target_radius: 0.0,
            entity: None,
            mount: None,
        }
    }

    /// Sets the target's radius.
    #[must_use]
    #[inline]
    pub fn with_target_radius(self, target_radius: f32) -> Self {
        Self {
            target_radius,
            ..self
        }
    }

    /// Gives the target a steady acceleration. One that falls has gravity's.
    #[must_use]
    #[inline]
    pub fn with_target_acceleration(self, acceleration: Vec3) -> Self {
        let target = self.target.with_acceleration(acceleration);
        Self { target, ..self }
    }

    /// Sets the gun's velocity, which its weapon may inherit.
    #[must_use]
    #[inline]
    pub fn with_gun_velocity(self, gun_velocity: Vec3) -> Self {
        Self {
            gun_velocity,
            ..self
        }
    }

    /// Puts the gun on a turret.
    #[must_use]
    pub fn with_mount(self, mount: &'a Mount) -> Self {
        let mount = Some(mount);
        Self { mount, ..self }
    }

    /// What the gun fires, and the gravity that it falls under.
    pub fn weapon(&self) -> &Weapon {
        &self.weapon
    }

    /// Says which entity the target is, for an aimer of your own.
    #[must_use]
    #[inline]
    pub fn with_target_entity(self, entity: Option<Entity>) -> Self {
        Self { entity, ..self }
    }

    /// The target's entity. A plugin gives it, unless the gun goes by an `Observation`.
    pub fn target_entity(&self) -> Option<Entity> {
        self.entity
    }

    /// Where the gun is.
    pub fn gun(&self) -> Vec3 {
        self.gun
    }

    /// The gun's velocity.
    pub fn gun_velocity(&self) -> Vec3 {
        self.gun_velocity
    }

    /// The target's motion, which gives its place at any time.
    pub fn target(&self) -> &Estimate {
        &self.target
    }

    /// The target's radius.
    pub fn target_radius(&self) -> f32 {
        self.target_radius
    }

    /// The true intercept. If there is none, the solution is the nearest miss.
    #[inline]
    pub fn aim(&self) -> FiringSolution3d {
        self.aim_with(Self::intercept)
    }

    /// Aims by a function of your own. On a turret it is asked about several later moments too.
    #[inline]
    pub fn aim_with(&self, aim: impl Fn(&Self) -> FiringSolution3d) -> FiringSolution3d {
        let Some(mount) = self.mount else {
            return aim(self);
        };
        let shots = Shots {
            aim: |wait| aim(&self.later(wait)),
            along: |wait, shot: FiringSolution3d, line| self.later(wait).judge(line, shot.time),
            reach: self.reach(),
            tries: 64,
        };
        mount.come_round(Axes::UPRIGHT, shots).made_finite()
    }

    /// The solution for a shot that passes through `point`, judged against the target's real course.
    pub fn shot_at(&self, point: Vec3) -> FiringSolution3d {
        let target = Estimate::new(point, Vec3::ZERO);
        let through = Self { target, ..*self }.intercept();
        FiringSolution3d {
            aim_point: through.aim_point,
            ..self.judge(through.direction, through.time)
        }
    }

    #[inline]
    fn intercept(&self) -> FiringSolution3d {
        let offset = self.target.position() - self.gun;
        if self.is_beam() {
            return self.judge(unit(offset).unwrap_or(Vec3::NEG_Z), 0.0);
        }
        self.by_quartic().unwrap_or_else(|| self.by_search(offset))
    }

    #[inline]
    fn by_quartic(&self) -> Option<FiringSolution3d> {
        let Self { weapon, target, .. } = self;
        let is_plain = weapon.has_only_gravity() && target.is_steady();
        if !is_plain || weapon.trajectory != Trajectory::Low {
            return None;
        }
        let drift = weapon.inherited(self.gun_velocity)
            + weapon.gravity * (weapon.step.unwrap_or(0.0).max(0.0) / 2.0);
        let (offset, velocity) = (target.position() - self.gun, target.velocity() - drift);
        let acceleration = target.acceleration() - weapon.gravity;
        let time = quartic::first_root(
            [offset, velocity, acceleration],
            weapon.muzzle,
            weapon.speed,
        )?;
        let direction = unit(offset + (velocity + acceleration * (time / 2.0)) * time)?;
        (time <= weapon.life.min(LONGEST_FLIGHT)).then(|| self.solution(direction, time, 0.0, true))
    }

    #[inline(never)]
    fn by_search(&self, offset: Vec3) -> FiringSolution3d {
        let meeting = self.encounter().meet();
        let direction = unit(meeting.offset).or_else(|| unit(offset));
        let (direction, miss) = (direction.unwrap_or(Vec3::NEG_Z), meeting.gap.abs());
        self.solution(direction, meeting.time, miss, miss <= self.reach())
    }

    /// The solution for a shot along `direction`, which passes the target at about `time`.
    pub(crate) fn judge(&self, direction: Vec3, time: f32) -> FiringSolution3d {
        if !self.is_beam() {
            let miss = self.encounter().miss(direction, time);
            return self.solution(direction, time, miss, miss <= self.reach());
        }
        let offset = self.target.position() - self.gun - direction * self.weapon.muzzle;
        let along = offset.dot(direction).min(self.weapon.length_as_beam());
        let miss = offset.distance(direction * along.max(0.0));
        // The direction is rounded, so even a beam that is aimed at a point misses it by a little.
        let rounding = 4.0 * f32::EPSILON * offset.length().max(self.weapon.muzzle);
        self.solution(direction, 0.0, miss, miss <= self.reach() + rounding)
    }

    #[inline]
    fn encounter(&self) -> Encounter<impl Fn(f32) -> (Vec3, Vec3)> {
        let inherited = self.weapon.inherited(self.gun_velocity);
        let target = self.target.relative_to(self.gun, inherited);
        let bound = if target.is_steady() {
            Acceleration::Steady(target.acceleration())
        } else {
            Acceleration::AtMost(target.acceleration().length())
        };
        let end = self.weapon.life.min(LONGEST_FLIGHT);
        Encounter::new(&self.weapon, inherited, end, bound, move |time| {
            target.at(time)
        })
    }

    #[inline]
    fn solution(&self, direction: Vec3, time: f32, miss: f32, hits: bool) -> FiringSolution3d {
        FiringSolution3d {
            direction,
            muzzle: self.gun + direction * self.weapon.muzzle,
            velocity: direction * self.weapon.launch_speed()
                + self.weapon.inherited(self.gun_velocity),
            aim_point: self.target.at(time).0,
            time,
            wait: 0.0,
            miss_distance: miss,
            expects_hit: hits,
            decision: None,
        }
        .made_finite()
    }

    /// The request as it will be in `seconds`.
    pub(crate) fn later(&self, seconds: f32) -> Self {
        Self {
            gun: self.gun + self.gun_velocity * seconds,
            target: self.target.after(seconds),
            mount: None,
            ..*self
        }
    }

    #[inline]
    fn is_beam(&self) -> bool {
        (self.weapon).is_beam(|| self.target.position().distance(self.gun))
    }

    #[inline]
    fn reach(&self) -> f32 {
        self.weapon.radius + self.target_radius
    }
}
