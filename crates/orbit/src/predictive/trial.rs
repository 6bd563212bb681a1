//! The cost of a candidate burn. Costs are ratios, so they have no scale.

use bevy::{math::BVec4A, prelude::*};
use deflection_motion::{DT, lanes::Four};

use super::{
    STEPS,
    flying::{Flights, fly, ticks_to},
    horizon,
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

/// What the trials of one decision share.
pub(super) struct Trials<'a> {
    request: &'a PlanRequest<'a>,
    /// The seconds that are looked ahead.
    pub horizon: f32,
    step: f32,
    objective: Objective,
    traffic: Traffic,
}

/// What each of four flights has cost by the end of each step, but for traffic and a strike's miss.
/// Steps that were not counted are infinite.
pub(super) type Costs = [Vec4; STEPS];

impl<'a> Trials<'a> {
    /// The trials, and the outcome of no burn at all. There are neither if its cost is not finite.
    pub fn new(request: &'a PlanRequest<'a>) -> Option<(Self, Outcome)> {
        let horizon = horizon(request);
        let step = horizon / STEPS as f32;
        let [mut coast] = fly(request, step, [default()]);
        let trials = Self {
            request,
            horizon,
            step,
            objective: Objective::new(request, step),
            traffic: match request.goal {
                Goal::Strike => Traffic::default(),
                _ => Traffic::new(request, &coast.places.map(|places| places.get(0)), step),
            },
        };
        let costs = trials.costs(&mut coast, f32::INFINITY);
        let outcome = trials.judge(&coast, &costs, 0, f32::INFINITY)?;
        Some((trials, outcome))
    }

    pub fn fly<const FOURS: usize>(&self, decisions: [[Decision; 4]; FOURS]) -> [Flights; FOURS] {
        fly(self.request, self.step, decisions)
    }

    /// Counts the costs until all four reach `limit`, and ends each flight that meets a surface.
    pub fn costs(&self, flights: &mut Flights, limit: f32) -> Costs {
        let burns = Vec4::from(flights.decisions.map(|decision| decision.burn));
        let (mut cost, mut costs) = (FUEL * burns / self.horizon, [Vec4::INFINITY; STEPS]);
        let (mut graze, mut crashed) = (GRAZE, BVec4A::FALSE);
        for (index, so_far) in costs.iter_mut().enumerate() {
            // A crashed craft stays put and adds cost in every step, so a later crash costs less.
            let from = flights.places[index];
            let to = &mut flights.places[index + 1];
            if crashed.any() {
                *to = from.or(crashed, *to);
            }
            let depth = self.depth(from, *to, index);
            crashed |= depth.cmpge(Vec4::ONE);
            cost += graze * Vec4::select(crashed, Vec4::splat(2.0), depth * depth * depth);
            graze *= GRAZE_FADE;
            if let Objective::Band(centres, band) = &self.objective {
                let offset = to.delta_to(centres[index + 1], &self.request.torus);
                cost += band_cost(band, offset.length()) / STEPS as f32;
            }
            *so_far = cost;
            if cost.cmpge(Vec4::splat(limit)).all() {
                break;
            }
        }
        costs
    }

    /// The outcome of one of the four flights, if it costs less than `limit`. That must be no more
    /// than the limit that `costs` were counted to.
    pub fn judge(&self, four: &Flights, costs: &Costs, one: usize, limit: f32) -> Option<Outcome> {
        let place = |index: usize| four.places[index].get(one);
        let Objective::Hit(targets) = &self.objective else {
            let cost = Some(costs[STEPS - 1][one]).filter(|cost| *cost < limit)?;
            let traffic = self.traffic.cost(place, limit - cost);
            return (cost + traffic < limit).then_some(Outcome {
                cost: cost + traffic,
                traffic,
                correction: None,
            });
        };
        let mut best: Option<Outcome> = None;
        for (index, cost) in costs.iter().map(|costs| costs[one]).enumerate() {
            let (from, to) = (place(index), place(index + 1));
            let offset = self.request.torus.delta(from, targets[index]);
            let movement = targets[index + 1] - targets[index] - (to - from);
            let (share, miss) = sweep::nearest(offset, movement);
            // A pass that is already over is no strike, however close it was.
            if share > 0.0 || index + 1 == STEPS {
                let time = (index as f32 + share) * self.step;
                let pass = self.pass(four.cutoffs[one], time, miss, cost);
                if pass.cost < best.map_or(limit, |best| best.cost) {
                    best = Some(pass);
                }
            }
            if cost >= limit {
                break;
            }
        }
        best
    }

    /// A strike that passes `miss` from the target at `time`, having cost so much on the way.
    fn pass(&self, cutoff: f32, time: f32, miss: Vec2, cost: f32) -> Outcome {
        let thrust = self.request.flight.engine.thrust;
        let span = thrust * self.horizon * self.horizon / STEPS as f32;
        let excess = (miss.length() - 0.5 * self.request.radius).max(0.0);
        let lever = (time - cutoff).max(0.5 * time).max(DT);
        Outcome {
            // The root makes the last few units of a miss count the most.
            cost: cost + (excess / span).sqrt() + DELAY * time / self.horizon,
            traffic: 0.0,
            correction: Some(miss / (lever * thrust)),
        }
    }

    /// How low each move goes: 0 at a comfortable height or above, and 1 on a surface.
    #[inline(always)]
    fn depth(&self, from: Four, to: Four, index: usize) -> Vec4 {
        let (radius, torus) = (self.request.radius, &self.request.torus);
        let comfort = (ALTITUDE * radius).max(1e-3);
        let mut depth = Vec4::ZERO;
        let [start, end] = [index, index + 1].map(|index| ticks_to(index, self.step));
        for (well, shift) in sweep::wells(self.request.gravity, start, end) {
            let offset = (from - Four::splat(well.centre)).shortest(torus);
            let movement = to - from - Four::splat(shift);
            let ceiling = well.radius + radius + comfort;
            let reach = ceiling + movement.length_along_axes();
            let is_near = offset.dot(offset).cmplt(reach * reach);
            if is_near.any() {
                let lowest = sweep::nearest_of_four(offset, movement).length();
                depth = Vec4::select(is_near, ((ceiling - lowest) / comfort).max(depth), depth);
            }
        }
        depth
    }
}
