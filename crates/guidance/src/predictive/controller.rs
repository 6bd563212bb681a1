//! Steers by a plan. Trials and the real torpedo share this code, so a trial predicts the flight.

use bevy::math::{Vec2, Vec3};
use deflection_snapshot::Save;

use super::forecast::TargetForecast;
use crate::{Dynamics, Request};

/// Damps the iteration for the time of meeting, which would otherwise oscillate when head on.
const RELAXATION: f32 = 0.9;
/// The time in which the controller tries to remove an error, as a share of the spin's own lag.
const RESPONSE: f32 = 0.4;

/// A way to attack: hold a compass course for a while (the *opening*), then steer to intercept.
#[derive(Debug, Default, Clone, Copy, Save)]
pub(super) struct AttackPlan {
    /// The offset to the chosen image of the target when the forecast was made.
    pub image: Vec3,
    /// The unit course of the opening.
    pub course: Vec2,
    /// When the opening ends, in seconds from the forecast.
    pub opening: f32,
    /// Where on the hull to strike, from −1 at the stern to 1 at the bow.
    pub station: f32,
    /// The latest estimate of when they meet, in seconds from the forecast.
    pub meeting: f32,
}

/// The torpedo, with its position relative to where it was when the forecast was made.
#[derive(Debug, Clone, Copy)]
pub(super) struct TorpedoState {
    pub position: Vec3,
    pub velocity: Vec3,
    pub heading: Vec3,
    pub spin: Vec3,
}

impl TorpedoState {
    /// The torpedo as it is now, at the origin.
    pub fn of(request: &Request) -> Self {
        Self {
            position: Vec3::ZERO,
            velocity: request.velocity,
            heading: request.heading,
            spin: request.spin,
        }
    }
}

/// Turns a plan into steering. It holds what stays the same along a course.
#[derive(Clone, Copy)]
pub(super) struct Controller<'a> {
    pub dynamics: Dynamics,
    pub forecast: &'a TargetForecast,
    /// When thrust returns, in seconds from the forecast.
    pub stall: f32,
}

impl Controller<'_> {
    /// Improves the plan's time of meeting by one iteration. Returns the displacement that thrust
    /// must supply by then, which is the way to point.
    #[inline]
    pub fn solve(&self, plan: &mut AttackPlan, state: &TorpedoState, now: f32) -> Vec3 {
        let Dynamics {
            speed,
            velocity_lag,
            ..
        } = self.dynamics;
        let meeting = plan.meeting.max(now);
        let coast = state.velocity * decay_distance(meeting - now, velocity_lag);
        let needed = self.aim(plan, meeting) - state.position - coast;
        let powered = (meeting - now.max(self.stall)).max(0.0);
        let shortfall = needed.length() - speed * (powered - decay_distance(powered, velocity_lag));
        let pace = speed.max(self.forecast.top_speed).max(1e-6);
        plan.meeting = (meeting + shortfall * RELAXATION / pace).min(self.forecast.horizon());
        needed
    }

    /// The point of the hull that the plan would strike at `time`.
    #[inline]
    pub fn aim(&self, plan: &AttackPlan, time: f32) -> Vec3 {
        plan.image + self.forecast.point(time, plan.station)
    }

    /// The turn rate that the plan asks for, to be held for `dt`.
    #[inline]
    pub fn turn(&self, plan: &mut AttackPlan, state: &TorpedoState, now: f32, dt: f32) -> Vec3 {
        let wanted = self.solve(plan, state, now).normalize_or(state.heading);
        let opening = ((plan.opening - now) / dt).clamp(0.0, 1.0);
        if opening == 0.0 {
            return self.turn_to(wanted, state, dt);
        }
        // The opening sets only the compass course. The climb is still the one that meets.
        let held = (plan.course * wanted.truncate().length()).extend(wanted.z);
        let turn = self.turn_to(held, state, dt);
        if opening < 1.0 {
            self.turn_to(wanted, state, dt).lerp(turn, opening)
        } else {
            turn
        }
    }

    #[inline]
    fn turn_to(&self, wanted: Vec3, state: &TorpedoState, dt: f32) -> Vec3 {
        let mut error = state.heading.cross(wanted);
        if state.heading.dot(wanted) < 0.0 {
            // Turning round horizontally keeps the depth, and works for a target dead astern.
            let level = state.heading.truncate().length_squared() / 2.0;
            error = (error + Vec3::Z * level.copysign(error.z)).normalize_or(Vec3::X);
        }
        // The spin that it already has will carry the nose this much further.
        let spin_lag = self.dynamics.spin_lag;
        let turn = (error - state.spin * spin_lag) / dt.max(spin_lag * RESPONSE);
        turn.clamp_length_max(self.dynamics.turn_rate())
    }
}

/// How far something whose speed decays with time constant `lag` goes in `time`, for each
/// unit of its first speed: lag × (1 − e^(−time / lag)), with a cubic for the exponential.
#[inline]
pub(super) fn decay_distance(time: f32, lag: f32) -> f32 {
    if lag == 0.0 {
        return 0.0;
    }
    let x = time / lag;
    lag - lag / (1.0 + x * (1.0 + x * (0.5 + x / 5.0)))
}
