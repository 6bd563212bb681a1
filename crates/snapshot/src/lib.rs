#![doc = include_str!("../README.md")]

mod column;
mod hasher;
mod registry;
mod save;
mod snapshot;

use bevy::prelude::*;

pub use deflection_snapshot_derive::Save;
pub use hasher::StateHasher;
pub use registry::{RegisterState, forget_state, registered_state, unregistered_components};
pub use save::{EntityMap, Save};
pub use snapshot::{Snapshot, hash_state};

/// Makes an entity part of the saved state, under a number that no other entity has. Unlike an
/// `Entity`, it is the same after a restore and on every machine.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SaveId(pub u64);
