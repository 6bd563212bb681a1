//! One Kalman filter of a position and its first three derivatives.

use std::array::from_fn;

use bevy::math::DVec3;
use deflection_snapshot::Save;

type Matrix = [[f64; 4]; 4];

/// The variance of something unknown, in units of the noise and the step. Lower derivatives are the
/// more unknown, so that the first few positions are explained in the simplest way.
const UNKNOWN: [f64; 4] = [1e12, 1e10, 1e7, 1e4];

/// What a filter assumes of the body.
#[derive(Clone, Copy)]
pub(super) struct Model {
    /// How many of the four it follows. The last of those wanders at random, and the rest are zero.
    pub order: usize,
    /// About how many observations it averages over.
    pub memory: f64,
}

/// Noise is taken to be alike on every axis, so the axes share one covariance.
#[derive(Debug, Default, Clone, Copy, Save)]
pub(super) struct Filter {
    pub state: [DVec3; 4],
    pub covariance: Matrix,
}

impl Filter {
    /// The mean state of several filters, whose weights sum to 1.
    #[inline]
    pub fn mean(filters: &[Self], weights: &[f64]) -> [DVec3; 4] {
        // Summing differences keeps a body at rest exactly where it is.
        let first = filters[0].state;
        from_fn(|i| {
            (filters.iter().zip(weights)).fold(first[i], |sum, (filter, weight)| {
                sum + (filter.state[i] - first[i]) * *weight
            })
        })
    }

    /// One filter that stands for them all. Their spread adds to its covariance.
    #[inline]
    pub fn mix(filters: &[Self], weights: &[f64], axes: f64) -> Self {
        let mut mean = Self {
            state: Self::mean(filters, weights),
            covariance: Matrix::default(),
        };
        let per_axis = axes.recip();
        for (filter, weight) in filters.iter().zip(weights) {
            let off: [DVec3; 4] = from_fn(|i| filter.state[i] - mean.state[i]);
            for (i, row) in mean.covariance.iter_mut().enumerate() {
                for (j, cell) in row.iter_mut().enumerate() {
                    *cell += weight * (filter.covariance[i][j] + off[i].dot(off[j]) * per_axis);
                }
            }
        }
        mean
    }

    /// Forgets how sure it was.
    pub fn restart(&mut self, model: Model, noise: f64, step: f64) {
        self.state[3] = DVec3::ZERO;
        self.covariance = Matrix::default();
        let mut unit = noise;
        for (i, unknown) in UNKNOWN.iter().enumerate().take(model.order) {
            self.covariance[i][i] = unknown * unit;
            unit /= step * step;
        }
    }

    /// Moves on by `dt`. `step` is the usual time between observations, and `snap` the fourth
    /// derivative that is expected.
    pub fn predict(&mut self, model: Model, dt: f64, noise: f64, step: f64, snap: DVec3) {
        let Model { order, memory } = model;
        let taylor = [
            1.0,
            dt,
            dt * dt / 2.0,
            dt * dt * dt / 6.0,
            dt * dt * dt * dt / 24.0,
        ];
        let (before, old) = (self.state, self.covariance);
        self.state = from_fn(|i| {
            let input = if order == 4 {
                snap * taylor[4 - i]
            } else {
                DVec3::ZERO
            };
            (i..order).fold(input, |sum, k| sum + before[k] * taylor[k - i])
        });
        let half: Matrix =
            from_fn(|i| from_fn(|j| (i..order).map(|k| taylor[k - i] * old[k][j]).sum()));
        let squared = (memory * step) * (memory * step);
        let wander = (0..order).fold(noise * step, |wander, _| wander / squared);
        self.covariance = Matrix::default();
        for (i, half) in half.iter().enumerate().take(order) {
            for j in i..order {
                let (m, n) = (order - 1 - i, order - 1 - j);
                let cell = (j..order).map(|k| half[k] * taylor[k - j]).sum::<f64>()
                    + wander * taylor[m] * taylor[n] * dt / (m + n + 1) as f64;
                (self.covariance[i][j], self.covariance[j][i]) = (cell, cell);
            }
        }
    }

    /// The square of the distance to `position`, and the variance on each axis that it expected.
    pub fn surprise(&self, position: DVec3, noise: f64) -> (f64, f64) {
        let variance = self.covariance[0][0].max(0.0) + noise;
        (self.state[0].distance_squared(position), variance)
    }

    /// Takes in a position.
    pub fn correct(&mut self, position: DVec3, noise: f64) {
        let (error, column) = (position - self.state[0], self.covariance[0]);
        let variance = column[0].max(0.0) + noise;
        for (i, row) in self.covariance.iter_mut().enumerate() {
            self.state[i] += error * (column[i] / variance);
            for (j, cell) in row.iter_mut().enumerate() {
                *cell -= column[i] * column[j] / variance;
            }
        }
    }
}
