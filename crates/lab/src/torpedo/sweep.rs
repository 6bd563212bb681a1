//! A law's runs over every turn limit, and the figures drawn from them.

use std::f32::consts::PI;

use deflection_guidance::Law;

use super::{
    Options,
    chase::{self, Chase, Outcome},
    submarine::DT,
};
use crate::prelude::*;

/// How many limits the moving average spans.
pub(super) const WINDOW: usize = 10;

pub(super) struct Run {
    pub chase: Chase,
    pub outcome: Outcome,
}

pub(super) struct Sweep {
    pub law: Law,
    /// The runs in order of rising limit, with each limit's repeats together.
    pub runs: Vec<Run>,
    repeats: usize,
}

impl Sweep {
    /// A sweep for each law. All laws meet the same submarines.
    pub fn all(options: &Options) -> Vec<Self> {
        let laws = options.distinct_laws();
        let cases = options.runs * options.repeats;
        // Laws alternate, so that the costly one is spread along the progress bar.
        let runs = trials::run("torpedoes", cases * laws.len(), |number| {
            let case = number / laws.len();
            let share = (case / options.repeats) as f64 / (options.runs - 1) as f64;
            let mut rng = trials::rng(options.seed, case);
            let chase = Chase {
                law: laws[number % laws.len()],
                turn_rate: (options.max_turn * share) as f32,
                thrust: chase::THRUST * options.speed,
                gain: options.gain,
                script: options.script(),
                yaw: rng.random_range(-PI..PI),
                steps: (options.seconds / DT).round() as u32,
                noise: options.noise.map(|percent| (percent / 100.0, rng.random())),
                has_seeker: options.seeker,
            };
            let outcome = chase.run(|_, _| {});
            Run { chase, outcome }
        });
        let empty = |&law| Self {
            law,
            runs: Vec::with_capacity(cases),
            repeats: options.repeats,
        };
        let mut sweeps: Vec<Self> = laws.iter().map(empty).collect();
        for (number, run) in runs.into_iter().enumerate() {
            sweeps[number % laws.len()].runs.push(run);
        }
        sweeps
    }

    /// The mean hits at each limit, as `(limit, hits)`.
    pub fn means(&self) -> Vec<(f64, f64)> {
        self.runs.chunks(self.repeats).map(point).collect()
    }

    /// The mean hits over the ten limits up to each limit, or as many as there are.
    pub fn moving_average(&self) -> Vec<(f64, f64)> {
        self.windows().map(point).collect()
    }

    /// The mean hits of the runs whose limit is at most `limit`.
    pub fn mean_up_to(&self, limit: f32) -> f64 {
        let end = self
            .runs
            .partition_point(|run| run.chase.turn_rate <= limit);
        mean_hits(&self.runs[..end])
    }

    /// The limit at which the moving average first reaches one hit.
    pub fn critical_turn_rate(&self) -> Option<f64> {
        let mut average = self.moving_average().into_iter();
        let (limit, _) = average.find(|(_, hits)| *hits >= 1.0)?;
        Some(limit)
    }

    /// The run with the median miss, of those that never hit at the ten limits just below the
    /// critical one. A law with no critical limit is judged at the top ten.
    pub fn typical_miss(&self) -> Option<&Run> {
        let below = self.windows().take_while(|runs| mean_hits(runs) < 1.0);
        let runs = below.last()?.iter();
        let mut misses: Vec<&Run> = runs.filter(|run| run.outcome.hits == 0).collect();
        misses.sort_by(|a, b| a.outcome.closest.total_cmp(&b.outcome.closest));
        misses.get(misses.len() / 2).copied()
    }

    fn windows(&self) -> impl Iterator<Item = &[Run]> {
        (1..=self.runs.len() / self.repeats)
            .map(|end| &self.runs[end.saturating_sub(WINDOW) * self.repeats..end * self.repeats])
    }
}

/// The last limit of these runs, and their mean hits.
fn point(runs: &[Run]) -> (f64, f64) {
    let limit = runs.last().map_or(0.0, |run| run.chase.turn_rate);
    (limit.into(), mean_hits(runs))
}

fn mean_hits(runs: &[Run]) -> f64 {
    let hits = runs.iter().map(|run| f64::from(run.outcome.hits));
    hits.sum::<f64>() / runs.len().max(1) as f64
}
