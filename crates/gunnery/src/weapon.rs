//! What a gun fires.

use bevy::prelude::*;
use deflection_motion::{Path, Vector};
use deflection_snapshot::Save;

/// What a gun fires, in 2D or 3D. As it comes, its missiles fly straight at one speed, and do not
/// inherit the gun's velocity.
///
/// In flight, dv/dt = `gravity` + `thrust` × the line of fire − `drag` × v − `air_drag` × |u| u, where u is v − `wind`.
#[derive(Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect))]
pub struct Weapon {
    /// The missile's speed as it leaves, in world units a second. An infinite one makes a beam, which
    /// hits at once.
    #[cfg_attr(feature = "serde", serde(with = "deflection_motion::unlimited"))]
    #[cfg_attr(
        feature = "serde",
        serde(default = "deflection_motion::unlimited::value")
    )]
    pub speed: f32,
    /// How many seconds the missile lasts. In 2D, aimers look no further ahead than [`Path::HORIZON`].
    pub life: f32,
    /// How far from the gun the missile starts, along the line of fire.
    #[cfg_attr(feature = "serde", serde(default))]
    pub muzzle: f32,
    /// The missile's radius.
    #[cfg_attr(feature = "serde", serde(default))]
    pub radius: f32,
    /// Whether the gun's velocity is added to the missile's.
    #[cfg_attr(feature = "serde", serde(default))]
    pub inherits_velocity: bool,
    /// The uniform gravity that the missile falls under.
    #[cfg_attr(feature = "serde", serde(default))]
    pub gravity: Vec3,
    /// Which of the two shots to take, where gravity gives a choice.
    #[cfg_attr(feature = "serde", serde(default))]
    pub trajectory: Trajectory,
    /// A rocket's acceleration along the line of fire.
    #[cfg_attr(feature = "serde", serde(default))]
    pub thrust: f32,
    /// For how many seconds the thrust lasts; `None` for the missile's whole life.
    pub burn: Option<f32>,
    /// Friction, the same as the linear damping of Rapier and Avian.
    #[cfg_attr(feature = "serde", serde(default))]
    pub drag: f32,
    /// The air's drag, which grows with the square of the speed through it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub air_drag: f32,
    /// The air's velocity. It acts only through `air_drag`.
    #[cfg_attr(feature = "serde", serde(default))]
    pub wind: Vec3,
    /// How far a beam reaches from the muzzle; `None` for no limit.
    pub beam_length: Option<f32>,
    /// The seconds in a step of whatever moves the missile; see [`with_step`](Self::with_step).
    pub step: Option<f32>,
}

/// Which way a shot goes to its target under gravity.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Save)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[cfg_attr(feature = "reflect", derive(bevy::reflect::Reflect))]
pub enum Trajectory {
    /// The flat shot, which arrives first.
    #[default]
    Low,
    /// The lob, which arrives last. If that would outlast the missile, no hit is expected.
    High,
}

impl Weapon {
    /// A point missile that starts at the gun itself.
    pub const fn new(speed: f32, life: f32) -> Self {
        Self {
            speed,
            life,
            muzzle: 0.0,
            radius: 0.0,
            inherits_velocity: false,
            gravity: Vec3::ZERO,
            trajectory: Trajectory::Low,
            thrust: 0.0,
            burn: None,
            drag: 0.0,
            air_drag: 0.0,
            wind: Vec3::ZERO,
            beam_length: None,
            step: None,
        }
    }

    /// A beam, which at once hits what is within `length` of the muzzle.
    pub const fn beam(length: f32) -> Self {
        Self {
            beam_length: Some(length),
            ..Self::new(f32::INFINITY, 1.0)
        }
    }

    /// Sets how far from the gun's centre a shot starts.
    #[must_use]
    pub const fn with_muzzle(self, muzzle: f32) -> Self {
        Self { muzzle, ..self }
    }

