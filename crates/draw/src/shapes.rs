//! Each body's outline and pen.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_canvas::{Pen, Rank, palette, ring_lines, shape};
use deflection_catalogue::{Form, Look, Turn};
use deflection_game::{
    Kind,
    frame::BodyView,
    world::{Team, rock_shape},
};
use deflection_gunnery::Aimer;
use deflection_play::ShownFrame;

/// The sides of a plain circle.
const SIDES: u32 = 24;

/// The pen that a body is drawn in.
pub fn pen(body: &BodyView) -> Pen {
    let look = Look::of(body);
    let player = (body.player).filter(|_| body.team == Team::Players && !look.has_own_pen());
    player
        .map_or(look.pen(body.team), palette::player)
        .ranked(rank(body))
}

/// A body's place in the order of brightness.
pub fn rank(body: &BodyView) -> Rank {
    let look = Look::of(body);
    match body.team {
        _ if look.pickup => Rank::Pickup,
        // Nothing that flies beside a ship should be taken for it.
        Team::Players if body.kind != Kind::SHIP && look.form == Form::Outline => Rank::Pickup,
        Team::Players => Rank::Ship,
        _ if look.explodes || look.form == Form::Shot => Rank::Threat,
        _ => Rank::Enemy,
    }
}

/// A dish of radius 1 that wears the head of this aimer.
pub fn crested(aimer: Aimer) -> impl Iterator<Item = [Vec2; 2]> {
    let upright = |line: [Vec2; 2]| line.map(|point| point.perp() * 0.8 + Vec2::Y * 0.7);
    shape("dish").chain(shape(&format!("head-{aimer}")).map(upright))
}

/// The shape of the ship of the player with this number, counted from 0.
pub fn player_shape(player: usize) -> &'static str {
    ["ship", "player-2", "player-3", "player-4"][player % 4]
}

/// How far something that spins at this many radians a second has turned.
pub fn spun(rate: f32, seconds: f64) -> f32 {
    (seconds * f64::from(rate)).rem_euclid(TAU.into()) as f32
}

/// The angle by which a body's shapes are turned.
pub fn angle(body: &BodyView, look: &Look, heading: Option<f32>, seconds: f64) -> f32 {
    match look.turn {
        Turn::Course => heading.unwrap_or(body.velocity.to_angle()),
        Turn::Upright => heading.unwrap_or(0.0),
        Turn::Spin(rate) => spun(rate, seconds),
    }
}

/// A body's lines, about its centre, when it points along `heading` at this instant. A ship has
/// its player's shape, except in the campaign: there it keeps its model's, which is what it collides by.
pub fn outline(body: &BodyView, heading: Option<f32>, shown: &ShownFrame) -> Vec<[Vec2; 2]> {
    let (look, seconds) = (Look::of(body), shown.seconds());
    let mut players = shown.frame.players.iter();
    let has_own_shape = body.kind == Kind::SHIP && players.all(|player| player.gear.is_none());
    let (lines, angle): (Vec<_>, _) = match look.form {
        Form::Rock => {
            let seed = body.rock_seed.map_or(body.id, u64::from);
            let (corners, rate) = rock_shape(seed, body.radius);
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            // One that collides by its outline is turned by the game.
            let angle = heading.unwrap_or_else(|| spun(rate, seconds));
            (sides.map(|(from, to)| [*from, *to]).collect(), angle)
        }
        Form::Outline => {
            let steering = body.steered.filter(|_| look.by_steering);
            let mut lines = steering.map_or_else(Vec::new, |by| shape(by.name()).collect());
            lines.extend(
                body.condition
                    .aimer
                    .filter(|_| look.crested)
                    .into_iter()
                    .flat_map(crested),
            );
            if lines.is_empty() {
                let own = body.player.filter(|_| has_own_shape);
                let name = |name: &'static String| match own {
                    Some(player) if name == "ship" => player_shape(player),
                    _ => name,
                };
                lines.extend(look.shapes.iter().map(name).flat_map(shape));
            }
            (lines, angle(body, look, heading, seconds))
        }
        Form::Circle => (ring_lines(Vec2::ZERO, 1.0, SIDES).collect(), 0.0),
        Form::Shot | Form::Slug | Form::Globe | Form::Moon | Form::Star => (Vec::new(), 0.0),
    };
    let nose = Vec2::from_angle(angle) * body.radius;
    let turned = |line: [Vec2; 2]| line.map(|point| nose.rotate(point));
    lines.into_iter().map(turned).collect()
}
