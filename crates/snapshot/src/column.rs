//! Saving, restoring and hashing one registered type.

use std::{any::Any, marker::PhantomData};

use bevy::{
    ecs::{component::Mutable, entity::EntityHashSet},
    prelude::*,
};

use crate::{EntityMap, Save, SaveId, StateHasher};

/// A column's values in a snapshot.
pub(crate) type Values = Box<dyn Any + Send + Sync>;

/// One registered type.
pub(crate) trait Column: Send + Sync {
    /// Copies the values out; `None` if there are none.
    fn save(&mut self, world: &World) -> Option<Values>;

    /// Writes saved values back.
    fn restore(&mut self, world: &mut World, saved: Option<&Values>, entities: &EntityMap);

    /// Takes away what the snapshot did not have. This comes after every column's `restore`, since
    /// inserting one component can bring others that it requires.
    fn prune(&mut self, _world: &mut World, _saved: Option<&Values>, _entities: &EntityMap) {}

    /// A hash of the values that does not depend on their order. It is zero if there are none.
    fn hash(&mut self, world: &World, seed: u64) -> u64;
}

pub(crate) struct Components<T: Component> {
    pub query: QueryState<(Entity, &'static SaveId, &'static T)>,
    /// `None` leaves it out of the hash.
    pub digest: Option<fn(&T, &mut StateHasher)>,
    pub remap: fn(&mut T, &EntityMap),
}

fn rows<T: 'static>(saved: Option<&Values>) -> &[(Entity, T)] {
    let rows = saved.and_then(|values| values.downcast_ref::<Vec<(Entity, T)>>());
    rows.map_or(&[], Vec::as_slice)
}

impl<T: Component<Mutability = Mutable> + Clone> Column for Components<T> {
    fn save(&mut self, world: &World) -> Option<Values> {
        let rows: Vec<_> = (self.query.iter(world))
            .map(|(entity, _, value)| (entity, value.clone()))
            .collect();
        (!rows.is_empty()).then(|| Box::new(rows) as Values)
    }

    fn restore(&mut self, world: &mut World, saved: Option<&Values>, entities: &EntityMap) {
        for (entity, value) in rows::<T>(saved) {
            let (mut entity, mut value) = (world.entity_mut(entities.get(*entity)), value.clone());
            (self.remap)(&mut value, entities);
            match entity.get_mut::<T>() {
                Some(mut present) => *present = value,
                None => drop(entity.insert(value)),
            }
        }
    }

    fn prune(&mut self, world: &mut World, saved: Option<&Values>, entities: &EntityMap) {
        let rows = rows::<T>(saved);
        if self.query.iter(world).len() == rows.len() {
            return;
        }
        let kept: EntityHashSet = rows.iter().map(|row| entities.get(row.0)).collect();
        let present = self.query.iter(world).map(|(entity, ..)| entity);
        for entity in present
            .filter(|entity| !kept.contains(entity))
            .collect::<Vec<_>>()
        {
            world.entity_mut(entity).remove::<T>();
        }
    }

    fn hash(&mut self, world: &World, seed: u64) -> u64 {
        let Some(digest) = self.digest else { return 0 };
        let hashes = self.query.iter(world).map(|(_, id, value)| {
            let mut hasher = StateHasher::new(world, seed);
            hasher.write(id.0);
            digest(value, &mut hasher);
            hasher.finish()
        });
        hashes.fold(0, u64::wrapping_add)
    }
}

pub(crate) struct OneResource<T>(pub PhantomData<T>);

impl<T: Resource<Mutability = Mutable> + Save> Column for OneResource<T> {
    fn save(&mut self, world: &World) -> Option<Values> {
        Some(Box::new(world.get_resource::<T>()?.clone()))
    }

    fn restore(&mut self, world: &mut World, saved: Option<&Values>, entities: &EntityMap) {
        match saved.and_then(|value| value.downcast_ref::<T>()).cloned() {
            Some(mut value) => {
                value.remap(entities);
                match world.get_resource_mut::<T>() {
                    Some(mut present) => *present = value,
                    None => world.insert_resource(value),
                }
            }
            None => drop(world.remove_resource::<T>()),
        }
    }

    fn hash(&mut self, world: &World, seed: u64) -> u64 {
        world.get_resource::<T>().map_or(0, |value| {
            let mut hasher = StateHasher::new(world, seed);
            value.digest(&mut hasher);
            hasher.finish()
        })
    }
}

/// Messages that are read in the tick that writes them. Any left over belong to the abandoned future.
pub(crate) struct Unread<M>(pub PhantomData<M>);

impl<M: Message> Column for Unread<M> {
    fn save(&mut self, _: &World) -> Option<Values> {
        None
    }

    fn restore(&mut self, world: &mut World, _: Option<&Values>, _: &EntityMap) {
        if let Some(mut messages) = world.get_resource_mut::<Messages<M>>() {
            messages.clear();
        }
    }

    fn hash(&mut self, _: &World, _: u64) -> u64 {
        0
    }
}
