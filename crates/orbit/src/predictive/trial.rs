//! Flies one candidate burn and computes its cost.
//!
//! A trial takes twenty leapfrog steps where the simulation would take hundreds. That ranks burns
//! well enough, and the next decision corrects the error. Costs are ratios, so they have no scale.

use std::f32::consts::PI;

use bevy::prelude::*;
use deflection_motion::DT;

use super::{
    STEPS,
    objective::{Objective, band_cost},
    traffic::Traffic,
};
use crate::{Decision, Goal, PlanRequest, sweep};

/// The cost of burning for the whole horizon.
const FUEL: f32 = 0.2;

/// The cost of a strike's taking the whole horizon.
const DELAY: f32 = 0.3;

/// The height that a craft tries to keep above a surface, in its own radii.
const ALTITUDE: f32 = 4.0;

/// The cost of grazing a surface in the first step, and the factor by which it shrinks each step.
const GRAZE: f32 = 60.0;
const GRAZE_FADE: f32 = 0.82;

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub cost: f32,
    /// The part of the cost that is for passing close to other bodies.
    pub traffic: f32,
    /// For a strike, the extra burn that would cancel the miss: a direction, and seconds as length.
    pub correction: Option<Vec2>,
}

/// Where a decision takes the craft, if no surface is in the way.
pub(super) struct Trial {
    pub decision: Decision,
    /// When its burn ends.
    cutoff: f32,
    places: [Vec2; STEPS + 1],
}

/// What the trials of one decision share.
pub(super) struct Trials<'a> {
    request: &'a PlanRequest<'a>,
    /// The seconds that are looked ahead.
    pub horizon: f32,
    step: f32,
    objective: Objective,
    traffic: Traffic,
}

/// A craft part of the way through a trial.
struct Craft {
    position: Vec2,
    /// With the next half step's pull already added.
    velocity: Vec2,
    thrust: Vec2,
    ignition: f32,
    cutoff: f32,
}

impl<'a> Trials<'a> {
    /// It comes with the trial of no burn at all.
    pub fn new(request: &'a PlanRequest<'a>) -> (Self, Trial) {
        // The horizon is counted in manoeuvres: turning round, and then moving six radii.
        let engine = request.flight.engine;
        let about = PI / engine.turn_rate.max(0.1);
        let sidestep = (12.0 * request.radius / engine.thrust).max(0.0).sqrt();
        let striking = request.goal == Goal::Strike;
        let manoeuvres = if striking { 2.6 } else { 2.0 };
        let horizon = (manoeuvres * (about + sidestep)).clamp(2.0, 6.0);
        let step = horizon / STEPS as f32;
        let mut trials = Self {
            request,
            horizon,
            step,
            objective: Objective::new(request, step),
            traffic: Traffic::default(),
        };
        let [coast] = trials.fly([Decision::default()]);
        if !striking {
            trials.traffic = Traffic::new(request, &coast.places, step);
        }
        (trials, coast)
    }

    /// Flies these decisions. Each step waits for the square root and the division of the one before
    /// it, and craft that take their steps side by side fill that time.
    pub fn fly<const CRAFT: usize>(&self, decisions: [Decision; CRAFT]) -> [Trial; CRAFT] {
        let mut craft = decisions.map(|decision| self.launch(decision));
        let mut trials: [Trial; CRAFT] = std::array::from_fn(|each| Trial {
            decision: decisions[each],
            cutoff: craft[each].cutoff,
            places: [craft[each].position; STEPS + 1],
        });
        for index in 0..STEPS {
            for (craft, trial) in craft.iter_mut().zip(&mut trials) {
                self.advance(craft, index);
                trial.places[index + 1] = craft.position;
            }
        }
        trials
    }

