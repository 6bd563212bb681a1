//! The whole state: copying it, putting it back and hashing it.

use std::any::TypeId;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use crate::{
    EntityMap, SaveId, StateHasher,
    column::Values,
    registry::{Entry, Registry},
};

/// A copy of all registered state. Take it between ticks, and restore it as often as you like: to
/// the same world, or to another that has the same plugins.
pub struct Snapshot {
    /// In order of id.
    entities: Vec<(SaveId, Entity)>,
    /// In order of type. A type with no values is left out.
    columns: Vec<(TypeId, Values)>,
}

impl Snapshot {
    /// Copies the world's state.
    pub fn take(world: &mut World) -> Self {
        Registry::scope(world, |world, registry| {
            let saved = registry.saved.iter(world);
            let mut entities: Vec<_> = saved.map(|(entity, id)| (*id, entity)).collect();
            entities.sort_unstable();
            let mut columns: Vec<_> = (registry.entries.iter_mut())
                .filter_map(|entry| Some((entry.type_id, entry.column.save(world)?)))
                .collect();
            columns.sort_unstable_by_key(|(type_id, _)| *type_id);
            Self { entities, columns }
        })
    }

    /// Puts the state back. Entities that have come since are despawned, those that have gone are
    /// spawned anew, and the rest keep their `Entity`.
    pub fn restore(&self, world: &mut World) {
        Registry::scope(world, |world, registry| {
            let entities = self.match_entities(world, registry);
            for entry in &mut registry.entries {
                let saved = self.values(entry);
                entry.column.restore(world, saved, &entities);
            }
            for entry in &mut registry.entries {
                let saved = self.values(entry);
                entry.column.prune(world, saved, &entities);
            }
        });
    }

    /// How many entities it holds.
    pub fn entities(&self) -> usize {
        self.entities.len()
    }

    fn values(&self, entry: &Entry) -> Option<&Values> {
        let found = (self.columns).binary_search_by_key(&entry.type_id, |(type_id, _)| *type_id);
        found.ok().map(|index| &self.columns[index].1)
    }

    /// Leaves the world with one entity for each of the snapshot's.
    fn match_entities(&self, world: &mut World, registry: &mut Registry) -> EntityMap {
        let (mut map, mut newer) = (EntityHashMap::with_capacity(self.entities.len()), vec![]);
        for (entity, id) in registry.saved.iter(world) {
            match self.entities.binary_search_by_key(id, |(id, _)| *id) {
                Ok(index) => newer.extend(map.insert(self.entities[index].1, entity)),
                Err(_) => newer.push(entity),
            }
        }
        for entity in newer {
            world.despawn(entity);
        }
        for (id, saved) in &self.entities {
            map.entry(*saved).or_insert_with(|| world.spawn(*id).id());
        }
        EntityMap(map)
    }
}

/// A hash of all registered state, the same on every platform. Renaming a registered type, or
/// changing its fields, changes it.
pub fn hash_state(world: &mut World) -> u64 {
    Registry::scope(world, |world, registry| {
        let ids = registry.saved.iter(world);
        let ids = ids.map(|(_, id)| StateHasher::new(world, id.0).finish());
        let columns =
            (registry.entries.iter_mut()).map(|entry| entry.column.hash(world, entry.seed));
        ids.chain(columns).fold(0, u64::wrapping_add)
    })
}
