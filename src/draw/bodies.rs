//! The arena and the bodies in it.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use deflection_game::{Kind, frame::BodyView};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{ArenaCanvas, ShownMode, View, arena::Painter, shapes};
use crate::{
    appearances::{Form, Look},
    canvas::{Line, Pen, palette, shape},
    store::Settings,
};

/// More arcs round a ship than this could not be counted.
const MOST_ARCS: u32 = 8;
const RAYS: u32 = 24;

pub(super) fn draw(
    mut arena: ArenaCanvas,
    settings: Res<Settings>,
    view: Res<View>,
    mode: Res<ShownMode>,
) {
    let (mut painter, shown) = arena.painter();
    // Behind a menu the edges would only strike through its words.
    if !view.is_background() {
        edges(&mut painter);
    }
    for body in &shown.frame.bodies {
        let (at, pen, heading) = (shown.position(body), shapes::pen(body), shown.heading(body));
        let is_bystander = !shown.featured.is_empty() && !shown.featured.contains(&body.id);
        let pen = if is_bystander { pen.dim(0.35) } else { pen };
        for [from, to] in shapes::outline(body, heading, shown.seconds()) {
            painter.line(at + from, at + to, pen);
        }
        match Look::of(body).form {
            Form::Shot => missile(&mut painter, body, at, pen),
            Form::Globe if mode.has_planet() => planet(&mut painter, body, shown.seconds()),
            Form::Globe => sun(&mut painter, body, shown.seconds()),
            Form::Outline | Form::Circle => painter.keep_clear(at, 1.15 * body.radius),
            Form::Rock => {}
        }
        if let Some(heading) = heading.filter(|_| body.thrust > 0.0) {
            let flicker = if settings.flashes {
                (shown.frame.tick % 5 + body.id % 5) * 2 % 5
            } else {
                2
            };
            exhaust(
                &mut painter,
                body,
                at,
                Vec2::from_angle(heading),
                flicker as f32,
            );
        }
        if body.kind == Kind::SHIP {
            spare_hits(&mut painter, body, at, heading.unwrap_or(0.0), pen);
        }
        if body.shielded {
            painter.dashed_circle(at, 2.0 * body.radius, pen.thin());
        }
    }
    for ship in shown.frame.ships().filter(|_| shown.has_several_players()) {
        if let Some(player) = ship.player {
            number(&mut painter, shown.position(ship), ship.radius, player);
        }
    }
}

/// Writes a player's number beside their ship.
pub(super) fn number(painter: &mut Painter, at: Vec2, radius: f32, player: usize) {
    let away = Vec2::ONE.normalize() * (1.7 * radius * painter.scale + 9.0);
    painter.label_toward(at, away, palette::player(player), &(player + 1).to_string());
}

fn edges(painter: &mut Painter) {
    let size = painter.torus.size();
    // The edges need marking only where they are not the window's own.
    let bounds = painter.bounds();
    if painter.is_close_up() {
        painter.dashed(
            &[Vec2::X * size.x, Vec2::ZERO, Vec2::Y * size.y],
            palette::QUIET.dim(0.4),
        );
    } else if (painter.canvas.half - bounds.max).max_element() > 2.0 {
        let corner = |index: usize| {
            bounds.max
                * Vec2::new(
                    [1.0, -1.0][index / 2 % 2],
                    [1.0, -1.0][index.div_ceil(2) % 2],
                )
        };
        painter.canvas.scenery.extend((0..4).map(|side| Line {
            ends: [corner(side), corner(side + 1)],
            pen: palette::QUIET.dim(0.4),
        }));
    }
}

/// An arc round a ship for each hit that it can take and survive.
fn spare_hits(painter: &mut Painter, ship: &BodyView, at: Vec2, heading: f32, pen: Pen) {
    let spare = ship.hull.saturating_sub(1).min(MOST_ARCS);
    let each = TAU / spare.max(2) as f32;
    let radius = 1.5 * ship.radius + painter.fixed(1.0);
    for arc in 0..spare {
        // The gap between two of them is at the nose.
        let middle = Vec2::from_angle(heading + each * (arc as f32 + 0.5)) * radius;
        painter.arc(at, middle, 0.3 * each, pen.dim(0.75));
    }
}

