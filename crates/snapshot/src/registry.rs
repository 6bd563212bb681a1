//! The list of what is state.

use std::{
    any::{TypeId, type_name},
    collections::BTreeSet,
    marker::PhantomData,
};

use bevy::{ecs::component::Mutable, prelude::*};

use crate::{
    EntityMap, Save, SaveId, StateHasher,
    column::{Column, Components, OneResource, Unread},
};

/// Registers state with an app. Do it in the plugin that defines the type. Registering a type
/// again changes nothing.
pub trait RegisterState {
    /// Saves, restores and hashes this component, on every entity that has a [`SaveId`].
    fn register_component_state<T: Component<Mutability = Mutable> + Save>(&mut self) -> &mut Self;

    /// Saves, restores and hashes another crate's component, which cannot derive [`Save`]. `digest`
    /// writes all of it to the hasher. It must hold no `Entity`.
    fn register_component_state_with<T: Component<Mutability = Mutable> + Clone>(
        &mut self,
        digest: fn(&T, &mut StateHasher),
    ) -> &mut Self;

    /// Saves, restores and hashes another crate's component that refers to entities, such as a joint.
    /// `remap` replaces each `Entity` in it after a restore.
    fn register_linked_component_state_with<T: Component<Mutability = Mutable> + Clone>(
        &mut self,
        digest: fn(&T, &mut StateHasher),
        remap: fn(&mut T, &EntityMap),
    ) -> &mut Self;

    /// Saves and restores this component, but leaves it out of the hash. It suits the memory of a
    /// computer player, which a replay of its controls does not have.
    fn register_unhashed_component_state<T: Component<Mutability = Mutable> + Save>(
        &mut self,
    ) -> &mut Self;

    /// Saves, restores and hashes this resource.
    fn register_resource_state<T: Resource<Mutability = Mutable> + Save>(&mut self) -> &mut Self;

    /// Adds a message that is read in the tick that writes it. A restore drops any that are left.
    fn add_tick_message<M: Message>(&mut self) -> &mut Self;
}

#[derive(Resource)]
pub(crate) struct Registry {
    pub entries: Vec<Entry>,
    pub saved: QueryState<(Entity, &'static SaveId)>,
}

pub(crate) struct Entry {
    pub type_id: TypeId,
    /// Without its module, so that moving a type does not change the hash.
    name: &'static str,
    /// A hash of the name, which keeps equal values of different types apart.
    pub seed: u64,
    pub column: Box<dyn Column>,
}

impl FromWorld for Registry {
    fn from_world(world: &mut World) -> Self {
        Self {
            entries: Vec::new(),
            saved: world.query(),
        }
    }
}

impl Registry {
    pub fn scope<T>(world: &mut World, run: impl FnOnce(&mut World, &mut Self) -> T) -> T {
        world.init_resource::<Self>();
        world.resource_scope(|world, registry: Mut<Self>| run(world, registry.into_inner()))
    }
}

fn register<T: 'static>(app: &mut App, column: impl Column + 'static) -> &mut App {
    let path = type_name::<T>().split('<').next().unwrap_or_default();
    let (type_id, name) = (TypeId::of::<T>(), path.rsplit(':').next().unwrap_or(path));
    let mut hasher = StateHasher::new(app.world(), 0);
    name.digest(&mut hasher);
    let seed = hasher.finish();

    let mut registry = app.world_mut().get_resource_or_init::<Registry>();
    if registry
        .entries
        .iter()
        .all(|entry| entry.type_id != type_id)
    {
        registry.entries.push(Entry {
            type_id,
            name,
            seed,
            column: Box::new(column),
        });
    }
    app
}

fn register_component<T: Component<Mutability = Mutable> + Clone>(
    app: &mut App,
    digest: Option<fn(&T, &mut StateHasher)>,
    remap: fn(&mut T, &EntityMap),
) -> &mut App {
    let column = Components {
        query: app.world_mut().query(),
        digest,
        remap,
    };
    register::<T>(app, column)
}

impl RegisterState for App {
    fn register_component_state<T: Component<Mutability = Mutable> + Save>(&mut self) -> &mut Self {
        register_component(self, Some(T::digest), T::remap)
    }

    fn register_component_state_with<T: Component<Mutability = Mutable> + Clone>(
        &mut self,
        digest: fn(&T, &mut StateHasher),
    ) -> &mut Self {
        register_component(self, Some(digest), |_, _| {})
    }

    fn register_linked_component_state_with<T: Component<Mutability = Mutable> + Clone>(
        &mut self,
        digest: fn(&T, &mut StateHasher),
        remap: fn(&mut T, &EntityMap),
    ) -> &mut Self {
        register_component(self, Some(digest), remap)
    }

    fn register_unhashed_component_state<T: Component<Mutability = Mutable> + Save>(
        &mut self,
    ) -> &mut Self {
        register_component(self, None, T::remap)
    }

    fn register_resource_state<T: Resource<Mutability = Mutable> + Save>(&mut self) -> &mut Self {
        register::<T>(self, OneResource::<T>(PhantomData))
    }

    fn add_tick_message<M: Message>(&mut self) -> &mut Self {
        register::<M>(self.add_message::<M>(), Unread::<M>(PhantomData))
    }
}

/// The name of each registered type, without its module.
pub fn registered_state(world: &World) -> Vec<&'static str> {
    let entries = world
        .get_resource::<Registry>()
        .map(|registry| &registry.entries);
    entries
        .into_iter()
        .flatten()
        .map(|entry| entry.name)
        .collect()
}

/// Undoes the registration of the type with this name, to check that your sync test notices.
pub fn forget_state(world: &mut World, name: &str) {
    Registry::scope(world, |_, registry| {
        registry.entries.retain(|entry| entry.name != name);
    });
}

/// The components that entities with a [`SaveId`] have and that a snapshot would miss. Bevy knows
/// their names only with its `debug` feature.
pub fn unregistered_components(world: &mut World) -> BTreeSet<String> {
    Registry::scope(world, |world, registry| {
        let is_known = |id| {
            id == TypeId::of::<SaveId>() || registry.entries.iter().any(|entry| entry.type_id == id)
        };
        (registry.saved.iter(world))
            .filter_map(|(entity, _)| world.inspect_entity(entity).ok())
            .flatten()
            .filter(|component| !component.type_id().is_some_and(is_known))
            .map(|component| component.name().shortname().to_string())
            .collect()
    })
}
