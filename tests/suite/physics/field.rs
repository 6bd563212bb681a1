//! An arena of dynamic bodies, for the tests of the solver.

use bevy::prelude::*;
use deflection_physics::{
    Body, BodyId, ColliderMassProperties, Friction, Heading, Outline, PhysicsPlugin, Restitution,
    RigidBody, Velocity,
};
use deflection_snapshot::SaveId;
use rand::RngExt;

use crate::support::{Dice, position_of, square, started};

/// The side of the arena.
pub const SIDE: f32 = 1024.0;

pub struct Field {
    pub app: App,
    bodies: u64,
}

impl Field {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(add: impl FnOnce(&mut App)) -> Self {
        let app = started(PhysicsPlugin::new(square()), 1, add);
        Self { app, bodies: 0 }
    }

    /// A circle that is not dynamic.
    pub fn circle(&mut self, radius: f32, position: Vec2, velocity: Vec2) -> EntityWorldMut<'_> {
        self.bodies += 1;
        let body = Body::new(BodyId(self.bodies), radius).at(square().wrap(position), velocity);
        (self.app.world_mut()).spawn((body, Heading(0.0), SaveId(self.bodies)))
    }

    /// A body with an outline that is not dynamic.
    pub fn shape(
        &mut self,
        outline: Outline,
        position: Vec2,
        velocity: Vec2,
    ) -> EntityWorldMut<'_> {
        let mut entity = self.circle(outline.radius(), position, velocity);
        entity.insert(outline);
        entity
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.app.update());
    }

    pub fn position(&self, body: Entity) -> Vec2 {
        position_of(&self.app, body)
    }

    pub fn velocity(&self, body: Entity) -> Velocity {
        *self.app.world().get(body).unwrap()
    }

    pub fn heading(&self, body: Entity) -> f32 {
        self.app.world().get::<Heading>(body).unwrap().0
    }

    /// The shortest way from one body to another.
    pub fn offset(&self, from: Entity, to: Entity) -> Vec2 {
        (self.position(to) - self.position(from) + SIDE / 2.0).rem_euclid(Vec2::splat(SIDE))
            - SIDE / 2.0
    }
}

/// What makes a body dynamic.
pub fn dynamic(mass: f32, restitution: f32, friction: f32) -> impl Bundle {
    (
        RigidBody::Dynamic,
        ColliderMassProperties::Mass(mass),
        Restitution::new(restitution),
        Friction::new(friction),
    )
}

pub fn rectangle(width: f32, height: f32) -> Outline {
    let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    Outline::polygon(corners.map(|corner| Vec2::from(corner) * vec2(width, height) / 2.0)).unwrap()
}

/// Eleven corners, two of them dented.
pub fn rock(radius: f32, dice: &mut Dice) -> Outline {
    let corners = (0..11).map(|corner| {
        let reach = if corner % 5 == 2 {
            0.58..0.82
        } else {
            0.92..1.12
        };
        Vec2::from_angle(std::f32::consts::TAU * corner as f32 / 11.0)
            * radius
            * dice.random_range(reach)
    });
    Outline::polygon(corners).unwrap()
}
