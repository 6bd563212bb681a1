//! What makes an entity part of the simulation.

use bevy::prelude::*;
use bevy_rapier2d::prelude::{RigidBody, Sleeping, Velocity};

/// A number that the game gives a body and never reuses. `Entity` values depend on what else has
/// been spawned, so anything that is ordered or printed uses this instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub u64);

/// A circle that Rapier moves round the torus. Its position is its `Transform` and its velocity
/// is its [`Velocity`].
///
/// Give a body no parent and no children, and do not interpolate its `Transform`: draw it with
/// another entity.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
#[require(Transform, Velocity, RigidBody::KinematicVelocityBased, Sleeping = Sleeping::disabled())]
#[non_exhaustive]
pub struct Body {
    /// Orders contacts that happen at the same instant.
    pub id: BodyId,
    /// The circle's radius.
    pub radius: f32,
    /// Which of the 32 layers it is on. Only the number's remainder by 32 counts.
    pub layer: u8,
    /// The layers that it touches, one bit each. Two bodies make a [`Contact`](crate::Contact)
    /// when either touches the other's layer.
    pub touches: u32,
}

impl Body {
    /// A body on layer 0 that touches every layer.
    pub fn new(id: BodyId, radius: f32) -> Self {
        Self {
            id,
            radius,
            layer: 0,
            touches: u32::MAX,
        }
    }

    /// Puts it on `layer`, from 0 to 31, touching the layers whose bits are set in `touches`.
    /// Layers that do not touch are never compared, so a crowd on one of them stays cheap.
    #[must_use]
    pub fn on_layer(self, layer: u8, touches: u32) -> Self {
        Self {
            layer,
            touches,
            ..self
        }
    }

    /// The components to spawn it with.
    pub fn at(self, position: Vec2, velocity: Vec2) -> (Self, Transform, Velocity) {
        let transform = Transform::from_translation(position.extend(0.0));
        (self, transform, Velocity::linear(velocity))
    }
}

/// The body that this one aims at or chases. One that is gone counts as none.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Target(pub Option<Entity>);
