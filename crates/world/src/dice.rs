//! All of a game's chance.

use std::f32::consts::TAU;

use deflection_rules::prelude::*;
use deflection_snapshot::StateHasher;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub(super) fn plugin(app: &mut App) {
    // Xoshiro keeps its stream between releases of `rand`, which `StdRng` does not.
    let seed = app.world().resource::<Scenario>().seed;
    let mut root = Chance(Xoshiro256PlusPlus::seed_from_u64(seed));
    app.insert_resource(Dice {
        waves: root.fork(),
        splits: root.fork(),
        enemies: root.fork(),
        hyperspace: root.fork(),
    })
    .register_resource_state::<Dice>();
}

/// A generator for each purpose, so that what one draws does not shift another's draws.
#[derive(Resource, Clone, Save)]
pub struct Dice {
    /// Lays out each wave.
    pub waves: Chance,
    /// Sends an asteroid's pieces apart.
    pub splits: Chance,
    /// Decides which enemies come and where, and is forked for each one's own choices.
    pub enemies: Chance,
    /// Decides where a jump ends, and whether it is fatal.
    pub hyperspace: Chance,
}

/// A seeded generator.
#[derive(Debug, Clone)]
pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    /// The generator for one purpose in the game with this seed. It depends on no other draw.
    pub fn of(seed: u64, purpose: u64) -> Self {
        let game: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
        Self(Xoshiro256PlusPlus::seed_from_u64(
            game.wrapping_add(purpose),
        ))
    }

    /// Takes one of the items out, unless there are none.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        let last = items.len().checked_sub(1)?;
        Some(items.remove(self.up_to(last as u32) as usize))
    }

    /// An independent generator.
    pub fn fork(&mut self) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(self.0.random()))
    }

    /// A number from `low` to `high`, which may be equal.
    pub fn between(&mut self, [low, high]: [f32; 2]) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// A whole number from 0 to `most`, both included.
    pub fn up_to(&mut self, most: u32) -> u32 {
        self.0.random_range(0..=most)
    }

    /// True with this probability.
    pub fn happens(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    /// A unit vector.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between([0.0, TAU]))
    }
}

impl Save for Chance {
    fn digest(&self, hasher: &mut StateHasher) {
        // Its state is private, but two draws depend on all of it.
        let mut copy = self.0.clone();
        (0..2).for_each(|_| hasher.write(copy.random()));
    }
}
