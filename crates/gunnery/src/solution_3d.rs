//! A 3D aimer's output.

use bevy::prelude::*;
use deflection_snapshot::Save;

/// Where and when to shoot in 3D, and the result that is expected. Every field is finite, whatever the
/// request held.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct FiringSolution3d {
    /// The line of fire in world space, of length 1.
    pub direction: Vec3,
    /// Where to spawn the missile.
    pub muzzle: Vec3,
    /// The velocity to spawn it with, which includes any that it inherits.
    pub velocity: Vec3,
    /// Where the missile is to meet the target.
    pub aim_point: Vec3,
    /// The missile's flight time, in seconds.
    pub time: f32,
    /// The seconds until the shot should leave. It is zero unless the gun has a [`Mount`](crate::Mount).
    pub wait: f32,
    /// How close the centres of missile and target come; `f32::MAX` when there is no target. In a plugin it is that of the
    /// shot which the gun meant to fire, before any deliberate error.
    pub miss_distance: f32,
    /// Whether the shot, fired after the wait, hits before it expires if the target carries on as it is.
    pub expects_hit: bool,
    /// Whether a plugin has chosen to fire it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) decision: Option<bool>,
}

impl Default for FiringSolution3d {
    fn default() -> Self {
        Self {
            direction: Vec3::NEG_Z,
            muzzle: Vec3::ZERO,
            velocity: Vec3::ZERO,
            aim_point: Vec3::ZERO,
            time: 0.0,
            wait: 0.0,
            miss_distance: f32::MAX,
            expects_hit: false,
            decision: None,
        }
    }
}

impl FiringSolution3d {
    /// Whether to fire now, by the gun's [`FirePolicy`](crate::FirePolicy). Without one, that is when it expects a hit.
    /// A deliberate error does not change the answer, so a worse gun fires as often and hits less.
    pub fn should_fire(&self) -> bool {
        self.decision.unwrap_or(self.expects_hit) && self.wait == 0.0
    }

    /// Replaces whatever overflowed, or came from a request that was not finite.
    #[inline]
    pub(crate) fn made_finite(self) -> Self {
        let vectors = self.direction + self.muzzle + self.velocity + self.aim_point;
        if (vectors.element_sum() + self.time + self.wait + self.miss_distance).is_finite() {
            return self;
        }
        self.mended()
    }

    #[cold]
    fn mended(self) -> Self {
        let finite = |x: f32| {
            if x.is_nan() {
                f32::MAX
            } else {
                x.clamp(f32::MIN, f32::MAX)
            }
        };
        Self {
            direction: self.direction.normalize_or(Vec3::X),
            muzzle: self.muzzle.map(finite),
            velocity: self.velocity.map(finite),
            aim_point: self.aim_point.map(finite),
            time: finite(self.time),
            wait: finite(self.wait),
            miss_distance: finite(self.miss_distance),
            expects_hit: self.expects_hit && self.miss_distance.is_finite(),
            decision: None,
        }
    }
}
