//! A 2D aimer's output.

use bevy::prelude::*;
use deflection_snapshot::Save;

use crate::{Aimer, FiringSolution3d};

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

    /// Makes a 2D solution from a 3D one that lies in the XY plane.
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
