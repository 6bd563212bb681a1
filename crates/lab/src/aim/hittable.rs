//! Whether a ship could have been hit at all, by trying every direction. It is the reference for
//! the aimers, so it shares no code with them or with the physics.

use std::f64::consts::TAU;

use bevy::math::{DVec2, Vec2};
use deflection_game::rules::Rules;

use crate::sky::{Sphere, Spheres};

/// At the end of a saucer's range, neighbouring shots are a tenth of the ship's width apart.
const DIRECTIONS: u32 = 1440;
const STEP: f64 = 1.0 / 60.0;
/// Adding this and taking it away again rounds to a whole number, far sooner than `round` does.
const WHOLE: f64 = (3_u64 << 51) as f64;

/// A planet, moon or star at one tick.
struct Mass {
    centre: DVec2,
    gm: f64,
    radius: f64,
}

/// The acceleration at this distance from a mass. It fades to nothing at half the arena's shorter side.
fn pull(gm: f64, distance: f64, arena: DVec2) -> f64 {
    let left = (5.0 - distance * (10.0 / arena.min_element())).clamp(0.0, 1.0);
    gm / (distance * distance) * left * left * (3.0 - 2.0 * left)
}

fn masses(spheres: &Spheres, seconds: f64, arena: DVec2) -> Vec<Mass> {
    let mass = |sphere: &Sphere, rate: f64| Mass {
        centre: arena / 2.0
            + DVec2::from_angle(f64::from(sphere.angle) + rate * seconds) * f64::from(sphere.orbit),
        gm: sphere.gm.into(),
        radius: sphere.radius.into(),
    };
    let moving = spheres.moving.iter().map(|sphere| {
        let orbit = f64::from(sphere.orbit);
        let inward = match spheres.planet {
            Some(planet) => pull(planet.gm.into(), orbit, arena),
            None => pull(sphere.gm.into(), 2.0 * orbit, arena),
        };
        mass(sphere, (inward / orbit).sqrt())
    });
    let fixed = spheres.planet.iter().map(|sphere| mass(sphere, 0.0));
    fixed.chain(moving).collect()
}

/// Whether a shot from the gun hits in any direction. `course` is where the ship was at each tick of the missile's life.
pub(super) fn some_direction_hits(
    rules: &Rules,
    spheres: &Spheres,
    gun: DVec2,
    course: &[Vec2],
) -> bool {
    let arena = rules.arena.size.as_dvec2();
    let per_lap = arena.recip();
    let short = |offset: DVec2| offset - (offset * per_lap + WHOLE - WHOLE) * arena;
    let missile_radius = f64::from(rules.missile.radius);
    let muzzle = 2.0 * (f64::from(rules.saucer.small.radius) + missile_radius);
    let reach = f64::from(rules.ship.radius) + missile_radius;
    let launch = |index: u32| {
        let direction = DVec2::from_angle(TAU * f64::from(index) / f64::from(DIRECTIONS));
        (
            gun + direction * muzzle,
            direction * f64::from(rules.saucer.gun.speed),
        )
    };
    // They all fly together, since one missile's steps must wait for each other and those of many need not.
    let mut missiles = Vec::from_iter((0..DIRECTIONS).map(launch));
    course.array_windows().zip(0..).any(|([from, to], tick)| {
        for mass in masses(spheres, f64::from(tick) * STEP, arena) {
            missiles.retain_mut(|(missile, velocity)| {
                let inward = short(mass.centre - *missile);
                let distance = inward.length();
                *velocity += inward * (pull(mass.gm, distance, arena) / distance * STEP);
                distance > mass.radius + missile_radius
            });
        }
        let (ship, ships_move) = (from.as_dvec2(), short((to - from).as_dvec2()));
        missiles.iter_mut().any(|(missile, velocity)| {
            let (offset, change) = (short(ship - *missile), ships_move - *velocity * STEP);
            *missile += *velocity * STEP;
            let is_near =
                offset.length_squared() <= 2.0 * (reach * reach + change.length_squared());
            is_near && {
                let share = -offset.dot(change) / change.length_squared().max(1e-12);
                (offset + change * share.clamp(0.0, 1.0)).length_squared() <= reach * reach
            }
        })
    })
}
