//! What an appearance adds to its outline: fine inner lines, armour, a glow and waves.

use deflection_catalogue::{Form, Ring, When};

use crate::prelude::*;

/// The seconds in which one of a beacon's waves spreads, and how far it gets, in radii.
const WAVE: f64 = 2.0;
const WAVE_REACH: f32 = 3.4;

pub(super) fn draw(painter: &mut Painter, scene: &Scene, body: &BodyView, pen: Pen) {
    let (shown, look) = (&*scene.shown, Look::of(body));
    if look.details.is_empty() && look.glow.is_none() {
        return;
    }
    let (at, seconds) = (shown.position(body), shown.seconds());
    let angle = shapes::angle(body, look, shown.heading(body), seconds);
    let throb = if scene.settings.flashes {
        0.85 + 0.15 * ops::sin(shapes::spun(7.0, seconds))
    } else {
        1.0
    };
    for detail in &look.details {
        let own = detail.pen.unwrap_or(pen);
        let pen = match (detail.when, body.shielded) {
            // A plain circle has nothing else to be known by.
            (When::Always, _) if look.form == Form::Circle => own,
            (When::Always, _) => own.dim(0.62).thin(),
            (When::Armoured, true) => own.wide(2.4),
            (When::Open, false) => own.dim(throb).wide(2.4),
            _ => continue,
        };
        let size = detail.size.unwrap_or(1.0) * body.radius;
        let nose = Vec2::from_angle(angle + shapes::spun(detail.spin, seconds)) * size;
        painter.shape(&detail.shape, at, nose, pen);
    }
    match look.glow.map(|radii| radii * body.radius) {
        Some(reach) if look.has_armour() && body.shielded => {
            painter.haze(at, reach, palette::ARMOUR.dim(0.17));
        }
        Some(reach) if look.has_armour() => {
            painter.haze(at, reach, pen.dim(0.3));
            painter.haze(at, 0.4 * reach, palette::EXHAUST.dim(0.75 * throb));
        }
        Some(reach) => painter.haze(at, reach, pen.dim(0.3)),
        None => {}
    }
    let has_waves = look.rings.contains(&Ring::Always);
    for wave in [0.0, 0.5].into_iter().filter(|_| has_waves) {
        let spent = (seconds / WAVE + wave).rem_euclid(1.0) as f32;
        let radius = body.radius * 1.0.lerp(WAVE_REACH, spent);
        painter.circle(at, radius, pen.dim(0.6 * (1.0 - spent)).thin());
    }
}
