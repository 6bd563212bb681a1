//! The `predictive` planner: a search over burns, each tried against the next few seconds.
//!
//! A candidate is one turn, one burn and then a coast, so the burn that is chosen is safe even if
//! no other follows it. Braking and going round a planet come from deciding again.

mod course;
mod flying;
mod objective;
mod traffic;
mod trial;

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use crate::{Decision, Goal, PlanRequest};
pub(crate) use course::{Course, Courses};
use flying::Flights;
pub(crate) use traffic::MAX_OBSTACLES;
use trial::{Costs, Outcome, Trials};

/// The steps into which the time ahead is divided.
const STEPS: usize = 20;

/// The first candidates: burns of these shares of the horizon, each in so many directions.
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
    let Some((trials, coast)) = Trials::new(request) else {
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
    let previous = Some((request.previous.heading, request.previous.burn));
    // Each fan starts from the nose, since that burn needs no turn.
    let fans = FAN.into_iter().flat_map(|(share, directions)| {
        let heading = move |index| TAU * f32::from(index) / f32::from(directions);
        let (nose, seconds) = (request.flight.heading, share * trials.horizon);
        (0..directions).map(move |index| (nose + heading(index), seconds))
    });
    search.consider::<8>((previous.into_iter().filter(|(_, seconds)| *seconds > 0.0)).chain(fans));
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

/// The seconds that are looked ahead. They are counted in manoeuvres: turning round, and then moving
/// six radii.
fn horizon(request: &PlanRequest) -> f32 {
    let engine = request.flight.engine;
    let about = PI / engine.turn_rate.max(0.1);
    let sidestep = (12.0 * request.radius / engine.thrust).max(0.0).sqrt();
    let striking = request.goal == Goal::Strike;
    let manoeuvres = if striking { 2.6 } else { 2.0 };
    (manoeuvres * (about + sidestep)).clamp(2.0, 6.0)
}

/// The best burn so far.
struct Search<'a> {
    trials: &'a Trials<'a>,
    decision: Decision,
    outcome: Outcome,
}

impl Search<'_> {
    fn candidate(&self, heading: f32, seconds: f32) -> Decision {
        let longest = LONGEST_BURN * self.trials.horizon;
        Decision::new(heading.rem_euclid(TAU), seconds.min(longest))
    }

    /// Takes one of four flights if it is the best so far, and says whether it was.
    fn take(&mut self, four: &Flights, costs: &Costs, one: usize) -> bool {
        let outcome = self.trials.judge(four, costs, one, self.outcome.cost);
        if let Some(outcome) = outcome {
            (self.decision, self.outcome) = (four.decisions[one], outcome);
        }
        outcome.is_some()
    }

    /// Tries each heading for its seconds. There must be no more than so many fours of them.
    fn consider<const FOURS: usize>(&mut self, burns: impl IntoIterator<Item = (f32, f32)>) {
        let (mut decisions, mut count) = ([[Decision::default(); 4]; FOURS], 0);
        burns.into_iter().for_each(|(heading, seconds)| {
            decisions[count / 4][count % 4] = self.candidate(heading, seconds);
            count += 1;
        });
        for (four, first) in (self.trials.fly(decisions).iter_mut()).zip((0..count).step_by(4)) {
            let costs = self.trials.costs(four, self.outcome.cost);
            for one in 0..(count - first).min(4) {
                self.take(four, &costs, one);
            }
        }
    }

    /// Tries turning the burn by `size` radians, and changing its length by that share.
    fn refine(&mut self, size: f32) {
        let changes = [(size, 0.0), (-size, 0.0), (0.0, size), (0.0, -size)];
        let mut next = 0;
        while next < changes.len() && self.decision.burn > 0.0 {
            let Decision { heading, burn, .. } = self.decision;
            let changed = |(turn, stretch): (f32, f32)| {
                self.candidate(heading + turn, burn * (1.0 + stretch))
            };
            let [four] = &mut self.trials.fly([changes.map(changed)]);
            let costs = self.trials.costs(four, self.outcome.cost);
            // The changes that come after a better burn are made to that burn.
            let better = (next..changes.len()).find(|&one| self.take(four, &costs, one));
            next = better.map_or(changes.len(), |one| one + 1);
        }
    }

    /// Tries adding the burn that would cancel a strike's miss if gravity were uniform.
    fn correct_miss(&mut self) {
        let Some(correction) = self.outcome.correction else {
            return;
        };
        let burn = Vec2::from_angle(self.decision.heading) * self.decision.burn;
        let corrected = [0.5, 1.0, 2.0].map(|gain| burn + correction * gain);
        self.consider::<1>(corrected.map(|burn| (burn.to_angle(), burn.length())));
    }
}
