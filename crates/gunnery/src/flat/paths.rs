//! Paths predicted in this step, so that guns with the same target share one.

use std::collections::BTreeMap;

use bevy::prelude::*;
use deflection_host::internal::Sight;
use deflection_motion::{Gravity, Path};

/// What two guns must have in common to share a path.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// The target; or the gun, if the path is its own.
    entity: Entity,
    is_guns_own: bool,
    /// The bits of the seconds that the path lasts.
    seconds: u32,
}

/// The paths of one step.
#[derive(Default)]
pub(crate) struct Paths {
    /// Each of this step's paths lasts for at least this many seconds.
    pub(super) seconds: f32,
    /// The index in `store` of each path that has been predicted in this step.
    known: BTreeMap<Key, usize>,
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
        let key = Key {
            entity: owner.unwrap_or(sight.source),
            is_guns_own: owner.is_some(),
            seconds: seconds.to_bits(),
        };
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
