//! A body as the solver sees it, read from its components.

use std::f32::consts::PI;

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_rapier2d::prelude::{
    ColliderMassProperties, ExternalImpulse, Friction, LockedAxes, Restitution, RigidBody, Sensor,
    Velocity,
};
use deflection_motion::Heading;

use crate::{Body, Outline};

/// Masses are kept within these, since Rapier takes a mass of zero to be infinite.
const LEAST_MASS: f32 = 1e-9;
const MOST_MASS: f32 = 1e18;

/// The components of a body that the solver reads and writes.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Solid {
    body: &'static Body,
    outline: Option<&'static Outline>,
    kind: Option<&'static RigidBody>,
    mass: Option<&'static ColliderMassProperties>,
    friction: Option<&'static Friction>,
    restitution: Option<&'static Restitution>,
    locked: Option<&'static LockedAxes>,
    pub is_sensor: Has<Sensor>,
    pub transform: &'static mut Transform,
    pub velocity: &'static mut Velocity,
    pub heading: Option<&'static mut Heading>,
}

/// A copy of a body, which the solver moves.
#[derive(Clone)]
pub(super) struct Member {
    pub is_dynamic: bool,
    pub position: Vec2,
    pub heading: f32,
    pub velocity: Velocity,
    pub radius: f32,
    pub outline: Option<Outline>,
    pub mass: f32,
    /// Its moment of inertia about its position.
    pub inertia: f32,
    pub locked: LockedAxes,
    pub friction: Friction,
    pub restitution: Restitution,
}

impl SolidReadOnlyItem<'_, '_> {
    pub fn is_dynamic(&self) -> bool {
        self.kind == Some(&RigidBody::Dynamic)
    }

    /// Whether its state is fit to give to Rapier.
    pub fn is_finite(&self) -> bool {
        let heading = self.heading.map_or(0.0, |heading| heading.0);
        let Velocity { linear, angular } = self.velocity;
        self.transform.translation.is_finite()
            && (linear.length_squared() + angular * angular + heading).is_finite()
            && (self.body.radius * self.body.radius).is_finite()
    }
}

impl SolidItem<'_, '_> {
    pub fn member(&self) -> Member {
        let radius = (self.outline).map_or(self.body.radius.max(0.0), Outline::radius);
        let disc = (PI * radius * radius, radius * radius / 2.0);
        let (area, gyration_squared) = self
            .outline
            .map_or(disc, Outline::area_and_gyration_squared);
        let (mass, inertia) = match self.mass.copied().unwrap_or_default() {
            ColliderMassProperties::Density(density) => (density * area, None),
            ColliderMassProperties::Mass(mass) => (mass, None),
            ColliderMassProperties::MassProperties(given) => {
                (given.mass, Some(given.principal_inertia))
            }
        };
        let mass = LEAST_MASS.max(mass).min(MOST_MASS);
        let mut locked = self.locked.copied().unwrap_or_default();
        if self.outline.is_some() && self.heading.is_none() {
            locked |= LockedAxes::ROTATION_LOCKED;
        }
        Member {
            is_dynamic: self.kind == Some(&RigidBody::Dynamic),
            position: self.transform.translation.truncate(),
            heading: self.heading.as_ref().map_or(0.0, |heading| heading.0),
            velocity: *self.velocity,
            radius,
            outline: self.outline.cloned(),
            mass,
            inertia: inertia.unwrap_or(mass * gyration_squared).max(0.0),
            locked,
            friction: self.friction.copied().unwrap_or_default(),
            restitution: self.restitution.copied().unwrap_or_default(),
        }
    }

    /// Changes a dynamic body's velocity and spin by an impulse.
    pub fn shove(&mut self, impulse: ExternalImpulse) {
        let member = self.member();
        if !member.is_dynamic {
            return;
        }
        let is_free = |axis| !member.locked.contains(axis);
        let axes = [
            LockedAxes::TRANSLATION_LOCKED_X,
            LockedAxes::TRANSLATION_LOCKED_Y,
        ];
        let free = BVec2::from(axes.map(is_free));
        self.velocity.linear += Vec2::select(free, impulse.impulse / member.mass, Vec2::ZERO);
        if is_free(LockedAxes::ROTATION_LOCKED_Z) && member.inertia > 0.0 {
            self.velocity.angular += impulse.torque_impulse / member.inertia;
        }
    }
}
