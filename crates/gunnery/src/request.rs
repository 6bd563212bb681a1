//! A 2D aimer's input.

use std::cell::Cell;

use bevy::prelude::*;
use deflection_motion::{Estimate, Gravity, Path, Torus};

use crate::{
    Aimer, FiringSolution, FiringSolution3d, Mount, Weapon,
    intercept::unit,
    mount::{Axes, Shots},
};

/// A gun and its target. Positions are world units and angles are radians.
#[derive(Debug, Clone, Copy)]
pub struct AimRequest<'a> {
    pub(crate) weapon: Weapon,
    pub(crate) gun: Vec2,
    pub(crate) target: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) target_radius: f32,
    pub(crate) torus: Torus,
    pub(crate) path: Option<&'a Path>,
    pub(crate) gravity: &'a Gravity,
    pub(crate) passes: u8,
    pub(crate) error: f32,
    pub(crate) roll: f32,
    /// Where trial shots begin, if they are not to search the whole circle.
    pub(crate) near: Option<Vec2>,
    pub(crate) acceleration: Vec2,
    gun_velocity: Vec2,
    entity: Option<Entity>,
    pub(crate) mount: Option<&'a Mount>,
    /// How many seconds along the path the present is.
    pub(crate) delay: f32,
    /// Whether the missile keeps the velocity that it leaves with.
    is_steady: bool,
}

impl<'a> AimRequest<'a> {
    /// A gun at `gun`, and a point target at `target` moving at `velocity`, in open space.
    #[inline]
    pub fn new(weapon: Weapon, gun: Vec2, target: Vec2, velocity: Vec2) -> Self {
        Self {
            weapon,
            gun,
            target,
            velocity,
            target_radius: 0.0,
            torus: Torus::UNBOUNDED,
            path: None,
            gravity: Gravity::NONE,
            passes: 3,
            error: 0.0,
            roll: 0.0,
            near: None,
            acceleration: Vec2::ZERO,
            gun_velocity: Vec2::ZERO,
            entity: None,
            mount: None,
            delay: 0.0,
            is_steady: weapon.is_steady(),
        }
    }

    /// Puts the gun and the target in a wrapping arena.
    #[must_use]
    pub fn on(self, torus: Torus) -> Self {
        Self { torus, ..self }
    }

    /// Sets the target's radius.
    #[must_use]
    pub fn with_target_radius(self, target_radius: f32) -> Self {
        Self {
            target_radius,
            ..self
        }
    }

    /// Gives `deadeye` the target's real path, which should last as long as the missile. Without
    /// one it takes the target to fly straight.
    #[must_use]
    pub fn with_path(self, path: &'a Path) -> Self {
        Self {
            path: Some(path),
            ..self
        }
    }

    /// Gives `deadeye` the target's steady acceleration, for when it has no path. A target that falls
    /// has gravity's.
    #[must_use]
    pub fn with_target_acceleration(self, acceleration: Vec2) -> Self {
        Self {
            acceleration,
            ..self
        }
    }

    /// Sets the gun's velocity. If its weapon inherits that, the simple aimers work with the target's
    /// velocity relative to the gun.
    #[must_use]
    pub fn with_gun_velocity(self, gun_velocity: Vec2) -> Self {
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

    /// Tells `deadeye` which wells bend the missile's path, and block it. Uniform gravity is the
    /// [weapon's](Weapon::with_gravity).
    #[must_use]
    pub fn with_gravity(self, gravity: &'a Gravity) -> Self {
        Self { gravity, ..self }
    }

    /// Sets how many passes `iterative` makes.
    #[must_use]
    pub fn with_passes(self, passes: u8) -> Self {
        Self { passes, ..self }
    }

    /// Turns the shot this far anticlockwise on purpose. The solution's aim point is from before
    /// the error; its direction, miss distance and `expects_hit` are from after.
    #[must_use]
    pub fn with_error(self, error: f32) -> Self {
        Self { error, ..self }
    }

    /// Sets the direction that `random` fires in, as a share of a full turn from 0 to 1.
    #[must_use]
    pub fn with_roll(self, roll: f32) -> Self {
        Self { roll, ..self }
    }

    /// Makes `deadeye` look only near this direction when it is among wells, and not round the whole
    /// circle. Give it the last step's direction: where there is no hit, that costs about a tenth as much.
    #[must_use]
    pub fn searching_near(self, direction: Vec2) -> Self {
        let near = Some(direction);
        Self { near, ..self }
    }

    /// What the gun fires.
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
    pub fn gun(&self) -> Vec2 {
        self.gun
    }

    /// The gun's velocity.
    pub fn gun_velocity(&self) -> Vec2 {
        self.gun_velocity
    }

    /// The target's radius.
    pub fn target_radius(&self) -> f32 {
        self.target_radius
    }

    /// The arena that the gun and the target are in.
    pub fn torus(&self) -> Torus {
        self.torus
    }

    /// The wells that bend and block the shot.
    pub fn gravity(&self) -> &'a Gravity {
        self.gravity
    }

    /// A random number from 0 to 1, for an aimer that needs one.
    pub fn roll(&self) -> f32 {
        self.roll
    }

    /// Aims by a function of your own. On a turret it is asked about several later moments too.
    #[inline]
    pub fn aim_with(&self, aim: impl Fn(&AimRequest) -> FiringSolution) -> FiringSolution {
        match self.mount {
            Some(mount) => self.aim_on(mount, &aim),
            None => aim(self),
        }
    }

