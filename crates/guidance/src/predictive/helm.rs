//! Flying a plan. Trial courses and the real torpedo share this, so a trial is what then happens.

use bevy::math::{Vec2, Vec3};

use super::forecast::Forecast;
use crate::{Dynamics, Request};

/// Head on, a whole step of the iteration for the time of meeting would overshoot for ever.
const RELAXATION: f32 = 0.9;
/// The time in which the helm tries to remove an error, as a share of the spin's own lag.
const RESPONSE: f32 = 0.4;

/// A way to attack: hold a compass course for a while, then make for a meeting with the target.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Plan {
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

/// The torpedo, placed from where it was when the forecast was made.
#[derive(Debug, Clone, Copy)]
pub(super) struct State {
    pub position: Vec3,
    pub velocity: Vec3,
    pub heading: Vec3,
    pub spin: Vec3,
}

impl State {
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

/// What stays the same along a course.
#[derive(Clone, Copy)]
pub(super) struct Helm<'a> {
    pub dynamics: Dynamics,
    pub forecast: &'a Forecast,
    /// When thrust returns, in seconds from the forecast.
    pub stall: f32,
}

impl Helm<'_> {
    /// Improves the plan's time of meeting by one iteration. Returns the displacement that thrust
    /// must supply by then, which is the way to point.
    #[inline]
    pub fn solve(&self, plan: &mut Plan, state: &State, now: f32) -> Vec3 {
        let Dynamics { speed, slide, .. } = self.dynamics;
        let meeting = plan.meeting.max(now);
        let coast = state.velocity * faded(meeting - now, slide);
        let needed = self.aim(plan, meeting) - state.position - coast;
        let powered = (meeting - now.max(self.stall)).max(0.0);
        let shortfall = needed.length() - speed * (powered - faded(powered, slide));
        let pace = speed.max(self.forecast.top_speed).max(1e-6);
        plan.meeting = (meeting + shortfall * RELAXATION / pace).min(self.forecast.horizon());
        needed
    }

    /// The point of the hull that the plan would strike at `time`.
    #[inline]
    pub fn aim(&self, plan: &Plan, time: f32) -> Vec3 {
        plan.image + self.forecast.point(time, plan.station)
    }

    /// The turn rate that the plan asks for, to be held for `dt`.
    #[inline]
    pub fn turn(&self, plan: &mut Plan, state: &State, now: f32, dt: f32) -> Vec3 {
        let wanted = self.solve(plan, state, now).normalize_or(state.heading);
        let opening = ((plan.opening - now) / dt).clamp(0.0, 1.0);
        if opening == 0.0 {
            return self.turn_to(wanted, state, dt);
        }
        // The opening sets only the compass course. The climb is still the one that meets.
        let held = (plan.course * wanted.truncate().length()).extend(wanted.z);
        let turn = self.turn_to(held, state, dt);
        match opening < 1.0 {
            true => self.turn_to(wanted, state, dt).lerp(turn, opening),
            false => turn,
        }
    }

    #[inline]
    fn turn_to(&self, wanted: Vec3, state: &State, dt: f32) -> Vec3 {
        let mut error = state.heading.cross(wanted);
        if state.heading.dot(wanted) < 0.0 {
            // Going about by the level keeps the depth, and settles a target that is dead astern.
            let level = state.heading.truncate().length_squared() / 2.0;
            error = (error + Vec3::Z * level.copysign(error.z)).normalize_or(Vec3::X);
        }
        // The spin that it already has will carry the nose this much further.
        let swing = self.dynamics.swing;
        let turn = (error - state.spin * swing) / dt.max(swing * RESPONSE);
        turn.clamp_length_max(self.dynamics.turn_rate())
    }
}

/// How far something that fades with time constant `lag` goes in `time`, for each unit of its
/// first speed: lag × (1 − e^(−time / lag)), with a cubic for the exponential.
#[inline]
pub(super) fn faded(time: f32, lag: f32) -> f32 {
    if lag == 0.0 {
        return 0.0;
    }
    let x = time / lag;
    lag - lag / (1.0 + x * (1.0 + x * (0.5 + x / 5.0)))
}
