//! Planets, suns, moons and twin stars.

use std::f32::consts::{PI, TAU};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::prelude::*;

const RAYS: u32 = 24;
const CRATERS: u8 = 4;
/// The disc and the rays of a yellow star, and of a blue one.
pub(super) const YELLOW: [Pen; 2] = [palette::SUN, palette::EXHAUST];
const BLUE: [Pen; 2] = [Pen::rgb(0xBFE2FF), Pen::rgb(0x6FA8FF)];

/// A disc with rays that slowly reach out and draw in. Only the disc is solid.
pub(super) fn sun(painter: &mut Painter, centre: Vec2, radius: f32, pens: [Pen; 2], seconds: f64) {
    let [disc, rays] = pens;
    painter.circle(centre, radius, disc.wide(3.0));
    for (share, brightness) in [(0.9, 0.6), (0.76, 0.4), (0.56, 0.25)] {
        painter.circle(centre, share * radius, disc.dim(brightness));
    }
    let phase = (seconds * 1.2).rem_euclid(TAU.into()) as f32;
    for ray in 0..RAYS {
        let out = Vec2::from_angle(TAU * ray as f32 / RAYS as f32) * radius;
        let reach = 1.28 + 0.08 * ops::sin(phase + PI * ray as f32);
        let pen = rays.dim(0.8).thin();
        painter.line(centre + out * 1.1, centre + out * reach, pen);
    }
}

/// A turning globe. Its radius decides its tint, tilt and markings, so each system has its own.
pub(super) fn planet(painter: &mut Painter, body: &BodyView, has_air: bool, seconds: f64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(body.radius.to_bits().into());
    let pen = Pen::hsl(rng.random_range(150.0..290.0), 0.85, 0.72).ranked(Rank::Enemy);
    let axis = Vec2::from_angle(rng.random_range(-0.6..0.6)) * body.radius;
    let (bands, meridians) = (rng.random_range(3..7), rng.random_range(3..7));
    let curve = |point: &dyn Fn(f32) -> Vec2| {
        (0..=16)
            .map(|step| body.position + axis.rotate(point(PI * step as f32 / 16.0)))
            .collect::<Vec<_>>()
    };

    painter.circle(body.position, body.radius, pen.wide(2.4));
    if has_air {
        painter.haze(body.position, 1.9 * body.radius, pen.dim(0.3));
    }
    for band in 1..=bands {
        let rim = Vec2::from_angle(PI * (band as f32 / (bands + 1) as f32 - 0.5));
        let sag = |along: f32| {
            let y = rim.y - 0.16 * rim.x * rim.x * ops::sin(along);
            Vec2::new(ops::cos(along) * rim.x, y)
        };
        painter.path(curve(&sag), pen.dim(0.5).thin());
    }
    let turned = (seconds * 0.15).rem_euclid(TAU.into()) as f32;
    for meridian in 0..meridians {
        let across = -ops::cos((turned + PI * meridian as f32 / meridians as f32).rem_euclid(PI));
        let points = curve(&|along| Vec2::new(across * ops::sin(along), ops::cos(along)));
        painter.path(points, pen.dim(0.35).thin());
    }
}

/// One of twin stars, which are of two colours.
pub(super) fn star(painter: &mut Painter, body: &BodyView, at: Vec2, seconds: f64) {
    let pens = [YELLOW, BLUE][(body.id % 2) as usize];
    sun(painter, at, body.radius, pens, seconds);
    painter.haze(at, 3.6 * body.radius, pens[1].dim(0.36));
    painter.haze(at, 1.7 * body.radius, pens[0].dim(0.8));
}

/// A cratered disc that keeps one face to the middle of its rail.
pub(super) fn moon(painter: &mut Painter, body: &BodyView, at: Vec2) {
    let (pen, radius) = (shapes::pen(body), body.radius);
    painter.circle(at, radius, pen.wide(2.4));
    painter.haze(at, 1.7 * radius, pen.dim(0.26));
    painter.keep_clear(at, radius);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(body.id);
    let face = body.velocity.normalize_or(Vec2::X) * radius;
    for crater in 0..CRATERS {
        let angle = TAU * (f32::from(crater) + rng.random_range(0.0..0.4)) / f32::from(CRATERS);
        let place = Vec2::from_angle(angle) * rng.random_range(0.42..0.62);
        let size = radius * rng.random_range(0.1..0.27);
        painter.circle(at + face.rotate(place), size, pen.dim(0.55).thin());
    }
}

/// The broad, faint band that a moon or a star goes round.
pub(super) fn rail(painter: &mut Painter, frame: &Frame, body: &BodyView) {
    let planet = frame.bodies.iter().find(|body| body.kind == Kind::PLANET);
    let centre = planet.map_or(painter.torus.centre(), |planet| planet.position);
    let pen = shapes::pen(body).dim(0.09).wide(7.0);
    painter.circle(centre, centre.distance(body.position), pen);
}
