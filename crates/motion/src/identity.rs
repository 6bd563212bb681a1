//! How bodies refer to each other.

use bevy::prelude::*;
use deflection_snapshot::Save;

/// A number that the game gives a body and never reuses. `Entity` values depend on what else has
/// been spawned, so anything that is ordered or printed uses this instead. A body that
/// your own physics moves needs none: it goes by its `Entity`, as `BodyId::from` gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Save)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect))]
pub struct BodyId(pub u64);

impl From<Entity> for BodyId {
    fn from(entity: Entity) -> Self {
        Self(entity.to_bits())
    }
}

impl BodyId {
    /// The entity, if the id was made from one. For any other id the answer means nothing.
    pub fn entity(self) -> Option<Entity> {
        Entity::try_from_bits(self.0)
    }
}

/// The body that this one aims at or chases. One that is gone counts as none.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq, Eq, Save)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Target(#[entities] pub Option<Entity>);