    fn aim_on(&self, mount: &Mount, aim: &dyn Fn(&AimRequest) -> FiringSolution) -> FiringSolution {
        let aimer = Cell::new(Aimer::Random);
        let shots = Shots {
            aim: |wait| {
                let solution = aim(&self.later(wait));
                aimer.set(solution.aimer);
                solution.into()
            },
            along: |wait, shot: FiringSolution3d, line: Vec3| {
                let meets = (shot.aim_point.truncate(), shot.time);
                let line = line.truncate().normalize_or(Vec2::X);
                self.later(wait).shot_along(aimer.get(), line, meets).into()
            },
            reach: self.reach(),
            // Among wells, each try flies trial shots.
            tries: if self.gravity.wells().is_empty() {
                64
            } else {
                6
            },
        };
        let solution = mount.come_round(Axes::FLAT, shots).made_finite();
        FiringSolution::flattened(aimer.get(), solution)
    }

    /// The request as it will be in `seconds`.
    pub(crate) fn later(&self, seconds: f32) -> Self {
        let (target, velocity) = if seconds > 0.0 {
            self.target_at(seconds)
        } else {
            (self.target, self.velocity)
        };
        Self {
            gun: self.gun + self.gun_velocity * seconds,
            target,
            velocity,
            delay: self.delay + seconds,
            mount: None,
            ..*self
        }
    }

    /// Replaces the target with one that is on this path.
    pub(crate) fn following(self, path: &'a Path) -> Self {
        let (target, velocity) = path.at(0.0);
        Self {
            target,
            velocity,
            ..self.with_path(path)
        }
    }

    /// Replaces the target with one that flies straight.
    #[inline]
    pub(crate) fn set_straight_target(&mut self, motion: &Estimate) {
        (self.target, self.velocity) = (motion.position().xy(), motion.velocity().xy());
        (self.acceleration, self.path) = (Vec2::ZERO, None);
    }

    /// Whether the missile's reach is a ring round a fixed gun, and the target's path is given or straight.
    #[inline]
    pub(crate) fn is_simple(&self) -> bool {
        let is_described = self.path.is_some() || self.acceleration == Vec2::ZERO;
        self.is_steady && is_described && self.drift() == Vec2::ZERO
    }

    /// Whether the missile keeps the velocity that it leaves with.
    #[inline]
    pub(crate) fn flies_straight(&self) -> bool {
        self.is_steady
    }

    /// The velocity that the missile inherits. The simple aimers work in a frame that moves with it.
    #[inline]
    pub(crate) fn drift(&self) -> Vec2 {
        self.weapon.inherited(self.gun_velocity)
    }

    /// The target's velocity in that frame.
    #[inline]
    pub(crate) fn relative_velocity(&self) -> Vec2 {
        self.velocity - self.drift()
    }

    /// The missile's velocity as it leaves along `direction`; none of its own if it is a beam.
    #[inline]
    pub(crate) fn launch_velocity(&self, direction: Vec2) -> Vec2 {
        direction * self.weapon.launch_speed() + self.drift()
    }

    /// The image of `point` that is closest to the gun.
    #[inline]
    pub(crate) fn near(&self, point: Vec2) -> Vec2 {
        self.torus.nearest_image(self.gun, point)
    }

    /// The missile's flight time to `point`.
    #[inline]
    pub(crate) fn time_to(&self, point: Vec2) -> f32 {
        if !self.is_steady && !self.is_beam() {
            return self.straight_encounter(point, Vec2::ZERO).meet().time;
        }
        (point.distance(self.gun) - self.weapon.muzzle).max(0.0) * self.weapon.speed.recip()
    }

    /// The line of fire to `point`; to the target itself where that point gives no direction.
    #[inline]
    pub(crate) fn direction_to(&self, point: Vec2) -> Vec2 {
        let unit = |offset: Vec2| unit(offset.extend(0.0)).map(Vec3::truncate);
        let line = if self.is_steady || self.is_beam() {
            point - self.gun
        } else {
            self.straight_encounter(point, Vec2::ZERO)
                .meet()
                .offset
                .truncate()
        };
        unit(line)
            .or_else(|| unit(self.torus.delta(self.gun, self.target)))
            .unwrap_or(Vec2::X)
    }

    /// `direction`, with the deliberate error.
    #[inline]
    pub(crate) fn as_fired(&self, direction: Vec2) -> Vec2 {
        if self.error == 0.0 {
            return direction;
        }
        Vec2::from_angle(self.error).rotate(direction)
    }

    /// The size of the problem: the distance to the target, or the muzzle's or the two radii if
    /// those are larger.
    #[inline]
    pub(crate) fn size(&self) -> f32 {
        let distance = self.torus.distance(self.gun, self.target);
        distance.max(self.weapon.muzzle).max(self.reach())
    }

    /// Whether the shot arrives too soon for anything to move.
    #[inline]
    pub(crate) fn is_beam(&self) -> bool {
        self.weapon.is_beam(|| self.size())
    }

    /// A miss by no more than this is a hit.
    #[inline]
    pub(crate) fn reach(&self) -> f32 {
        self.weapon.radius + self.target_radius
    }

    /// The target's position and velocity in `time` seconds, on its path if there is one.
    #[inline]
    pub fn target_at(&self, time: f32) -> (Vec2, Vec2) {
        match self.path {
            Some(path) => path.at(self.delay + time),
            None => {
                let gain = self.acceleration * time;
                (
                    self.target + (self.velocity + gain / 2.0) * time,
                    self.velocity + gain,
                )
            }
        }
    }

    /// How long both the missile and the target last.
    #[inline]
    pub(crate) fn horizon(&self) -> f32 {
        let crash = self.path.filter(|path| path.crashes());
        let end = crash.map_or(Path::HORIZON, |path| path.seconds() - self.delay);
        self.weapon.life.min(end).max(0.0)
    }
}