fn missile(painter: &mut Painter, body: &BodyView, at: Vec2, pen: Pen) {
    let along = body.velocity.normalize_or(Vec2::X);
    if body.shot.is_some_and(|shot| shot.expects_hit) {
        let nose = along * painter.fixed(1.5).max(body.radius);
        for [from, to] in shape("dart") {
            painter.line(
                at + nose.rotate(from),
                at + nose.rotate(to),
                palette::DANGER.wide(2.2),
            );
        }
        return;
    }
    painter.dot(at, pen.wide(4.2));
    painter.line(
        at,
        at - (body.velocity * 0.025).clamp_length_max(16.0),
        pen.dim(0.6).thin(),
    );
    if body.radius * painter.scale > 3.0 {
        painter.circle(at, body.radius, pen);
    }
}

fn exhaust(painter: &mut Painter, body: &BodyView, at: Vec2, along: Vec2, flicker: f32) {
    let nose = along * body.radius;
    let length = (0.5 + 1.1 * body.thrust) * (0.8 + 0.1 * flicker);
    let flame = Look::of(body).flame;
    let (stern, length) = (flame.from, flame.length * length);
    let flame = [
        Vec2::new(stern, 0.3),
        Vec2::new(stern - length, 0.0),
        Vec2::new(stern, -0.3),
    ];
    painter.path(flame.map(|point| at + nose.rotate(point)), palette::EXHAUST);
}

/// A disc with rays that slowly reach out and draw in. Only the disc is solid.
fn sun(painter: &mut Painter, body: &BodyView, seconds: f64) {
    let (centre, radius) = (body.position, body.radius);
    painter.circle(centre, radius, palette::SUN.wide(3.0));
    for (share, brightness) in [(0.9, 0.6), (0.76, 0.4), (0.56, 0.25)] {
        painter.circle(centre, share * radius, palette::SUN.dim(brightness));
    }
    let phase = (seconds * 1.2).rem_euclid(TAU.into()) as f32;
    for ray in 0..RAYS {
        let out = Vec2::from_angle(TAU * ray as f32 / RAYS as f32) * radius;
        let reach = 1.28 + 0.08 * ops::sin(phase + PI * ray as f32);
        let pen = palette::EXHAUST.dim(0.8).thin();
        painter.line(centre + out * 1.1, centre + out * reach, pen);
    }
}

/// A turning globe. Its radius decides its tint, tilt and markings, so each system has its own.
fn planet(painter: &mut Painter, body: &BodyView, seconds: f64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(body.radius.to_bits().into());
    let tint = Color::hsl(rng.random_range(150.0..290.0), 0.85, 0.72).to_srgba();
    let pen = Pen {
        colour: tint.to_vec3(),
        ..shapes::pen(body)
    };
    let axis = Vec2::from_angle(rng.random_range(-0.6..0.6)) * body.radius;
    let (bands, meridians) = (rng.random_range(3..7), rng.random_range(3..7));
    let curve = |point: &dyn Fn(f32) -> Vec2| {
        (0..=16)
            .map(|step| body.position + axis.rotate(point(PI * step as f32 / 16.0)))
            .collect::<Vec<_>>()
    };

    painter.circle(body.position, body.radius, pen.wide(2.4));
    for band in 1..=bands {
        let rim = Vec2::from_angle(PI * (band as f32 / (bands + 1) as f32 - 0.5));
        let sag = |along: f32| {
            Vec2::new(
                ops::cos(along) * rim.x,
                rim.y - 0.16 * rim.x * rim.x * ops::sin(along),
            )
        };
        painter.path(curve(&sag), pen.dim(0.5).thin());
    }
    let turned = (seconds * 0.15).rem_euclid(TAU.into()) as f32;
    for meridian in 0..meridians {
        let across = -ops::cos((turned + PI * meridian as f32 / meridians as f32).rem_euclid(PI));
        painter.path(
            curve(&|along| Vec2::new(across * ops::sin(along), ops::cos(along))),
            pen.dim(0.35).thin(),
        );
    }
}
