//! The trait that all state implements, and its implementations for common types.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use bevy::{ecs::entity::EntityHashMap, math::DVec3, prelude::*};

use crate::StateHasher;

/// A value that can be part of a snapshot. Derive it.
pub trait Save: Clone + Send + Sync + 'static {
    /// Writes all of the value to the hasher.
    fn digest(&self, hasher: &mut StateHasher);

    /// Replaces each `Entity` in a value that has just been restored.
    fn remap(&mut self, _entities: &EntityMap) {}
}

/// What each entity of a snapshot is after a restore.
pub struct EntityMap(pub(crate) EntityHashMap<Entity>);

impl EntityMap {
    /// The entity that stands for `saved`; a placeholder if the snapshot did not hold it.
    pub fn get(&self, saved: Entity) -> Entity {
        self.0.get(&saved).copied().unwrap_or(Entity::PLACEHOLDER)
    }
}

impl Save for Entity {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.write_entity(*self);
    }

    fn remap(&mut self, entities: &EntityMap) {
        *self = entities.get(*self);
    }
}

/// Implements the trait for types that hold no entity.
macro_rules! plain {
    ($($($type:ty),+ => |$value:ident, $hasher:ident| $digest:expr;)+) => {$($(
        impl Save for $type {
            #[inline]
            fn digest(&self, $hasher: &mut StateHasher) {
                let $value = self;
                $digest
            }
        }
    )+)+};
}

plain! {
    bool, u8, u16, u32, usize, i8, i16, i32, i64, isize => |n, hasher| hasher.write(*n as u64);
    u64 => |n, hasher| hasher.write(*n);
    // The bits of a NaN differ between platforms.
    f32 => |x, hasher| hasher.write(if x.is_nan() { u64::MAX } else { x.to_bits().into() });
    f64 => |x, hasher| hasher.write(if x.is_nan() { u64::MAX } else { x.to_bits() });
    Vec2, Vec3, DVec3, Quat => |vector, hasher| vector.to_array().digest(hasher);
    Transform => |pose, hasher| (pose.translation, pose.rotation, pose.scale).digest(hasher);
    &'static str, String => |text, hasher| digest_all(text.as_bytes(), hasher);
}

fn digest_all<'a, T: Save>(
    items: impl IntoIterator<Item = &'a T, IntoIter: ExactSizeIterator>,
    hasher: &mut StateHasher,
) {
    let items = items.into_iter();
    hasher.write(items.len() as u64);
    items.for_each(|item| item.digest(hasher));
}

macro_rules! sequences {
    ($($type:ident),+) => {$(
        impl<T: Save> Save for $type<T> {
            #[inline]
            fn digest(&self, hasher: &mut StateHasher) {
                digest_all(self, hasher);
            }

            #[inline]
            fn remap(&mut self, entities: &EntityMap) {
                self.iter_mut().for_each(|item| item.remap(entities));
            }
        }
    )+};
}

sequences!(Option, Vec, VecDeque);

macro_rules! tuples {
    ($(($($type:ident $index:tt),+))+) => {$(
        impl<$($type: Save),+> Save for ($($type,)+) {
            #[inline]
            fn digest(&self, hasher: &mut StateHasher) {
                $(self.$index.digest(hasher);)+
            }

            #[inline]
            fn remap(&mut self, entities: &EntityMap) {
                $(self.$index.remap(entities);)+
            }
        }
    )+};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

impl<T: Save, const N: usize> Save for [T; N] {
    #[inline]
    fn digest(&self, hasher: &mut StateHasher) {
        self.iter().for_each(|item| item.digest(hasher));
    }

    #[inline]
    fn remap(&mut self, entities: &EntityMap) {
        self.iter_mut().for_each(|item| item.remap(entities));
    }
}

/// Its items must hold no `Entity`, whose order a restore changes.
impl<T: Save> Save for BTreeSet<T> {
    fn digest(&self, hasher: &mut StateHasher) {
        digest_all(self, hasher);
    }
}

/// Its keys must hold no `Entity`, whose order a restore changes.
impl<K: Save, V: Save> Save for BTreeMap<K, V> {
    fn digest(&self, hasher: &mut StateHasher) {
        digest_all(self.keys(), hasher);
        digest_all(self.values(), hasher);
    }

    fn remap(&mut self, entities: &EntityMap) {
        self.values_mut().for_each(|value| value.remap(entities));
    }
}

/// It is shared with the snapshot and not copied, so it must hold no `Entity`.
impl<T: Save> Save for Arc<T> {
    fn digest(&self, hasher: &mut StateHasher) {
        T::digest(self, hasher);
    }
}
