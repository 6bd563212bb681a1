//! One step of guidance: a request goes in and a limited turn comes out.

use bevy::math::Vec3;
use deflection_snapshot::Save;

use crate::{Request, classic::Encounter, finite, predictive::PredictiveLaw};

/// What a torpedo has seen of its target, and what it plans. Keep one for each torpedo, and start
/// a new one when the target changes.
#[derive(Debug, Default, Clone, Save)]
pub struct Memory {
    target_velocity: Option<Vec3>,
    pub(crate) is_turning_round: bool,
    pub(crate) predictive: PredictiveLaw,
}

/// A law's answer. Offsets are from the torpedo.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The turn to make about this axis, within the limit: radians a second for
    /// [`Dynamics::constant_speed`](crate::Dynamics::constant_speed), and a torque for
    /// [`Dynamics::inertial`](crate::Dynamics::inertial). In 2D it is all z, anticlockwise.
    pub turn: Vec3,
    /// The offset to the image of the target that is being chased.
    pub image: Vec3,
    /// The offset to the point that the law steers for, on the course of that image.
    pub aim: Vec3,
    /// The zero-effort miss: the offset to the target after `time_to_go` if the torpedo stopped
    /// turning now.
    pub miss: Vec3,
    /// The law's estimate of the seconds until the two meet.
    pub time_to_go: f32,
}

impl Request {
    /// Advice to point at an offset, as `naive` does at the target's. It is for a law of your own.
    pub fn steer_for(&self, offset: Vec3) -> Advice {
        Encounter::new(self).point_at(offset)
    }

    /// Advice to make this [turn](Advice::turn). It is for a law of your own.
    pub fn turn_by(&self, turn: Vec3) -> Advice {
        let encounter = Encounter::new(self);
        encounter.advice(turn, encounter.lead())
    }
}

impl Memory {
    /// Asks a law, with the target's acceleration filled in, and keeps its answer within the limits.
    #[inline]
    pub(crate) fn steer(
        &mut self,
        request: &Request,
        law: impl FnOnce(&Request, &mut Self) -> Advice,
    ) -> Advice {
        let velocity = request.target_velocity;
        let before = self.target_velocity.replace(velocity);
        let seen = before.map(|before| finite::vector((velocity - before) / request.dt));
        let request = Request {
            target_acceleration: request.target_acceleration.or(seen),
            ..*request
        };
        let advice = law(&request, self);
        Advice {
            turn: request.dynamics.limited(advice.turn),
            image: finite::vector(advice.image),
            aim: finite::vector(advice.aim),
            miss: finite::vector(advice.miss),
            time_to_go: finite::size(advice.time_to_go),
        }
    }
}
