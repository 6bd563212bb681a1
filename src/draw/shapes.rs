//! Each body's outline and pen.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_game::{Side, Thing, frame::Sprite};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::canvas::{Pen, palette, shape};

/// The corners of a rock.
const CORNERS: usize = 11;

/// The pen that a body is drawn in.
pub fn pen(thing: Thing) -> Pen {
    match thing {
        _ if thing.is_friendly() => palette::SHIP,
        Thing::Asteroid(_) => palette::ROCK,
        Thing::LargeSaucer | Thing::SmallSaucer | Thing::Missile(Side::Saucer) => palette::SAUCER,
        Thing::Ace => palette::DANGER,
        Thing::Torpedo(_) => palette::TORPEDO,
        Thing::Planet => palette::PLANET,
        _ => palette::ENEMY,
    }
}

/// A body's lines, about its centre, when it points along `heading` at this time.
pub fn outline(body: &Sprite, heading: Option<f32>, seconds: f64) -> Vec<[Vec2; 2]> {
    let course = heading.unwrap_or(body.velocity.to_angle());
    let spun = |rate: f32| (seconds * f64::from(rate)).rem_euclid(TAU.into()) as f32;
    let (lines, angle): (Vec<_>, _) = match body.thing {
        Thing::Asteroid(_) => {
            let (corners, rate) = rock(body.id);
            // Smaller pieces spin faster.
            (
                corners.array_windows().copied().collect(),
                spun(rate * 30.0 / (body.radius + 10.0)),
            )
        }
        Thing::Ship => (shape("ship").collect(), course),
        Thing::LargeSaucer | Thing::SmallSaucer => (shape("saucer").collect(), 0.0),
        Thing::Ace => (shape("saucer").chain(shape("chevrons")).collect(), 0.0),
        Thing::Carrier => (shape("carrier").collect(), course),
        Thing::Raider => (shape("raider").collect(), course),
        Thing::Decoy => (shape("decoy").collect(), spun(5.0)),
        Thing::Torpedo(_) => {
            let known = body
                .law
                .as_deref()
                .filter(|law| shape(law).next().is_some());
            (shape(known.unwrap_or("naive")).collect(), course)
        }
        Thing::Missile(_) | Thing::Planet => (Vec::new(), 0.0),
    };
    let nose = Vec2::from_angle(angle) * body.radius;
    lines
        .into_iter()
        .map(|line| line.map(|point| nose.rotate(point)))
        .collect()
}

/// A rock's corners, the first again at the end, and its rate of spin. Its id decides both.
fn rock(id: u64) -> ([Vec2; CORNERS + 1], f32) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(id);
    let dents = [rng.random_range(0..4), rng.random_range(5..CORNERS - 1)];
    let mut corners: [Vec2; CORNERS + 1] = std::array::from_fn(|corner| {
        let angle = TAU * (corner as f32 + rng.random_range(-0.3..0.3)) / CORNERS as f32;
        let reach = if dents.contains(&corner) {
            0.58..0.82
        } else {
            0.92..1.12
        };
        Vec2::from_angle(angle) * rng.random_range(reach)
    });
    corners[CORNERS] = corners[0];
    (
        corners,
        rng.random_range(0.3..1.2) * if rng.random() { 1.0 } else { -1.0 },
    )
}
