//! Each body's outline and pen.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_game::{frame::BodyView, world::Team};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    appearances::{Form, Look, Turn},
    canvas::{Pen, palette, ring, shape},
};

/// The corners of a rock.
const CORNERS: usize = 11;
/// The sides of a plain circle.
const SIDES: u32 = 24;

/// The pen that a body is drawn in.
pub fn pen(body: &BodyView) -> Pen {
    match body.player.filter(|_| body.team == Team::Players) {
        Some(player) => palette::player(player),
        None => Look::of(body).pen(body.team),
    }
}

/// A body's lines, about its centre, when it points along `heading` at this time.
pub fn outline(body: &BodyView, heading: Option<f32>, seconds: f64) -> Vec<[Vec2; 2]> {
    let look = Look::of(body);
    let spun = |rate: f32| (seconds * f64::from(rate)).rem_euclid(TAU.into()) as f32;
    let (lines, angle): (Vec<_>, _) = match look.form {
        Form::Rock => {
            let (corners, rate) = rock(body.id);
            // Smaller pieces spin faster.
            (
                corners.array_windows().copied().collect(),
                spun(rate * 30.0 / (body.radius + 10.0)),
            )
        }
        Form::Outline => {
            let steering = body.steered.filter(|_| look.by_steering);
            let mut lines: Vec<_> = steering.iter().flat_map(|it| shape(it.name())).collect();
            if lines.is_empty() {
                lines.extend(look.shapes.iter().flat_map(|name| shape(name)));
            }
            let angle = match look.turn {
                Turn::Course => heading.unwrap_or(body.velocity.to_angle()),
                Turn::Upright => 0.0,
                Turn::Spin(rate) => spun(rate),
            };
            (lines, angle)
        }
        Form::Circle => {
            let corners: Vec<_> = ring(Vec2::ZERO, 1.0, SIDES).collect();
            (corners.array_windows().copied().collect(), 0.0)
        }
        Form::Shot | Form::Globe => (Vec::new(), 0.0),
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
