//! Flies candidate burns, four at a time.
//!
//! A flight takes twenty leapfrog steps where the simulation would take hundreds. That ranks burns
//! well enough, and the next decision corrects the error.

use std::array::from_fn;

use bevy::prelude::*;
use deflection_motion::{DT, lanes::Four};

use super::STEPS;
use crate::{Decision, PlanRequest};

/// Where four decisions take the craft, if no surface is in the way.
pub(super) struct Flights {
    pub decisions: [Decision; 4],
    /// When each burn ends.
    pub cutoffs: Vec4,
    pub places: [Four; STEPS + 1],
}

/// Four craft part of the way through their flights.
struct Craft {
    position: Four,
    /// With the next half step's pull already added.
    velocity: Four,
    thrust: Four,
    ignition: Vec4,
    cutoff: Vec4,
}

/// Flies these decisions in steps of `step` seconds. Each step waits for the square root and the
/// division of the one before it, and craft that take their steps side by side fill that time.
pub(super) fn fly<const FOURS: usize>(
    request: &PlanRequest,
    step: f32,
    decisions: [[Decision; 4]; FOURS],
) -> [Flights; FOURS] {
    let mut craft = decisions.map(|four| Craft::launch(request, step, four));
    let mut flights: [Flights; FOURS] = from_fn(|each| Flights {
        decisions: decisions[each],
        cutoffs: craft[each].cutoff,
        places: [craft[each].position; STEPS + 1],
    });
    for index in 0..STEPS {
        for (craft, flights) in craft.iter_mut().zip(&mut flights) {
            craft.advance(request, step, index);
            flights.places[index + 1] = craft.position;
        }
    }
    flights
}

/// The ticks from now to the start of a step.
#[inline]
pub(super) fn ticks_to(index: usize, step: f32) -> i32 {
    (index as f32 * step / DT + 0.5) as i32
}

impl Craft {
    fn launch(request: &PlanRequest, step: f32, decisions: [Decision; 4]) -> Self {
        let flight = &request.flight;
        let ignition = Vec4::from(decisions.map(|decision| {
            if decision.burn > 0.0 {
                decision.delay(flight.heading, flight.engine.turn_rate)
            } else {
                0.0
            }
        }));
        let position = Four::splat(flight.position);
        Self {
            position,
            // The simulation's velocity is half a tick behind its position.
            velocity: Four::splat(flight.velocity)
                + pull(request, position, 0) * (0.5 * (DT + step)),
            thrust: Four::from(decisions.map(|decision| Vec2::from_angle(decision.heading)))
                * flight.engine.thrust,
            ignition,
            cutoff: ignition + Vec4::from(decisions.map(|decision| decision.burn)),
        }
    }

    #[inline(always)]
    fn advance(&mut self, request: &PlanRequest, step: f32, index: usize) {
        let [start, end] = [index, index + 1].map(|index| Vec4::splat(index as f32 * step));
        let (on, off) = (self.ignition.max(start), self.cutoff.min(end));
        let gained = self.thrust * (off - on).max(Vec4::ZERO);
        self.position = self.position + (self.velocity * step + gained * (end - 0.5 * (on + off)));
        let pull = pull(request, self.position, ticks_to(index + 1, step));
        self.velocity = self.velocity + (gained + pull * step);
        let engine = &request.flight.engine;
        if engine.drag > 0.0 {
            self.velocity = self.velocity / (1.0 + engine.drag * step);
        }
        self.velocity = self.velocity.within_speed(engine.top_speed);
    }
}

#[inline(always)]
fn pull(request: &PlanRequest, position: Four, ticks: i32) -> Four {
    if request.flight.weightless {
        Four::splat(Vec2::ZERO)
    } else {
        position.pull_after(request.gravity, ticks)
    }
}