    /// Sets the missile's radius.
    #[must_use]
    pub const fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Adds the gun's velocity to the missile's.
    #[must_use]
    pub const fn inheriting_velocity(self) -> Self {
        Self {
            inherits_velocity: true,
            ..self
        }
    }

    /// Makes the missile fall with this acceleration.
    #[must_use]
    pub fn with_gravity(self, gravity: impl Vector) -> Self {
        let gravity = gravity.to_3d();
        Self { gravity, ..self }
    }

    /// Chooses the flat shot or the lob.
    #[must_use]
    pub const fn with_trajectory(self, trajectory: Trajectory) -> Self {
        Self { trajectory, ..self }
    }

    /// Makes it a rocket, which gains speed along the line of fire for the first `seconds`.
    #[must_use]
    pub const fn with_thrust(self, thrust: f32, seconds: f32) -> Self {
        let burn = if seconds.is_finite() {
            Some(seconds)
        } else {
            None
        };
        Self {
            thrust,
            burn,
            ..self
        }
    }

    /// Sets the friction on a shot, which is the linear damping of Rapier and Avian.
    #[must_use]
    pub const fn with_drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Gives a shell the air's drag: it slows by this times the square of its speed through the air. For one that
    /// falls no faster than a speed s, that is gravity over s². Aiming it takes some microseconds.
    #[must_use]
    pub const fn with_air_drag(self, air_drag: f32) -> Self {
        Self { air_drag, ..self }
    }

    /// Sets the velocity of the air, for a shell that has [its drag](Self::with_air_drag).
    #[must_use]
    pub fn with_wind(self, wind: impl Vector) -> Self {
        let wind = wind.to_3d();
        Self { wind, ..self }
    }

    /// Says that the missile is moved in steps of this many seconds: `velocity += acceleration * step`, and then
    /// `position += velocity * step`. That makes it fall a little further than the formula says. For a physics engine, give
    /// the length of a substep, and for a flight that is worked out exactly, zero.
    ///
    /// Without this the plain functions take the flight to be exact. The plugins assume half their own
    /// step, and promise a hit only if there is room for that to be wrong.
    #[must_use]
    pub const fn with_step(self, seconds: f32) -> Self {
        Self {
            step: Some(seconds),
            ..self
        }
    }

    /// How far from the gun a shot expires, if it flies straight at its first speed.
    pub fn range(&self) -> f32 {
        let length = self.speed * self.life.min(Path::HORIZON);
        self.muzzle + self.beam_length.map_or(length, |beam| beam.min(length))
    }

    /// Whether the missile keeps the velocity that it leaves with.
    #[inline]
    pub(crate) fn is_steady(&self) -> bool {
        self.gravity == Vec3::ZERO && self.has_only_gravity()
    }

    #[inline]
    pub(crate) fn has_only_gravity(&self) -> bool {
        self.thrust == 0.0 && self.drag == 0.0 && self.air_drag == 0.0
    }

    /// Whether the shot arrives too soon for anything to move, in a problem of this size.
    #[inline]
    pub(crate) fn is_beam(&self, size: impl Fn() -> f32) -> bool {
        const INSTANT: f32 = 1e-7;
        self.speed > 10_000.0 && self.speed * INSTANT >= size()
    }

    /// The speed at which the missile leaves. A beam has none.
    #[inline]
    pub(crate) fn launch_speed(&self) -> f32 {
        if self.speed.is_finite() {
            self.speed
        } else {
            0.0
        }
    }

    /// How far a beam goes.
    pub(crate) fn length_as_beam(&self) -> f32 {
        let length = if self.life > 0.0 {
            self.speed * self.life
        } else {
            0.0
        };
        self.beam_length.map_or(length, |beam| beam.min(length))
    }

    /// What a missile has of the gun's velocity.
    #[inline]
    pub(crate) fn inherited<V: Default>(&self, gun_velocity: V) -> V {
        if self.inherits_velocity {
            gun_velocity
        } else {
            V::default()
        }
    }
}
