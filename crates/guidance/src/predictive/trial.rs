//! Flies a plan ahead against the forecast, and gives the result a cost in seconds.

use bevy::math::Vec3;

use super::{
    controller::{AttackPlan, Controller, TorpedoState, decay_distance},
    forecast::{Pose, STEPS},
};
use crate::Request;

/// A pass this share of the reach from the hull's axis is counted as a direct hit. The rest of the
/// reach is kept for what the forecast gets wrong.
const DIRECT_HIT: f32 = 0.1;
/// For the same reason, only this share of the hull's length counts.
const SAFE_LENGTH: f32 = 0.8;
/// Each unit of miss beyond that costs as much as this many units of travel.
const MISS_COST: f32 = 60.0;
/// The weight of the wait for a second hit, against the wait for the first.
const SECOND_HIT: f32 = 0.5;
/// A second hit further off than this many recoveries counts as none.
const LONGEST_WAIT: f32 = 5.0;

/// The best pass of a trial course.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pass {
    /// Its time, plus the penalties for missing and for a slow second hit.
    pub cost: f32,
    /// Seconds from the forecast.
    pub time: f32,
}

/// The torpedo at the start of a step.
#[derive(Clone, Copy)]
struct TrialStart {
    state: TorpedoState,
    step: usize,
}

/// The best pass that `plan` makes, if it costs less than `bound`.
pub(super) fn fly(
    controller: &Controller,
    request: &Request,
    plan: AttackPlan,
    bound: f32,
) -> Option<Pass> {
    let state = TorpedoState::of(request);
    let (mut pass, mut after) = attack(
        controller,
        request,
        plan,
        TrialStart { state, step: 0 },
        bound,
    )?;
    if let Some(recovery) = request.recovery {
        let stall = pass.time + recovery;
        let again = AttackPlan {
            opening: 0.0,
            station: 0.0,
            meeting: stall,
            ..plan
        };
        after.state.velocity = Vec3::ZERO;
        // Waiting any longer than this would put the plan over the bound.
        let affordable = (bound - pass.cost) / SECOND_HIT + 0.01;
        let longest = affordable.min(LONGEST_WAIT * recovery);
        let second = attack(
            &Controller {
                stall,
                ..*controller
            },
            request,
            again,
            after,
            stall + longest,
        );
        pass.cost += SECOND_HIT * second.map_or(longest, |(second, _)| second.cost - stall);
    }
    (pass.cost < bound).then_some(pass)
}

/// The best pass under `bound` from `start` on, and the torpedo as it is there.
fn attack(
    controller: &Controller,
    request: &Request,
    mut plan: AttackPlan,
    start: TrialStart,
    mut bound: f32,
) -> Option<(Pass, TrialStart)> {
    let (dynamics, forecast, dt) = (
        controller.dynamics,
        controller.forecast,
        controller.forecast.step,
    );
    let speed = dynamics.speed.max(1e-6);
    let closing = speed.max(request.velocity.length()) + forecast.top_speed;
    let (velocity_lag, spin_lag) = (
        Lag::new(dynamics.velocity_lag, dt),
        Lag::new(dynamics.spin_lag, dt),
    );
    let mut state = start.state;
    let mut gap = gap_to(forecast.poses[start.step], plan.image - state.position);
    let mut best = None;
    for step in start.step + 1..=STEPS {
        let now = (step - 1) as f32 * dt;
        // Most trials end here, when even a straight run could not beat the best so far.
        if now + (gap.length() - request.reach).max(0.0) / closing >= bound {
            break;
        }
        let turn = controller.turn(&mut plan, &state, now, dt);
        let before = state.heading;
        let swept = spin_lag.follow(&mut state.spin, turn).cross(before);
        state.heading = (before + swept).normalize_or(before);
        let powered = ((now + dt - controller.stall) / dt).clamp(0.0, 1.0);
        let drive = before.midpoint(state.heading) * (speed * powered);
        let moved = velocity_lag.follow(&mut state.velocity, drive);
        state.position += moved;

        let next = gap_to(forecast.poses[step], plan.image - state.position);
        if powered > 0.0 {
            let change = next - gap;
            let closest = -gap.dot(change) / change.length_squared().max(1e-12);
            let share = closest.max(1.0 - powered).min(1.0);
            let miss = (gap + change * share).length();
            let time = now + share * dt;
            let cost = time + (miss - request.reach * DIRECT_HIT).max(0.0) * MISS_COST / speed;
            if cost < bound && miss.is_finite() {
                let position = state.position - moved * (1.0 - share);
                let state = TorpedoState { position, ..state };
                (best, bound) = (
                    Some((Pass { cost, time }, TrialStart { state, step })),
                    cost,
                );
            }
        }
        gap = next;
    }
    best
}

/// From the torpedo to the nearest point of the hull's axis. `origin` is the offset to where the
/// forecast starts.
#[inline]
fn gap_to(pose: Pose, origin: Vec3) -> Vec3 {
    let centre = origin + pose.centre;
    let station = -centre.dot(pose.bow) / pose.bow.length_squared().max(1e-12);
    centre + pose.bow * station.clamp(-SAFE_LENGTH, SAFE_LENGTH)
}

/// One step of a quantity that trails its goal, solved in closed form so that steps can be long.
struct Lag {
    dt: f32,
    /// The share of the difference that is left after the step.
    left: f32,
    /// The integral of that share over the step.
    carried: f32,
}

impl Lag {
    fn new(lag: f32, dt: f32) -> Self {
        let carried = decay_distance(dt, lag);
        let left = if lag > 0.0 { 1.0 - carried / lag } else { 0.0 };
        Self { dt, left, carried }
    }

    /// Moves `value` on, and returns its integral over the step.
    #[inline]
    fn follow(&self, value: &mut Vec3, goal: Vec3) -> Vec3 {
        let difference = *value - goal;
        *value = goal + difference * self.left;
        goal * self.dt + difference * self.carried
    }
}
