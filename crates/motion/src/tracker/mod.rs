//! Works out how a body moves from where it has been seen.
//!
//! Several Kalman filters run side by side, from quick to steady, and are weighted by how well each
//! has been predicting (Blom and Bar-Shalom's interacting multiple models). The noise is measured
//! from the positions themselves, so there is nothing to tune and no unit of length.

mod changes;
mod filter;
mod noise;

use std::array::from_fn;

use bevy::{math::DVec3, prelude::*};
use deflection_snapshot::Save;

use self::{
    changes::Changes,
    filter::{Filter, Model},
    noise::{Noise, WINDOW},
};
use crate::{BodyId, Estimate, Observation, Torus};

const fn model(order: usize, memory: f64) -> Model {
    Model { order, memory }
}

/// The filters' models, from the steadiest to the quickest.
const MODELS: [Model; 7] = [
    model(2, 1000.0),
    model(3, 300.0),
    model(3, 60.0),
    model(4, 120.0),
    model(4, 30.0),
    model(4, 8.0),
    model(4, 2.0),
];
const COUNT: usize = MODELS.len();

/// The chance, at each observation, that the body begins to move by any one other model.
const SWITCH: f64 = 1e-6;
/// A position this many standard deviations from every filter's is a bounce or a jump.
const JUMP: f64 = 7.0;
/// It must also be out by this share of the body's travel, since a smooth curve that is seen exactly has almost no noise.
const LEAST_JUMP: f64 = 2e-3;
/// It starts afresh when the time between observations changes by this factor.
const GAP: f64 = 1000.0;
/// A body is no longer trusted to carry on once there has been no report for this many seconds.
const SILENCE: f64 = 1.0;
/// Where reports are rare, this many of them must have been missed as well.
const MISSED: f64 = 3.0;
/// An `f32` position is uncertain by this share of its size.
const ROUNDING: f64 = 1e-7;
/// The positions that it takes to fit all that a filter follows, and to see the noise.
const SETTLED: u32 = 5;
/// After this many, more positions on the same straight course add little.
const WELL_KNOWN: u32 = 12;
/// A jump at this many times the speeds before and after it is to another body.
const LEAP: f32 = 4.0;

/// Estimates a body's motion from [`Observation`]s, which may be noisy, late or unevenly spaced.
///
/// ```
/// use bevy::math::Vec2;
/// use deflection_motion::{Observation, Torus, Tracker};
///
/// let mut tracker = Tracker::default();
/// for step in 0..20 {
///     tracker.advance(0.1);
///     let position = Vec2::new(3.0, 4.0) * (0.1 * step as f32);
///     tracker.observe(&Observation::at(position), Torus::UNBOUNDED);
/// }
/// let speed = tracker.estimate().unwrap().velocity().length();
/// assert!((speed - 5.0).abs() < 0.01);
/// ```
#[derive(Component, Debug, Default, Clone, Save)]
#[cfg_attr(
    feature = "reflect",
    derive(Reflect),
    reflect(opaque, Component, Clone)
)]
pub struct Tracker {
    filters: [Filter; COUNT],
    weights: [f64; COUNT],
    meter: Noise,
    changes: Changes,
    /// The variance of the noise on one axis.
    noise: f64,
    /// Whether the body has moved along z.
    is_3d: bool,
    /// Seconds on its own clock: now, and at the last observation.
    now: f64,
    seen: f64,
    /// When that observation arrived, which is later if it was late.
    heard: f64,
    /// The usual seconds between observations.
    step: f64,
    /// The observations in all, and since the last jump.
    count: u32,
    since_jump: u32,
    /// The body that the observations say they are of.
    subject: Option<BodyId>,
    /// The speed of a jump that may have been to another body, until the speed after it is known.
    leap: Option<f32>,
    /// The estimate at the time of the last observation.
    estimate: Option<Estimate>,
}

impl Tracker {
    /// Moves the tracker's clock on. Call it in every step, whether or not there is an observation.
    pub fn advance(&mut self, seconds: f32) {
        if seconds > 0.0 && seconds.is_finite() {
            self.now += f64::from(seconds);
        }
    }

    /// The body's motion now, once it has been seen. Its [doubt](Estimate::doubt) is enormous until
    /// there have been five observations, or one with a velocity.
    pub fn estimate(&self) -> Option<Estimate> {
        let age = (self.now - self.seen) as f32;
        let mut estimate =
            (self.estimate).map(|last| if age > 0.0 { last.after(age) } else { last })?;
        if self.now - self.heard > SILENCE.max(MISSED * self.step) {
            estimate.changes_in = Some(-1.0);
        }
        Some(estimate)
    }

