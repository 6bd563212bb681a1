//! Lays out a round. The ships stand evenly round the centre, at a random angle and in a random
//! order, so that no seat has the better place.

use std::f32::consts::{FRAC_PI_2, TAU};

use deflection_rules::ArenaKind;
use deflection_world::prelude::*;

/// The rocks lie this share of the way to the ships, and drift at speeds between these.
const ROCKS_AT: [f32; 2] = [0.3, 0.55];
const DRIFT: [f32; 2] = [20.0, 55.0];

/// Where a ship begins, and its heading in radians.
pub(super) struct Start {
    pub position: Vec2,
    pub heading: f32,
}

/// The arena that a scenario's own first round is most like.
pub(super) fn nearest_kind(scenario: &Scenario, gravity: &Gravity) -> ArenaKind {
    if !gravity.moons().is_empty() {
        ArenaKind::Moons
    } else if !gravity.wells().is_empty() {
        ArenaKind::Sun
    } else if !scenario.asteroids.is_empty() {
        ArenaKind::Rocks
    } else {
        ArenaKind::Open
    }
}

/// Spawns all but the ships. Gives the gravity, and a start for each of them.
pub(super) fn lay_out(
    spawner: &mut Spawner,
    arena: ArenaKind,
    ships: usize,
    chance: &mut Chance,
) -> (Gravity, Vec<Start>) {
    let rules = Rules::clone(&spawner.rules);
    let (keys, centre, gravity) = (
        rules.versus(),
        rules.torus().centre(),
        gravity(&rules, arena, chance),
    );
    spawn_planet(&mut spawner.commands, &gravity);
    spawn_moons(spawner, &gravity, Kind::MOON);
    if arena == ArenaKind::Rocks {
        for angle in spread(keys.rocks as usize, chance) {
            let out = Vec2::from_angle(angle);
            let position = centre + out * keys.start * chance.between(ROCKS_AT);
            let velocity = out
                .perp()
                .rotate(Vec2::from_angle(chance.between([-0.9, 0.3])));
            spawn_asteroid(
                spawner,
                Size::Large,
                (position, velocity * chance.between(DRIFT)),
            );
        }
    }
    let mut angles = spread(ships, chance);
    let starts = std::iter::from_fn(|| chance.take(&mut angles)).map(|angle| Start {
        position: centre + Vec2::from_angle(angle) * keys.start,
        heading: angle + FRAC_PI_2,
    });
    (gravity, starts.collect())
}

/// Gives `count` angles that are evenly spaced round a circle, from a random first one.
fn spread(count: usize, chance: &mut Chance) -> Vec<f32> {
    let first = chance.between([0.0, TAU]);
    (0..count)
        .map(|index| first + TAU * index as f32 / count as f32)
        .collect()
}

fn gravity(rules: &Rules, arena: ArenaKind, chance: &mut Chance) -> Gravity {
    let (keys, torus) = (rules.versus(), rules.torus());
    let (body, count) = match arena {
        ArenaKind::Open | ArenaKind::Rocks => return Gravity::new(torus, []),
        ArenaKind::Sun => (&keys.sun, 0),
        ArenaKind::Moons => (&keys.planet, keys.moons.count),
    };
    let (well, moons) = (Well::central(torus, body.gm, body.radius), &keys.moons);
    let angles = spread(count as usize, chance).into_iter();
    let moons =
        angles.map(|angle| Moon::orbiting(&well, moons.orbit, angle, moons.gm, moons.radius));
    Gravity::new(torus, [well]).with_moons(moons)
}