    /// The outcome of a trial, if it costs less than `limit`.
    pub fn judge(&self, trial: &Trial, limit: f32) -> Option<Outcome> {
        let (torus, decision, mut places) = (self.request.torus, trial.decision, trial.places);
        let mut cost = FUEL * decision.burn / self.horizon;
        let mut graze = GRAZE;
        let mut strike: Option<Outcome> = None;
        let mut crashed = false;
        for index in 0..STEPS {
            // A crashed craft stays put and adds cost in every step, so a later crash costs less.
            if crashed {
                places[index + 1] = places[index];
            }
            let (from, to) = (places[index], places[index + 1]);
            let depth = self.depth(from, to, index);
            crashed |= depth >= 1.0;
            cost += graze * if crashed { 2.0 } else { depth * depth * depth };
            graze *= GRAZE_FADE;
            match &self.objective {
                Objective::Nowhere => {}
                Objective::Band(centres, band) => {
                    let distance = torus.distance(to, centres[index + 1]);
                    cost += band_cost(band, distance) / STEPS as f32;
                }
                Objective::Hit(targets) => {
                    let offset = torus.delta(from, targets[index]);
                    let movement = targets[index + 1] - targets[index] - (to - from);
                    let (share, miss) = sweep::nearest(offset, movement);
                    // A pass that is already over is no strike, however close it was.
                    if share > 0.0 || index + 1 == STEPS {
                        let pass = self.pass(trial, (index as f32 + share) * self.step, miss, cost);
                        if pass.cost < strike.map_or(limit, |best| best.cost) {
                            strike = Some(pass);
                        }
                    }
                }
            }
            if cost >= limit {
                return strike;
            }
        }
        if let Objective::Hit(_) = self.objective {
            return strike;
        }
        let traffic = self.traffic.cost(&places, limit - cost);
        (cost + traffic < limit).then_some(Outcome {
            cost: cost + traffic,
            traffic,
            correction: None,
        })
    }

    /// A strike that passes `miss` from the target at `time`, having cost so much on the way.
    fn pass(&self, trial: &Trial, time: f32, miss: Vec2, cost: f32) -> Outcome {
        let thrust = self.request.flight.engine.thrust;
        let span = thrust * self.horizon * self.horizon / STEPS as f32;
        let excess = (miss.length() - 0.5 * self.request.radius).max(0.0);
        let lever = (time - trial.cutoff).max(0.5 * time).max(DT);
        Outcome {
            // The root makes the last few units of a miss count the most.
            cost: cost + (excess / span).sqrt() + DELAY * time / self.horizon,
            traffic: 0.0,
            correction: Some(miss / (lever * thrust)),
        }
    }

    fn launch(&self, decision: Decision) -> Craft {
        let flight = &self.request.flight;
        let ignition = decision.delay(flight.heading, flight.engine.turn_rate);
        let ignition = if decision.burn > 0.0 { ignition } else { 0.0 };
        Craft {
            position: flight.position,
            // The simulation's velocity is half a tick behind its position.
            velocity: flight.velocity + self.pull(flight.position, 0) * (0.5 * (DT + self.step)),
            thrust: Vec2::from_angle(decision.heading) * flight.engine.thrust,
            ignition,
            cutoff: ignition + decision.burn,
        }
    }

    #[inline(always)]
    fn advance(&self, craft: &mut Craft, index: usize) {
        let (start, end) = (index as f32 * self.step, (index + 1) as f32 * self.step);
        let (on, off) = (craft.ignition.max(start), craft.cutoff.min(end));
        let gained = craft.thrust * (off - on).max(0.0);
        craft.position += craft.velocity * self.step + gained * (end - 0.5 * (on + off));
        craft.velocity += gained + self.pull(craft.position, index + 1) * self.step;
        let engine = &self.request.flight.engine;
        if engine.drag > 0.0 {
            craft.velocity /= 1.0 + engine.drag * self.step;
        }
        if craft.velocity.length_squared() > engine.top_speed * engine.top_speed {
            craft.velocity = craft.velocity.normalize_or_zero() * engine.top_speed;
        }
    }

    /// The ticks from now to the start of a step.
    #[inline]
    fn ticks_to(&self, index: usize) -> i32 {
        (index as f32 * self.step / DT + 0.5) as i32
    }

    #[inline(always)]
    fn pull(&self, position: Vec2, index: usize) -> Vec2 {
        if self.request.flight.weightless {
            Vec2::ZERO
        } else {
            (self.request.gravity).pull_after(position, self.ticks_to(index))
        }
    }

    /// How low a move goes: 0 at a comfortable height or above, and 1 on a surface.
    #[inline]
    fn depth(&self, from: Vec2, to: Vec2, index: usize) -> f32 {
        let PlanRequest { radius, torus, .. } = *self.request;
        let comfort = (ALTITUDE * radius).max(1e-3);
        let mut depth = 0.0_f32;
        let [start, end] = [index, index + 1].map(|index| self.ticks_to(index));
        for (well, shift) in sweep::wells(self.request.gravity, start, end) {
            let (offset, movement) = (torus.delta(well.centre, from), to - from - shift);
            let ceiling = well.radius + radius + comfort;
            if offset.length_squared() < (ceiling + movement.abs().element_sum()).powi(2) {
                let lowest = sweep::nearest(offset, movement).1.length();
                depth = depth.max((ceiling - lowest) / comfort);
            }
        }
        depth
    }
}
