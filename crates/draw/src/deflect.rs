//! Deflect: its charges on the ship, its ring, and what it sends back.

use std::f32::consts::TAU;

use crate::{
    particles::{Form, Particles},
    prelude::*,
};

pub(super) const PEN: Pen = Pen::rgb(0x8CFFF0);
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
        // Each whole charge is three marks on the circle where the ring would open.
        let marks = 3 * (deflect.charge as u32).min(MOST);
        for mark in 0..marks {
            let angle = shapes::spun(0.8, shown.seconds()) + TAU * mark as f32 / marks as f32;
            painter.arc(
                at,
                Vec2::from_angle(angle) * deflect.radius,
                0.09,
                PEN.dim(0.55).thin(),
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