    /// Takes in an observation. One that is not finite, or no newer than the last, is ignored.
    pub fn observe(&mut self, observation: &Observation, torus: Torus) {
        if observation.subject != self.subject {
            self.forget(observation.subject);
        }
        let time = self.now - f64::from(observation.age);
        let is_newer = self.count == 0 || time > self.seen + 1e-6;
        if !(is_newer && time.is_finite() && observation.position.is_finite()) {
            return;
        }
        let dt = time - self.seen;
        if self.count > 1 && !(self.step / GAP..self.step * GAP).contains(&dt) {
            self.forget(self.subject);
        }
        (self.seen, self.heard) = (time, self.now);
        self.update(observation.position.as_dvec3(), dt, torus);
        let mut state = Filter::mean(&self.filters, &self.weights);
        // A mean of deviations, since in a mean of variances the least likely filter would count most.
        let errors: [f64; 4] = from_fn(|i| {
            let error = |filter: &Filter| {
                let variance = filter.covariance[i][i].max(0.0) * self.axes();
                (variance + filter.state[i].distance_squared(state[i])).sqrt()
            };
            (self.filters.iter().zip(self.weights))
                .map(|(filter, weight)| error(filter) * weight)
                .sum()
        });
        for i in 2..4 {
            // What does not stand out from the noise is not extrapolated.
            let squared = state[i].length_squared().max(f64::MIN_POSITIVE);
            let share = (1.0 - errors[i] * errors[i] / squared).max(0.0);
            state[i] *= if self.count < SETTLED { 0.0 } else { share };
        }
        let is_settled = self.since_jump >= SETTLED;
        let mut state = state.map(|derivative| derivative.as_vec3());
        let mut errors = errors.map(|error| error as f32);
        errors[1] = if is_settled { errors[1] } else { f32::MAX };
        let mut estimate = Estimate::fitted(state, errors);
        if let Some(velocity) = observation.velocity.or(is_settled.then_some(state[1]))
            && (self.leap.take()).is_some_and(|leap| leap > LEAP * velocity.length())
        {
            self.changes = default();
        }
        // Changes are judged by positions alone, so that a velocity can only lessen the doubt.
        let changes_in = self.changes.observe(time, &estimate, torus);
        if let Some(velocity) = observation.velocity {
            (state[1], errors[1]) = (velocity, 0.0);
            if !is_settled {
                (state[2], state[3], errors) = (Vec3::ZERO, Vec3::ZERO, [0.0; 4]);
            }
            estimate = Estimate::fitted(state, errors);
        }
        estimate.changes_in = changes_in;
        self.estimate = Some(estimate);
        if !state
            .iter()
            .all(|derivative| derivative.length_squared().is_finite())
        {
            *self = Self::default();
        }
    }

    /// Whether it knows a straight course so well that observations on it may be [skipped](Self::skip).
    pub fn can_skip(&self) -> bool {
        self.since_jump >= WELL_KNOWN
    }

    /// Takes in, at almost no cost, that since the last observation the body has gone straight on to `position`.
    /// Call it in place of [`advance`](Self::advance) for those seconds.
    pub fn skip(&mut self, position: Vec3, seconds: f32) {
        if let Some(estimate) = &mut self.estimate {
            let moved = position - estimate.position();
            *estimate = estimate.relative_to(-moved, Vec3::ZERO);
            self.shift(moved.as_dvec3());
            self.changes.skip(seconds.into());
        }
    }

    fn forget(&mut self, subject: Option<BodyId>) {
        *self = Self {
            now: self.now,
            subject,
            ..default()
        };
    }

    fn shift(&mut self, by: DVec3) {
        (self.filters.iter_mut()).for_each(|filter| filter.state[0] += by);
        self.meter.shift(by);
    }

    /// The number of axes that the body moves along.
    fn axes(&self) -> f64 {
        if self.is_3d { 3.0 } else { 2.0 }
    }

