//! Paths predicted in this step, so that guns with the same target share one.

use std::collections::BTreeMap;

use bevy::prelude::*;
use deflection_host::internal::Sight;
use deflection_motion::{Gravity, Path};

#[derive(Default)]
pub(crate) struct Paths {
    /// The seconds that each lasts at least.
    pub(super) seconds: f32,
    /// For each target, and for each gun that has a belief of its own, by the bits of its seconds: an index into `store`.
    known: BTreeMap<(Entity, bool, u32), usize>,
    /// Kept from step to step to reuse its allocations.
    store: Vec<Path>,
}

impl Paths {
    /// Forgets the last step's paths. This step's will last for at least these seconds.
    pub(super) fn begin(&mut self, seconds: f32) {
        self.known.clear();
        self.seconds = seconds;
    }

    /// The path of a target. `owner` is the gun, if no other sees the target as it does.
    pub(super) fn get(
        &mut self,
        owner: Option<Entity>,
        sight: &Sight,
        gravity: &Gravity,
        seconds: f32,
    ) -> &Path {
        let key = (
            owner.unwrap_or(sight.source),
            owner.is_some(),
            seconds.to_bits(),
        );
        let next = self.known.len();
        let index = *self.known.entry(key).or_insert(next);
        if index == self.store.len() {
            self.store.push(Path::default());
        }
        if index == next {
            (sight.motion).trace(&mut self.store[index], sight.radius, gravity, seconds);
        }
        &self.store[index]
    }
}
