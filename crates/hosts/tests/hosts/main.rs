//! The library crates, as a game that is not ours uses them.

mod ballistic;
mod conduct;
mod custom;
mod features;
mod guidance;
mod gunnery;
mod guns;
mod host;
mod learning;
mod messages;
mod missiles;
mod observing;
mod orbit;
mod plane;
mod promises;
mod rapier_set_up;
mod reports;
mod spawn_safety;
mod targeting;
mod towers;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

type Dice = Xoshiro256PlusPlus;

/// Set `SEED` to try other cases than the usual ones.
fn dice(stream: u64) -> Dice {
    let seed: u64 = std::env::var("SEED").map_or(0, |seed| seed.parse().unwrap());
    Dice::seed_from_u64(seed << 32 | stream)
}

/// A direction, in the XY plane unless `is_3d`.
fn direction(dice: &mut Dice, is_3d: bool) -> Vec3 {
    loop {
        let point = Vec3::from_array(dice.random()) * 2.0 - 1.0;
        let point = if is_3d { point } else { point.with_z(0.0) };
        if (0.01..=1.0).contains(&point.length_squared()) {
            return point.normalize();
        }
    }
}

/// A vector of a length in this range.
fn vector(dice: &mut Dice, is_3d: bool, length: std::ops::Range<f32>) -> Vec3 {
    direction(dice, is_3d) * dice.random_range(length)
}
