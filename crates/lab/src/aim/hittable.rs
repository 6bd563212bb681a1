//! Whether a ship could have been hit at all, by trying every direction. It is the reference for
//! the aimers, so it shares no code with them or with the physics.

use std::f64::consts::TAU;

use bevy::math::{DVec2, Vec2};
use deflection_game::rules::Rules;

/// At the end of a saucer's range, neighbouring shots are a tenth of the ship's width apart.
const DIRECTIONS: u32 = 1440;
const STEP: f64 = 1.0 / 60.0;

/// `course` is where the ship was at each tick of the missile's life.
pub(super) fn some_direction_hits(rules: &Rules, gun: DVec2, course: &[Vec2]) -> bool {
    let arena = rules.arena.size.as_dvec2();
    let short = |offset: DVec2| {
        let laps = (offset / arena + DVec2::splat(0.5).copysign(offset)).as_ivec2();
        offset - laps.as_dvec2() * arena
    };
    let missile_radius = f64::from(rules.missile.radius);
    let muzzle = 2.0 * (f64::from(rules.saucer.small.radius) + missile_radius);
    let reach = f64::from(rules.ship.radius) + missile_radius;
    let (gm, surface) = (
        f64::from(rules.planet.gm),
        f64::from(rules.planet.radius) + missile_radius,
    );
    let moves: Vec<_> = course
        .array_windows()
        .map(|[from, to]| (from.as_dvec2(), short((to - from).as_dvec2())))
        .collect();

    (0..DIRECTIONS).any(|index| {
        let direction = DVec2::from_angle(TAU * f64::from(index) / f64::from(DIRECTIONS));
        let (mut missile, mut velocity) = (
            gun + direction * muzzle,
            direction * f64::from(rules.saucer.gun.speed),
        );
        for (ship, ships_move) in &moves {
            if gm > 0.0 {
                let inward = short(arena / 2.0 - missile);
                let distance = inward.length();
                if distance <= surface {
                    return false;
                }
                let left = (5.0 - 10.0 * distance / arena.min_element()).clamp(0.0, 1.0);
                velocity +=
                    inward * (gm / distance.powi(3) * left * left * (3.0 - 2.0 * left) * STEP);
            }
            let (offset, change) = (short(*ship - missile), *ships_move - velocity * STEP);
            let share = (-offset.dot(change) / change.length_squared().max(1e-12)).clamp(0.0, 1.0);
            if (offset + change * share).length_squared() <= reach * reach {
                return true;
            }
            missile += velocity * STEP;
        }
        false
    })
}
