//! Shots, and whatever else is about to hurt. They alone are white-hot.

use deflection_catalogue::Form;

use crate::prelude::*;

/// A shot with a larger radius than this is drawn at its true size.
const LARGEST_DART: f32 = 10.0;
/// In a sector, the first thing that will hit a ship within this many seconds is marked.
const IMMINENT: f32 = 0.9;

pub(super) fn draw(painter: &mut Painter, body: &BodyView, at: Vec2, pen: Pen) {
    let (along, speed) = (body.velocity.normalize_or(Vec2::X), body.velocity.length());
    if body.radius > LARGEST_DART {
        painter.circle(at, body.radius, pen.wide(3.0));
    } else if body.team != Team::Players {
        hostile(painter, body, at, along);
    } else {
        let (length, width) = match Look::of(body).form {
            Form::Slug => ((speed * 0.05).clamp(20.0, 70.0), 4.6),
            _ => ((speed * 0.04).clamp(12.0, 30.0), 2.6),
        };
        painter.line(at, at - along * 0.45 * length, pen.wide(width));
        painter.line(at, at - along * length, pen.dim(0.55).thin());
    }
}

/// A red ball round a white core, or a dart if it expects to hit.
fn hostile(painter: &mut Painter, body: &BodyView, at: Vec2, along: Vec2) {
    if body.shot.is_some_and(|shot| shot.expects_hit) {
        let nose = along * painter.fixed(1.9).max(body.radius * 0.6);
        painter.shape("dart", at, nose, palette::DANGER.wide(2.6));
    } else {
        let width = 2.0 * body.radius * painter.scale * painter.canvas.scale;
        painter.dot(at, palette::DANGER.wide(width.max(8.0)));
        painter.line(
            at,
            at - along * painter.fixed(13.0),
            palette::DANGER.dim(0.7),
        );
    }
    core(painter, at);
}

/// The white-hot middle of something that will hurt.
pub(super) fn core(painter: &mut Painter, at: Vec2) {
    painter.dot(at, palette::WHITE_HOT.wide(4.2));
}

/// Brackets the next thing that will hit each ship if neither changes course, and joins the two.
pub(super) fn mark_next_hit(mut arena: ArenaCanvas, view: Res<View>) {
    let (mut painter, shown) = arena.painter();
    for ship in shown.frame.ships().filter(|_| !view.is_background()) {
        let hurts = |body: &&BodyView| {
            let look = Look::of(body);
            body.team != Team::Players && !look.pickup && !look.is_terrain()
        };
        let meeting = |body: &BodyView| {
            let (offset, velocity) = (body.position - ship.position, body.velocity - ship.velocity);
            painter
                .torus
                .first_touch(offset, velocity, body.radius + ship.radius, IMMINENT)
        };
        let meetings = shown
            .frame
            .bodies
            .iter()
            .filter(hurts)
            .filter_map(|body| Some((meeting(body)?, body)));
        if let Some((_, body)) = meetings
            .filter(|(seconds, _)| *seconds > 0.0)
            .min_by(|a, b| a.0.total_cmp(&b.0))
        {
            let from = shown.position(body);
            let (way, distance) = painter
                .torus
                .delta(from, shown.position(ship))
                .normalize_and_length();
            painter.brackets(
                from,
                body.radius + painter.fixed(4.0),
                palette::WHITE_HOT.wide(2.4),
            );
            let [start, end] = [
                body.radius + painter.fixed(14.0),
                distance - 1.6 * ship.radius,
            ];
            if start < end {
                painter.arrow(
                    from + way * start,
                    from + way * end,
                    palette::DANGER.wide(2.2),
                );
            }
        }
    }
}