    fn update(&mut self, position: DVec3, dt: f64, torus: Torus) {
        self.count = self.count.saturating_add(1);
        self.since_jump = self.since_jump.saturating_add(1);
        let Some(last) = self.estimate else {
            self.filters
                .iter_mut()
                .for_each(|filter| filter.state[0] = position);
            (self.weights[0], self.noise) = (1.0, 1.0);
            self.meter.observe(self.seen, position);
            return;
        };
        self.is_3d |= position.z as f32 != last.position().z;
        self.step += (dt - self.step) / f64::from(self.count - 1).min(16.0);
        self.follow_across_edges(position, last.at(dt as f32).0, torus);
        if self.count == 2 {
            let first = self.filters[0].state[0];
            self.restart(first);
            self.since_jump = 2;
        }
        self.measure_noise(position);
        if self.since_jump > SETTLED {
            self.interact();
        }
        let snap = last.snap().as_dvec3();
        for (filter, model) in self.filters.iter_mut().zip(MODELS) {
            filter.predict(model, dt, self.noise, self.step, snap);
        }
        if self.since_jump >= SETTLED
            && !self.weigh(position, dt * f64::from(last.velocity().length()))
        {
            self.changes.note(self.seen);
            let speed = torus
                .distance(last.position().xy(), position.as_vec3().xy())
                .max((last.position().z - position.z as f32).abs())
                / dt as f32;
            self.leap = Some(speed).filter(|speed| *speed > LEAP * last.velocity().length());
            return self.restart(position);
        }
        for filter in &mut self.filters {
            filter.correct(position, self.noise);
        }
    }

    /// Moves all that it knows by whole laps of the arena, to lie beside the new position.
    fn follow_across_edges(&mut self, position: DVec3, expected: Vec3, torus: Torus) {
        let offset = position.as_vec3().xy() - expected.xy();
        let laps = (offset - torus.shortest(offset)) / torus.size().max(Vec2::splat(1e-30));
        self.shift((laps.round().as_dvec2() * torus.size().as_dvec2()).extend(0.0));
    }

    fn measure_noise(&mut self, position: DVec3) {
        let Some(measured) = self.meter.observe(self.seen, position) else {
            return;
        };
        let moved = self.filters[0].state[0].distance(position);
        let rounding = ROUNDING * position.abs().max_element().max(moved);
        let noise = (measured / self.axes()).max(rounding * rounding).max(1e-40);
        // Early on, a new figure is a better one for the same noise, and applies to what went before.
        if (self.count as usize) < WINDOW {
            let cells = self
                .filters
                .iter_mut()
                .flat_map(|filter| &mut filter.covariance);
            cells.flatten().for_each(|cell| *cell *= noise / self.noise);
        }
        self.noise = noise;
    }

    /// Starts every filter afresh from `position`.
    fn restart(&mut self, position: DVec3) {
        let mean = Filter::mean(&self.filters, &self.weights);
        for (filter, model) in self.filters.iter_mut().zip(MODELS) {
            filter.state = mean;
            filter.state[0] = position;
            filter.restart(model, self.noise, self.step);
            filter.correct(position, self.noise);
        }
        // Until there is evidence to weigh, the simplest model has the say.
        self.weights = from_fn(|index| if index == 0 { 0.94 } else { 0.01 });
        self.since_jump = 1;
    }

    /// Gives each filter a share of the others' states, so that one which has fallen behind catches up.
    fn interact(&mut self) {
        let axes = self.axes();
        let mean = Filter::mix(&self.filters, &self.weights, axes);
        for (filter, weight) in self.filters.iter_mut().zip(&mut self.weights) {
            *weight = *weight * (1.0 - SWITCH * COUNT as f64) + SWITCH;
            let share = SWITCH / *weight;
            *filter = Filter::mix(&[*filter, mean], &[1.0 - share, share], axes);
        }
    }

    /// Weights each filter by how well it foresaw `position`, which is `travel` from the last. False if none did.
    fn weigh(&mut self, position: DVec3, travel: f64) -> bool {
        let axes = self.axes();
        let surprises = self
            .filters
            .map(|filter| filter.surprise(position, self.noise));
        // The first figures for the noise are too rough to call anything a jump.
        let most = JUMP * JUMP * axes * if self.count < 12 { 1e4 } else { 1.0 };
        if surprises
            .iter()
            .all(|(miss, variance)| miss / variance > most && miss.sqrt() > LEAST_JUMP * travel)
        {
            return false;
        }
        for (weight, (miss, variance)) in self.weights.iter_mut().zip(surprises) {
            // Student's distribution, whose long tails forgive a wrong figure for the noise.
            let tail = 1.0 + (miss / variance).min(1e12) / (16.0 - axes);
            let (fourth, sharpness) = (tail * tail * tail * tail, self.noise / variance);
            let height = if self.is_3d {
                sharpness * sharpness.sqrt()
            } else {
                sharpness
            };
            *weight = (*weight * height / (fourth * fourth)).max(1e-200);
        }
        let total: f64 = self.weights.iter().sum();
        self.weights.iter_mut().for_each(|weight| *weight /= total);
        true
    }
}
