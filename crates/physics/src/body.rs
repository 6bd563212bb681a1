//! What makes an entity part of the simulation.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_rapier2d::prelude::{Damping, Velocity};
use deflection_snapshot::{RegisterState, Save};

use crate::{BodyId, Engine, Flight, Heading, Intent, Outline, Target, Weightless};

pub(crate) fn plugin(app: &mut App) {
    app.register_component_state::<Body>()
        .register_component_state::<Outline>()
        .register_component_state::<Transform>()
        .register_component_state_with::<Velocity>(|velocity, hasher| {
            (velocity.linear, velocity.angular).digest(hasher);
        })
        .register_component_state::<Heading>()
        .register_component_state::<Engine>()
        .register_component_state::<Intent>()
        .register_component_state::<Weightless>()
        .register_component_state::<Target>();
}

/// Something that moves round the torus: a circle, unless it has an [`Outline`]. Its position is
/// its `Transform`, and is also its centre of mass. Its [`Velocity`] moves it and turns its [`Heading`].
/// Nothing that it touches changes its course, unless it has `RigidBody::Dynamic`.
///
/// Give a body no parent and no children, and do not interpolate its `Transform`: draw it with
/// another entity.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[require(Transform, Velocity)]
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

    /// Returns the components that spawn this body at a position, with a velocity.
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
    damping: Option<&'static Damping>,
    weightless: Has<Weightless>,
}

impl FlyingItem<'_, '_> {
    /// Where the body is.
    pub fn position(&self) -> Vec2 {
        self.transform.translation.truncate()
    }

    /// The body's velocity, in world units a second.
    pub fn velocity(&self) -> Vec2 {
        self.velocity.linear
    }

    /// Its state, with the controls as they are now.
    pub fn flight(&self) -> Flight {
        let mut flight = flight_of(
            self.transform,
            self.velocity,
            self.heading,
            self.pilot,
            self.damping,
        );
        flight.weightless = self.weightless;
        flight
    }
}

/// The simulation and every prediction both start from this, so that they agree.
#[inline]
pub(crate) fn flight_of(
    transform: &Transform,
    velocity: &Velocity,
    heading: Option<&Heading>,
    pilot: Option<(&Engine, &Intent)>,
    damping: Option<&Damping>,
) -> Flight {
    let mut flight = Flight::new(transform.translation.truncate(), velocity.linear);
    flight.heading = heading.map_or(0.0, |heading| heading.0);
    flight.spin = velocity.angular;
    if let Some((engine, intent)) = pilot {
        (flight.engine, flight.intent) = (*engine, *intent);
    }
    if let Some(damping) = damping {
        flight.engine.drag += damping.linear_damping;
        flight.spin_damping = damping.angular_damping;
    }
    flight
}
