//! Leading a rival.

use bevy::prelude::*;
use deflection_gunnery::{AimRequest, Aimer, Weapon};

use crate::autopilot::{Situation, attack::is_clear_of_wells, perception::Sighting};

/// Where to point for a shot.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// In radians.
    pub heading: f32,
    /// By how much the heading may be off, for the shot to hit all the same.
    pub tolerance: f32,
    /// Whether the shot would get there.
    pub is_good: bool,
}

/// Aims in the ship's own frame, because its shots inherit its velocity. Gravity pulls the shot and
/// the rival differently, so a second pass allows for the difference.
pub(super) fn aim(situation: &Situation, rival: &Sighting) -> Aim {
    let (ship, keys) = (&situation.ship, &situation.rules.ship);
    let weapon = Weapon::new(keys.gun.speed, keys.gun.life).with_muzzle(keys.radius);
    let solve = |position: Vec2| {
        let request = AimRequest::new(
            weapon,
            ship.position,
            position,
            rival.flight.velocity - ship.velocity,
        );
        Aimer::Iterative.aim(&request.on(situation.torus).with_target_radius(rival.radius))
    };
    let mut solution = solve(rival.flight.position);
    if !situation.gravity.wells().is_empty() {
        // What a body falls in a time is set by the pull a third of the way along.
        let time = solution.time.min(keys.gun.life);
        let pull =
            |from: Vec2, velocity: Vec2| situation.gravity.pull(from + velocity * time / 3.0);
        let on_shot = pull(
            ship.position,
            ship.velocity + solution.direction * keys.gun.speed,
        );
        let on_rival = pull(rival.flight.position, rival.flight.velocity);
        solution = solve(rival.flight.position + (on_rival - on_shot) * time * time / 2.0);
    }
    Aim {
        heading: solution.direction.to_angle(),
        tolerance: rival.radius / solution.aim_point.distance(ship.position).max(1.0),
        is_good: solution.expects_hit
            && is_clear_of_wells(situation, keys.gun.speed, solution.time),
    }
}
