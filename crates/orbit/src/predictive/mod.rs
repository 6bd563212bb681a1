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
use trial::{Outcome, Trials};

/// The steps into which the time ahead is divided.
const STEPS: usize = 20;

/// The first candidates: each burn, as a share of the horizon, in so many directions.
const FAN: [(f32, u8); 4] = [(0.04, 6), (0.11, 8), (0.25, 8), (0.55, 8)];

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
    let trials = Trials::new(request);
    let Some(coast) = trials.fly(Decision::default(), f32::INFINITY) else {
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
        search.consider(request.previous.heading, request.previous.burn);
    }
    for (share, directions) in FAN {
        // The fan starts from the nose, since that burn needs no turn.
        for index in 0..directions {
            let turn = TAU * f32::from(index) / f32::from(directions);
            search.consider(request.flight.heading + turn, share * trials.horizon);
        }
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
    fn consider(&mut self, heading: f32, seconds: f32) {
        let seconds = seconds.min(LONGEST_BURN * self.trials.horizon);
        let decision = Decision::new(heading.rem_euclid(TAU), seconds);
        if let Some(outcome) = self.trials.fly(decision, self.outcome.cost) {
            (self.decision, self.outcome) = (decision, outcome);
        }
    }

    /// Tries turning the burn by `size` radians, and changing its length by that share.
    fn refine(&mut self, size: f32) {
        for (turn, stretch) in [(size, 0.0), (-size, 0.0), (0.0, size), (0.0, -size)] {
            let Decision { heading, burn, .. } = self.decision;
            if burn > 0.0 {
                self.consider(heading + turn, burn * (1.0 + stretch));
            }
        }
    }

    /// Tries adding the burn that would cancel a strike's miss if gravity were uniform.
    fn correct_miss(&mut self) {
        let Some(correction) = self.outcome.correction else {
            return;
        };
        let burn = Vec2::from_angle(self.decision.heading) * self.decision.burn;
        for gain in [0.5, 1.0, 2.0] {
            let corrected = burn + correction * gain;
            self.consider(corrected.to_angle(), corrected.length());
        }
    }
}
