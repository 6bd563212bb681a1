//! A torpedo's sensor, for the study with noise: it gives a position, and nothing else.

use std::f32::consts::TAU;

use bevy::math::{Vec3, ops};
use deflection_guidance::{Estimate, Observation, Tracker, motion::Torus};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::submarine::DT;

pub(super) struct Sonar {
    /// The standard deviation on each axis, as a share of the range.
    noise: f32,
    rng: Xoshiro256PlusPlus,
    tracker: Tracker,
}

impl Sonar {
    pub fn new(noise: f32, seed: u64) -> Self {
        Self {
            noise,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            tracker: Tracker::default(),
        }
    }

    /// Takes one step's look, and returns the target's motion with its position from the torpedo.
    pub fn ping(&mut self, torpedo: Vec3, target: Vec3) -> Estimate {
        let error = Vec3::from_array([(); 3].map(|()| self.gaussian()));
        let seen = target + error * (self.noise * torpedo.distance(target));
        self.tracker.advance(DT);
        self.tracker
            .observe(&Observation::at(seen), Torus::UNBOUNDED);
        (self.tracker.estimate().unwrap_or_default()).relative_to(torpedo, Vec3::ZERO)
    }

    /// Draws from the standard normal distribution, by Box and Muller's method.
    fn gaussian(&mut self) -> f32 {
        let [size, angle]: [f32; 2] = self.rng.random();
        (-2.0 * ops::ln(1.0 - size)).sqrt() * ops::cos(TAU * angle)
    }
}
