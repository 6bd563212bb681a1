//! Arrows at the screen's edge for what the camera leaves out: enemies, their shots, the planet,
//! and whatever a sector's job wants.

use deflection_canvas::ring_lines;
use deflection_catalogue::Form;

use crate::{campaign, prelude::*};

/// From the edge to an arrow's tip and to the middle of its icon, and the icon's radius, in the
/// canvas's units.
const INSET: f32 = 7.0;
const ICON_INSET: f32 = 33.0;
const ICON: f32 = 8.0;
/// A mark is at its faintest for a body this far beyond the edge, in the arena's units.
const FAR: f32 = 400.0;
/// Only the nearest so many are marked.
const MOST: usize = 32;

pub(super) fn draw(mut arena: ArenaCanvas, view: Res<View>) {
    let (mut painter, shown) = arena.painter();
    // The debrief's own close-up shows all that matters to it.
    if !painter.is_close_up() || shown.close_up.is_some() || view.is_background() {
        return;
    }
    let half = painter.bounds().max;
    let mut unseen: Vec<_> = (shown.frame.bodies.iter())
        .filter(|body| is_marked(&shown.frame, body))
        .map(|body| {
            let at = painter.on_canvas(shown.position(body));
            let beyond = painter.fixed((at.abs() - half).max_element());
            (beyond, at, body)
        })
        .filter(|(beyond, _, body)| *beyond > body.radius / 2.0)
        .collect();
    unseen.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (beyond, at, body) in unseen.into_iter().take(MOST) {
        let is_urgent = is_urgent(body);
        let pen = if is_urgent {
            palette::DANGER.wide(2.6)
        } else {
            shapes::pen(body).dim(1.0 - 0.35 * (beyond / FAR).min(1.0))
        };
        let (tip, way) = arrow(&mut painter, at, pen, is_urgent);
        let middle = tip - way * (ICON_INSET - INSET + if is_urgent { 6.0 } else { 0.0 });
        for [from, to] in icon(body, shown) {
            let pen = if from == to {
                pen.wide(4.2)
            } else {
                pen.thin()
            };
            painter.canvas_line(middle + from, middle + to, pen);
        }
    }
    for (kind, position) in &shown.frame.incoming {
        let at = painter.on_canvas(*position);
        if at.abs().cmpgt(half).any() {
            let pen = Look::of_kind(*kind).pen(Team::Enemies);
            arrow(&mut painter, at, pen, false);
        }
    }
}

fn is_marked(frame: &Frame, body: &BodyView) -> bool {
    let Some(sector) = &frame.sector else {
        return body.team == Team::Enemies || body.kind == Kind::PLANET;
    };
    // A sector has too many shots, and a boss too many parts, to mark any but those that threaten.
    let look = Look::of(body);
    let is_minor = look.form == Form::Shot || look.label.is_some();
    match body.team {
        Team::Enemies => !is_minor || is_urgent(body),
        _ => matches!(look.form, Form::Globe | Form::Star) || campaign::is_wanted(sector, body),
    }
}

fn is_urgent(body: &BodyView) -> bool {
    body.signal.or(body.launch).is_some() || body.shot.is_some_and(|shot| shot.expects_hit)
}

/// Points at a place on the canvas that is out of view. Returns the arrow's tip and direction.
fn arrow(painter: &mut Painter, at: Vec2, pen: Pen, is_double: bool) -> (Vec2, Vec2) {
    let room = (painter.bounds().max - INSET).max(Vec2::ONE);
    let (tip, way) = (at / (at.abs() / room).max_element(), at.normalize_or_zero());
    for rank in 0..=u8::from(is_double) {
        let tip = tip - way * 6.0 * f32::from(rank);
        for side in [-11.0, 11.0] {
            painter.canvas_line(tip, tip - way * 10.0 + way.perp() * side, pen);
        }
    }
    let area = Rect::from_center_half_size(tip - way * 18.0, Vec2::splat(20.0));
    painter.canvas.occupied.push(area);
    (tip, way)
}

/// A small likeness of a body, about its middle.
fn icon(body: &BodyView, shown: &ShownFrame) -> Vec<[Vec2; 2]> {
    match Look::of(body).form {
        Form::Shot | Form::Slug => vec![[Vec2::ZERO; 2]],
        Form::Globe | Form::Moon | Form::Star => ring_lines(Vec2::ZERO, ICON, 12).collect(),
        _ => {
            let lines = shapes::outline(body, shown.heading(body), shown);
            let reach =
                (lines.iter().flatten()).fold(1e-3_f32, |most, point| most.max(point.length()));
            let shrink = |line: [Vec2; 2]| line.map(|point| point * 1.2 * ICON / reach);
            lines.into_iter().map(shrink).collect()
        }
    }
}
