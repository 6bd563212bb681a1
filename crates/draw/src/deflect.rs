//! Deflect: its charges on the ship, its ring, and what it sends back.

use std::f32::consts::TAU;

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
            painter.circle(at, 0.9 * deflect.radius, PEN.dim(0.5).thin());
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
                PEN.dim(0.7).wide(1.8),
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
        if let Some(shot) = frame.body(shot).filter(|_| scene.settings.flashes) {
            let spike = shot.velocity.normalize_or(Vec2::X) * 70.0;
            particles.place(
                Form::Flash(spike),
                shot.position,
                palette::WHITE_HOT.wide(2.6),
                0.22,
            );
            particles.add(
                Form::Shock([60.0, 130.0]),
                ship.position,
                ship.velocity,
                PEN.wide(4.0),
                0.4,
            );
        }
    }
}
