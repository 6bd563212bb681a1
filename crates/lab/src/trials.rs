//! Runs independent trials on every core.

use std::{f32::consts::TAU, ops::Range};

use bevy::math::Vec2;
use indicatif::{ProgressBar, ProgressStyle};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

/// The generator of one trial.
pub(crate) type TrialRng = Xoshiro256PlusPlus;

/// The generator for case `number` of a study. It depends on nothing else, so the order in which
/// cores take the cases does not matter, and two trials can be given the same case.
pub(crate) fn rng(seed: u64, number: usize) -> TrialRng {
    let study: u64 = TrialRng::seed_from_u64(seed).random();
    TrialRng::seed_from_u64(study.wrapping_add(number as u64))
}

/// A point anywhere in an arena of this size.
pub(crate) fn anywhere(arena: Vec2, rng: &mut TrialRng) -> Vec2 {
    arena * Vec2::new(rng.random(), rng.random())
}

/// A vector in any direction, whose length is in this range.
pub(crate) fn any_way(length: Range<f32>, rng: &mut TrialRng) -> Vec2 {
    Vec2::from_angle(rng.random_range(0.0..TAU)) * rng.random_range(length)
}

/// The results of so many trials, each of which is given its own case's generator.
pub(crate) fn seeded<T: Send>(
    label: &str,
    seed: u64,
    count: usize,
    trial: impl Fn(&mut TrialRng) -> T + Sync,
) -> Vec<T> {
    run(label, count, |case| trial(&mut rng(seed, case)))
}

/// The results of `trial(0)` to `trial(count - 1)`, in order, with a progress bar on standard
/// error when that is a terminal.
pub(crate) fn run<T: Send>(label: &str, count: usize, trial: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(count as u64)
        .with_style(style)
        .with_message(label.to_owned());
    let results = (0..count)
        .into_par_iter()
        .map(&trial)
        .inspect(|_| bar.inc(1))
        .collect();
    bar.finish_and_clear();
    results
}
