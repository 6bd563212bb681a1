//! What a contact does to two bodies that both survive it.

use bevy::prelude::*;
use bevy_rapier2d::parry::mass_properties::MassProperties;

use crate::{Body, Outline};

impl Body {
    /// Its mass, at this mass for each unit of area: its outline's if it has one, or its circle's.
    pub fn mass(&self, outline: Option<&Outline>, density: f32) -> f32 {
        match outline {
            Some(outline) => outline.mass(density),
            None => MassProperties::from_ball(density, self.radius).mass(),
        }
    }
}

/// The velocities of two bodies after they bounce. Neither is set spinning.
///
/// `normal` is a [`Contact`](crate::Contact)'s. `restitution` is the share of their closing speed
/// with which they part, from 0 to 1. A body of infinite mass is not moved, and two that are already
/// parting are left alone.
pub fn bounce(
    velocities: [Vec2; 2],
    masses: [f32; 2],
    normal: Vec2,
    restitution: f32,
) -> [Vec2; 2] {
    let closing = (velocities[0] - velocities[1]).dot(normal);
    let [first, second] = masses.map(|mass| mass.max(1e-12).recip());
    if closing <= 0.0 || first + second == 0.0 {
        return velocities;
    }
    let change = normal * closing * (1.0 + restitution.clamp(0.0, 1.0));
    [
        velocities[0] - change * (first / (first + second)),
        velocities[1] + change * (second / (first + second)),
    ]
}
