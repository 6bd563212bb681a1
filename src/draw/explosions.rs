//! The particles that each event throws up.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_game::{Event, Kind, frame::BodyView};

use super::{
    particles::{Form, Particles},
    shapes,
};
use crate::{
    appearances::{Explosion, Look, Ring},
    canvas::{Pen, palette},
    play::ShownFrame,
    store::Settings,
};

const WHITE_HOT: Pen = Pen::rgb(0xFFF4DC);

pub(super) fn react(
    mut particles: ResMut<Particles>,
    shown: Res<ShownFrame>,
    settings: Res<Settings>,
) {
    let particles = &mut *particles;
    // The points that follow a wreck are shown there.
    let mut last_wreck = None;
    for seen in &shown.events {
        match (&seen.event, &seen.body) {
            (Event::Destroyed { .. }, Some(body))
                if Look::of(body).explosion != Explosion::None =>
            {
                explode(particles, body, shown.seconds(), &settings);
                last_wreck = Some(body.position);
            }
            (Event::Damaged { .. }, Some(body)) => damage(particles, body, &settings),
            (&Event::Scored { points, .. }, _) if points >= 150 => {
                if let Some(at) = last_wreck {
                    let words = Form::Words(points.to_string());
                    particles.add(words, at, Vec2::Y * 40.0, palette::HIGHLIGHT, 1.4);
                }
            }
            (Event::Spawned { .. }, Some(body))
                if Look::of(body).rings.contains(&Ring::Appears) =>
            {
                let ring = Form::Ring([7.0 * body.radius, body.radius]);
                particles.add(ring, body.position, body.velocity, shapes::pen(body), 0.45);
            }
            (Event::Removed { .. }, Some(body)) if Look::of(body).rings.contains(&Ring::Leaves) => {
                let ring = Form::Ring([body.radius, 4.0 * body.radius]);
                particles.add(ring, body.position, Vec2::ZERO, shapes::pen(body), 0.35);
            }
            _ => {}
        }
    }
}

fn explode(particles: &mut Particles, body: &BodyView, seconds: f64, settings: &Settings) {
    let (pen, at, look) = (shapes::pen(body), body.position, Look::of(body));
    let size = body.radius.clamp(4.0, 60.0);
    let shake = look.shake.unwrap_or(0.25 + size / 130.0);
    let is_rock = look.explosion == Explosion::Rock;
    particles.jolt(shake);
    wreckage(particles, body, seconds, is_rock);
    if is_rock {
        let (count, speed) = (8.0 + size / 2.0, 190.0 + 4.0 * size);
        sparks(particles, body, count, speed, pen.dim(0.85), settings);
        if settings.flashes {
            let shock = Form::Shock([body.radius, 18.0 + 2.2 * size]);
            particles.add(shock, at, Vec2::ZERO, pen.dim(0.55).thin(), 0.4);
        }
        return;
    }

    // Whatever shakes the picture harder also throws more, and further.
    let reach = 3.5 * size + 170.0 * shake;
    let flames = palette::EXHAUST;
    sparks(particles, body, reach / 6.0, 3.0 * reach, flames, settings);
    sparks(particles, body, reach / 12.0, 1.3 * reach, pen, settings);
    if settings.flashes {
        let spike = Vec2::from_angle(particles.random(0.0..TAU)) * 0.5 * reach;
        particles.add(Form::Flash(spike), at, Vec2::ZERO, WHITE_HOT.wide(2.6), 0.2);
        let [outer, inner] = [1.0, 0.5].map(|share| Form::Shock([body.radius, share * reach]));
        particles.add(outer, at, Vec2::ZERO, pen.wide(3.6), 0.45 + 0.45 * shake);
        particles.add(inner, at, body.velocity / 3.0, flames.dim(0.8), 0.7);
    }
}

/// A hit that a body survives.
fn damage(particles: &mut Particles, body: &BodyView, settings: &Settings) {
    let is_ship = body.kind == Kind::SHIP;
    let count = if is_ship { 22.0 } else { 6.0 };
    sparks(particles, body, count, 330.0, palette::EXHAUST, settings);
    if !is_ship {
        return;
    }
    particles.jolt(0.8);
    // The arc that stood for this hit flies apart.
    for piece in 0..8_u8 {
        let out = Vec2::from_angle(TAU * f32::from(piece) / 8.0);
        let form = Form::Debris(out.perp() * 0.3 * body.radius, particles.random(-6.0..6.0));
        let (at, velocity) = (
            body.position + out * 1.5 * body.radius,
            body.velocity + out * 90.0,
        );
        particles.add(form, at, velocity, shapes::pen(body), 0.7);
    }
    if settings.flashes {
        let shock = Form::Shock([body.radius, 5.0 * body.radius]);
        let pen = palette::DANGER.wide(3.2);
        particles.add(shock, body.position, body.velocity, pen, 0.4);
    }
}

fn sparks(
    particles: &mut Particles,
    body: &BodyView,
    count: f32,
    speed: f32,
    pen: Pen,
    settings: &Settings,
) {
    // In high contrast each is as bold as a shot, and many would hide one.
    let share = if settings.high_contrast { 0.3 } else { 1.0 };
    for _ in 0..(count * share) as u32 {
        let (thrown, life) = (particles.scatter(speed), particles.random(0.3..0.9));
        let start = body.position + thrown.normalize_or_zero() * body.radius / 2.0;
        particles.add(Form::Spark, start, thrown + body.velocity / 3.0, pen, life);
    }
}

/// The body's own lines, drifting apart.
fn wreckage(particles: &mut Particles, body: &BodyView, seconds: f64, is_rock: bool) {
    // A rock's outline fades at once, or it would be taken for the pieces.
    let life = if is_rock { 0.3 } else { 1.8 };
    for [from, to] in shapes::outline(body, body.heading, seconds) {
        let middle = from.midpoint(to);
        let velocity =
            body.velocity / 3.0 + middle.normalize_or_zero() * 55.0 + particles.scatter(30.0);
        let form = Form::Debris((to - from) / 2.0, particles.random(-3.0..3.0));
        let at = body.position + middle;
        particles.add(form, at, velocity, shapes::pen(body), life);
    }
}
