//! What makes an entity part of the simulation.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_rapier2d::prelude::{RigidBody, Sleeping, Velocity};
use deflection_snapshot::{RegisterState, Save};

use crate::{BodyId, Engine, Flight, Heading, Intent, Outline, Target, Weightless};

pub(crate) fn plugin(app: &mut App) {
    app.register_component_state::<Body>()
        .register_component_state::<Outline>()
        .register_component_state::<Transform>()
        .register_component_state_with::<Velocity>(|it, hasher| {
            (it.linear, it.angular).digest(hasher);
        })
        .register_component_state::<Heading>()
        .register_component_state::<Engine>()
        .register_component_state::<Intent>()
        .register_component_state::<Weightless>()
        .register_component_state::<Target>();
}

/// Something that moves round the torus: a circle, unless it has an [`Outline`]. Its position is
/// its `Transform` and its velocity is its [`Velocity`].
///
/// Give a body no parent and no children, and do not interpolate its `Transform`: draw it with
/// another entity.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[require(Transform, Velocity, RigidBody::KinematicVelocityBased, Sleeping = Sleeping::disabled())]
#[non_exhaustive]
pub struct Body {
    /// Orders contacts that happen at the same instant.
    pub id: BodyId,
    /// The circle's radius. With an outline, make it that of the [circle round it](Outline::radius).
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

/// Reads a body's [`Flight`] in a query.
#[derive(QueryData)]
pub struct Flying {
    transform: &'static Transform,
    velocity: &'static Velocity,
    heading: Option<&'static Heading>,
    pilot: Option<(&'static Engine, &'static Intent)>,
    weightless: Has<Weightless>,
}

impl FlyingItem<'_, '_> {
    /// Where the body is.
    pub fn position(&self) -> Vec2 {
        self.transform.translation.truncate()
    }

    /// How it is moving.
    pub fn velocity(&self) -> Vec2 {
        self.velocity.linear
    }

    /// Its state, with the controls as they are now.
    pub fn flight(&self) -> Flight {
        let mut flight = Flight::new(self.position(), self.velocity());
        flight.heading = self.heading.map_or(0.0, |heading| heading.0);
        flight.weightless = self.weightless;
        if let Some((engine, intent)) = self.pilot {
            (flight.engine, flight.intent) = (*engine, *intent);
        }
        flight
    }
}
