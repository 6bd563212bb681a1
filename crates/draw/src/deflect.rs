//! Deflect: its charges on the ship, its ring, and what it sends back.

use std::f32::consts::TAU;

use deflection_canvas::{ring, ring_lines};

use crate::{
    particles::{Form, Particles},
    prelude::*,
};

pub(super) const PEN: Pen = Pen::rgb(0x8CFFF0);
/// The ring lights up this many seconds before something would enter it.
const CUE: f32 = 0.3;
/// More charges than this are not marked.
const MOST: u32 = 4;

pub(super) fn draw(mut arena: ArenaCanvas) {
    let (mut painter, shown) = arena.painter();
    for ship in shown.frame.ships() {
        let own = ship
            .player
            .and_then(|player| shown.frame.players.get(player));
        let Some(deflect) = own.and_then(|own| own.deflect) else {
            continue;
        };
        let at = shown.position(ship);
        if deflect.is_open {
            painter.circle(at, deflect.radius, PEN.wide(3.4));
            for way in [-1.0, 1.0] {
                let turn = Vec2::from_angle(shapes::spun(5.0 * way, shown.seconds()));
                painter.path(
                    ring(Vec2::ZERO, deflect.radius, 6).map(|corner| at + turn.rotate(corner)),
                    PEN.dim(0.6).thin(),
                );
            }
            painter.haze(at, 1.5 * deflect.radius, PEN.dim(0.35));
            continue;
        }
        if deflect.is_resting {
            painter.circle(at, deflect.radius, palette::DANGER.dim(0.3).thin());
        }
        // The whole ring lights up while a press would catch something.
        let is_due = |body: &BodyView| {
            let (offset, closing) = (
                painter.torus.delta(ship.position, body.position),
                body.velocity - ship.velocity,
            );
            let is_caught = body.team == Team::Enemies
                && [Kind::MISSILE, Kind::TORPEDO, Kind::DRONE].contains(&body.kind);
            is_caught
                && offset.dot(closing) < 0.0
                && painter.torus.closest_approach(offset, closing, CUE).1 < deflect.radius
        };
        if deflect.charge >= 1.0 && shown.frame.bodies.iter().any(is_due) {
            painter.circle(at, deflect.radius, PEN.dim(0.8).wide(1.8));
        }
        // Each whole charge is three marks on the circle where the ring would open.
        let marks = 3 * (deflect.charge as u32).min(MOST);
        for mark in 0..marks {
            let angle = shapes::spun(0.8, shown.seconds()) + TAU * mark as f32 / marks as f32;
            painter.arc(
                at,
                Vec2::from_angle(angle) * deflect.radius,
                0.22,
                PEN.ranked(Rank::Path).thin(),
            );
        }
    }
}

pub(super) fn react(mut particles: ResMut<Particles>, scene: Scene) {
    let frame = &*scene.shown.frame;
    for seen in &scene.shown.events {
        let Event::Returned { id, shot } = seen.event else {
            continue;
        };
        let Some(ship) = frame.body(id) else { continue };
        let above = ship.position + Vec2::Y * 5.0 * ship.radius;
        particles.add(
            Form::Words("Returned".to_owned()),
            above,
            ship.velocity,
            PEN,
            0.9,
        );
        particles.jolt(0.35);
        particles.place(Form::Ripple(760.0), ship.position, PEN, 1.1);
        particles.place(Form::Punch(0.07), ship.position, PEN, 0.55);
        if let Some(shot) = frame.body(shot) {
            let way = shot.velocity.normalize_or(Vec2::X);
            shatter(&mut particles, ship, shot.position, way);
            if scene.settings.flashes {
                particles.place(
                    Form::Flash(way * 180.0),
                    shot.position,
                    palette::WHITE_HOT.wide(2.6),
                    0.25,
                );
                particles.place(Form::Glow(230.0), shot.position, PEN.dim(0.5), 0.45);
            }
        }
    }
}

/// The ring breaks like glass into a spectrum, and a ray shows the way that the shot has gone.
fn shatter(particles: &mut Particles, ship: &BodyView, struck: Vec2, way: Vec2) {
    particles.place(Form::Beam(way * 620.0), struck, PEN.wide(6.0), 0.4);
    for band in (0..5_u8).map(f32::from) {
        let pen = Pen::hsl(130.0 + 45.0 * band, 1.0, 0.68);
        let shock = Form::Shock([50.0, 210.0 - 22.0 * band]);
        particles.add(shock, ship.position, ship.velocity, pen.wide(4.0), 0.55);
        for _ in 0..6 {
            let thrown =
                Vec2::from_angle(0.22 * (band - 2.0)).rotate(way) * particles.random(400.0..1100.0);
            particles.add(Form::Spark, struck, thrown, pen, 0.6);
        }
    }
    for [from, to] in ring_lines(Vec2::ZERO, 52.0, 12) {
        let (middle, shard) = (
            from.midpoint(to),
            Form::Debris((to - from) / 2.0, particles.random(-7.0..7.0)),
        );
        particles.add(
            shard,
            ship.position + middle,
            ship.velocity + middle * 5.0,
            PEN.wide(2.6),
            0.6,
        );
    }
}
