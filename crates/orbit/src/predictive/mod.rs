//! The `predictive` planner: a search over burns, each tried against the next few seconds.
//!
//! A candidate is one turn, one burn and then a coast, so the burn that is chosen is safe even if
//! no other follows it. Braking and going round a planet come from deciding again.

mod objective;
mod traffic;
mod trial;

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{Decision, Goal, PlanRequest};
pub(crate) use traffic::MAX_OBSTACLES;
use trial::{Outcome, Trials};

/// The steps into which the time ahead is divided.
const STEPS: usize = 20;

/// The first candidates: burns of these shares of the horizon, each in several directions.
const FAN: [f32; 4] = [0.04, 0.11, 0.25, 0.55];

/// No burn takes more than this share of the horizon.
const LONGEST_BURN: f32 = 0.8;

/// A coast that costs less than this is accepted with no search.
const GOOD_ENOUGH: f32 = 0.005;

/// A burn that lowers the cost of traffic by this much is giving way.
const GIVING_WAY: f32 = 0.3;

pub(crate) fn plan(request: &PlanRequest) -> Decision {
    let striking = request.goal == Goal::Strike;
    if striking && request.target.is_none() {
        return Decision::default();
    }
    let (trials, coast) = Trials::new(request);
    let Some(coast) = trials.judge(&coast, f32::INFINITY) else {
        return Decision::default();
    };
    if coast.cost < GOOD_ENOUGH {
        return Decision::default();
    }

    let mut search = Search {
        trials: &trials,
        decision: Decision::default(),
        outcome: coast,
    };
    if request.previous.burn > 0.0 {
        search.consider([(request.previous.heading, request.previous.burn)]);
    }
    let [shortest, longer @ ..] = FAN;
    search.fan::<6>(request.flight.heading, shortest);
    for share in longer {
        search.fan::<8>(request.flight.heading, share);
    }
    let mut size = 0.4;
    for _ in 0..if striking { 6 } else { 2 } {
        search.refine(size);
        search.correct_miss();
        size *= 0.45;
    }

    let Search { mut decision, .. } = search;
    decision.giving_way = coast.traffic - search.outcome.traffic > GIVING_WAY;
    decision
}

/// The best burn so far.
struct Search<'a> {
    trials: &'a Trials<'a>,
    decision: Decision,
    outcome: Outcome,
}

impl Search<'_> {
    /// Tries each heading for its seconds.
    fn consider<const BURNS: usize>(&mut self, burns: [(f32, f32); BURNS]) {
        let longest = LONGEST_BURN * self.trials.horizon;
        let decisions = burns
            .map(|(heading, seconds)| Decision::new(heading.rem_euclid(TAU), seconds.min(longest)));
        for trial in &self.trials.fly(decisions) {
            if let Some(outcome) = self.trials.judge(trial, self.outcome.cost) {
                (self.decision, self.outcome) = (trial.decision, outcome);
            }
        }
    }

    /// Tries burns all round, starting from the nose, since that one needs no turn.
    fn fan<const DIRECTIONS: usize>(&mut self, nose: f32, share: f32) {
        let seconds = share * self.trials.horizon;
        let burn = |index| (nose + TAU * index as f32 / DIRECTIONS as f32, seconds);
        self.consider::<DIRECTIONS>(std::array::from_fn(burn));
    }

    /// Tries turning the burn by `size` radians, and changing its length by that share.
    fn refine(&mut self, size: f32) {
        for (turn, stretch) in [(size, 0.0), (-size, 0.0), (0.0, size), (0.0, -size)] {
            let Decision { heading, burn, .. } = self.decision;
            if burn > 0.0 {
                self.consider([(heading + turn, burn * (1.0 + stretch))]);
            }
        }
    }

    /// Tries adding the burn that would cancel a strike's miss if gravity were uniform.
    fn correct_miss(&mut self) {
        let Some(correction) = self.outcome.correction else {
            return;
        };
        let burn = Vec2::from_angle(self.decision.heading) * self.decision.burn;
        let corrected = [0.5, 1.0, 2.0].map(|gain| burn + correction * gain);
        self.consider(corrected.map(|burn| (burn.to_angle(), burn.length())));
    }
}
