//! The hash function.

use bevy::prelude::*;

use crate::SaveId;

/// Hashes state as 64-bit words, so that the result is the same on every platform.
pub struct StateHasher<'w> {
    state: u64,
    world: &'w World,
}

impl<'w> StateHasher<'w> {
    pub(crate) fn new(world: &'w World, seed: u64) -> Self {
        Self { state: seed, world }
    }

    /// Adds one word to the hash. Call it from your own [`Save::digest`](crate::Save::digest).
    #[inline]
    pub fn write(&mut self, word: u64) {
        // Each step can be undone, so two inputs that differ in one word never hash alike.
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        self.state = (self.state.rotate_left(29) ^ word).wrapping_mul(ODD) ^ 1;
    }

    /// Adds an entity by its [`SaveId`]. All that are gone, or have none, count as the same.
    pub(crate) fn write_entity(&mut self, entity: Entity) {
        let id = self.world.get::<SaveId>(entity);
        self.write(id.is_some().into());
        self.write(id.map_or(0, |id| id.0));
    }

    /// The hash. Results are added together, so every bit of it depends on every bit written.
    pub(crate) fn finish(mut self) -> u64 {
        (0..3).for_each(|_| self.write(self.state >> 32));
        self.state
    }
}
