//! One step of guidance: a request goes in and a limited turn comes out.

use bevy::math::Vec3;
use deflection_snapshot::Save;

use crate::{Law, Request, classic::Encounter, finite, predictive::PredictiveLaw};

/// What a torpedo has seen of its target, and what it plans. Keep one for each torpedo, and start
/// a new one when the target changes.
#[derive(Debug, Default, Clone, Save)]
pub struct Memory {
    target_velocity: Option<Vec3>,
    is_turning_round: bool,
    predictive: PredictiveLaw,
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

impl Law {
    /// The turn that this law asks for now. Call it once a step, with the same `memory`.
    pub fn steer(self, request: &Request, memory: &mut Memory) -> Advice {
        let velocity = request.target_velocity;
        let before = memory.target_velocity.replace(velocity);
        let acceleration = before.map(|before| finite::vector((velocity - before) / request.dt));
        let mut classic = |law: &dyn Fn(&Encounter) -> Advice| {
            let encounter = Encounter::new(request);
            encounter.unless_stuck(law(&encounter), &mut memory.is_turning_round)
        };
        let advice = match self {
            Self::Naive => classic(&|it| it.naive()),
            Self::Leading => classic(&|it| it.leading()),
            Self::Intercept => classic(&|it| it.intercept(acceleration.unwrap_or_default())),
            Self::Pn2d => classic(&|it| it.pn2d()),
            Self::Pn3d => classic(&|it| it.pn3d()),
            Self::Pn3dImproved => classic(&|it| it.pn3d_improved()),
            Self::Predictive => memory.predictive.steer(request, acceleration),
        };
        Advice {
            turn: request.dynamics.limited(advice.turn),
            image: finite::vector(advice.image),
            aim: finite::vector(advice.aim),
            miss: finite::vector(advice.miss),
            time_to_go: finite::size(advice.time_to_go),
        }
    }
}
