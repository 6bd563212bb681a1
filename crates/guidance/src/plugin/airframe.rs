//! What a real missile can and cannot do.

use bevy::prelude::*;
use deflection_motion::Vector;
use deflection_snapshot::Save;

use crate::finite;

/// Beside a [`Guidance`](crate::Guidance) or a [`Guidance3d`](crate::Guidance3d), makes it a real missile. Each
/// limit is left out until you give it.
///
/// ```
/// use bevy::math::Vec3;
/// use deflection_guidance::{Airframe, Guidance3d, Law};
///
/// let missile = (
///     Guidance3d::new(Law::Pn3d, 50.0, 3.0), // it leaves the rail at 50 m/s
///     Airframe::default()
///         .with_seeker(40_f32.to_radians())
///         .with_g_limit(30.0, 9.81)
///         .with_motor(200.0, 3.0, 2e-4)
///         .with_gravity(Vec3::NEG_Y * 9.81),
/// );
/// ```
#[derive(Component, Debug, Default, Clone, Copy, PartialEq, Save)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default)
)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Airframe {
    cone: Option<f32>,
    most_acceleration: Option<f32>,
    /// The motor's thrust and the air's drag, and the seconds for which it will still burn.
    motor: Option<(f32, f32)>,
    burn: f32,
    gravity: Vec3,
}

impl Airframe {
    /// Lets it see its target only within this angle of its nose. At other times it is not `locked`, and flies on.
    #[must_use]
    pub fn with_seeker(self, radians: f32) -> Self {
        let cone = Some(radians);
        Self { cone, ..self }
    }

    /// Lets it pull no more than `g` times `one_g` in a turn, so the faster it goes the slower it turns.
    #[must_use]
    pub fn with_g_limit(mut self, g: f32, one_g: f32) -> Self {
        self.most_acceleration = Some(finite::size(g * one_g));
        self
    }

    /// Has it accelerate by `thrust` for this many seconds, and always slow by `drag` times the square of its speed.
    /// Its guidance's `speed` then changes as it flies.
    #[must_use]
    pub fn with_motor(mut self, thrust: f32, seconds: f32, drag: f32) -> Self {
        (self.motor, self.burn) = (Some((finite::size(thrust), finite::size(drag))), seconds);
        self
    }

    /// Has it fall with this acceleration. While it is locked it spends some of its turn on holding itself up.
    /// With a motor, it also slows as it climbs.
    #[must_use]
    pub fn with_gravity(self, gravity: impl Vector) -> Self {
        let gravity = finite::vector(gravity.to_3d());
        Self { gravity, ..self }
    }

    /// Whether the motor still burns.
    pub fn is_burning(&self) -> bool {
        self.burn > 0.0
    }

    pub(super) fn sees(&self, heading: Vec3, offset: Vec3) -> bool {
        (self.cone).is_none_or(|cone| {
            heading.dot(offset) >= ops::cos(cone.min(std::f32::consts::PI)) * offset.length()
        })
    }

    /// The fastest turn at a speed, in radians a second.
    pub(super) fn turn_rate(&self, speed: f32, most: f32) -> f32 {
        (self.most_acceleration).map_or(most, |acceleration| most.min(acceleration / speed))
    }

    /// Flies for a step in which the law asks for `turn`, if it is locked. It changes the speed, and returns the turn
    /// that the course makes.
    pub(super) fn fly(
        &mut self,
        heading: Vec3,
        turn: Option<Vec3>,
        speed: &mut f32,
        most: f32,
        dt: f32,
    ) -> Vec3 {
        let most = finite::size(self.turn_rate(*speed, most));
        // It can do no more than point straight down.
        let droop = heading.cross(self.gravity) / speed.max(self.gravity.length() * dt).max(1e-9);
        let steered = turn.map_or(Vec3::ZERO, |turn| (turn - droop).clamp_length_max(most));
        if let Some((thrust, drag)) = self.motor {
            let gain = thrust * self.burn.min(dt).max(0.0) + self.gravity.dot(heading) * dt;
            *speed = finite::size((*speed + gain) / (1.0 + drag * *speed * dt));
            self.burn -= dt;
        }
        finite::vector(steered + droop)
    }
}
