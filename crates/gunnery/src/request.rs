//! An aimer's input.

use bevy::prelude::*;
use deflection_physics::{Gravity, Path, Torus};
use deflection_snapshot::Save;

/// What a gun fires. Its missiles do not inherit its velocity: for ones that do, aim with the
/// target's velocity relative to the gun.
#[derive(Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
pub struct Weapon {
    /// The missile's speed, in world units a second. An infinite one makes a beam, which hits at once.
    pub speed: f32,
    /// How many seconds the missile lasts. Aimers look no further ahead than [`Path::HORIZON`].
    pub life: f32,
    /// How far from the gun the missile starts, along the line of fire.
    pub muzzle: f32,
    /// The missile's radius.
    pub radius: f32,
}

impl Weapon {
    /// A point missile that starts at the gun itself.
    pub const fn new(speed: f32, life: f32) -> Self {
        Self {
            speed,
            life,
            muzzle: 0.0,
            radius: 0.0,
        }
    }

    /// Sets the muzzle offset.
    #[must_use]
    pub const fn with_muzzle(self, muzzle: f32) -> Self {
        Self { muzzle, ..self }
    }

    /// Sets the missile's radius.
    #[must_use]
    pub const fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// How far from the gun a straight shot expires.
    pub fn range(&self) -> f32 {
        self.muzzle + self.speed * self.life.min(Path::HORIZON)
    }
}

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
        }
    }

    /// Puts both in a wrapping arena.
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

    /// Tells `deadeye` what bends the missile's path, and whose surfaces block it.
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

    /// The image of `point` that is closest to the gun.
    #[inline]
    pub(crate) fn near(&self, point: Vec2) -> Vec2 {
        self.torus.nearest_image(self.gun, point)
    }

    /// The missile's flight time to `point`.
    #[inline]
    pub(crate) fn time_to(&self, point: Vec2) -> f32 {
        (point.distance(self.gun) - self.weapon.muzzle).max(0.0) * self.weapon.speed.recip()
    }

    /// The line of fire to `point`; to the target itself where that point gives no direction.
    #[inline]
    pub(crate) fn direction_to(&self, point: Vec2) -> Vec2 {
        // Where the square of a length underflows, too few digits are left to divide by.
        let unit = |offset: Vec2| {
            offset
                .length_squared()
                .is_normal()
                .then(|| offset.normalize())
        };
        unit(point - self.gun)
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

    /// Whether the sizes are those of a game in pixels, for which tolerances are fixed.
    #[inline]
    pub(crate) fn is_screen_sized(&self) -> bool {
        self.torus.is_screen_sized() && (0.01..=10_000.0).contains(&self.weapon.speed)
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
        const INSTANT: f32 = 1e-7;
        self.weapon.speed > 10_000.0 && self.weapon.speed * INSTANT >= self.size()
    }

    /// A miss by no more than this is a hit.
    #[inline]
    pub(crate) fn reach(&self) -> f32 {
        self.weapon.radius + self.target_radius
    }

    /// The target's position and velocity at `time`, on its path if there is one.
    #[inline]
    pub(crate) fn target_at(&self, time: f32) -> (Vec2, Vec2) {
        match self.path {
            Some(path) => path.at(time),
            None => (self.target + self.velocity * time, self.velocity),
        }
    }

    /// How long both the missile and the target last.
    #[inline]
    pub(crate) fn horizon(&self) -> f32 {
        let crash = self.path.filter(|path| path.crashes());
        let end = crash.map_or(Path::HORIZON, Path::seconds);
        self.weapon.life.min(end).max(0.0)
    }
}
