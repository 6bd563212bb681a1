//! What the debrief looks at, and what it draws over the arena.

use deflection_draw::{ArenaCanvas, draw_ghosts, draw_gun, is_out_of_reach, name_aimer};
use deflection_physics::{DT, Torus};
use deflection_play::Moment;

use super::{Debrief, explanation::Explanation};
use crate::prelude::*;

/// The greatest magnification.
const CLOSEST: f32 = 2.4;
/// The room that is left round what matters, in the arena's units.
const ROOM: Vec2 = Vec2::new(260.0, 330.0);

/// The centre and the magnification that hold the courses of the ship, of what hit it and of
/// whoever fired that.
pub fn framing(moments: &[Moment], explanation: &Explanation, last: usize) -> (Vec2, f32) {
    let arena = moments[last].frame.arena;
    let torus = Torus::new(arena);
    let ship = moments[last].frame.body(explanation.ship);
    let Some(end) = ship.map(|ship| ship.position) else {
        return (arena / 2.0, 1.0);
    };
    let mut bounds = Rect::from_corners(end, end);
    let shooter = explanation.shot.as_ref().map(|(_, gun)| gun.id);
    let ids = [Some(explanation.ship), explanation.culprit, shooter];
    for id in ids.into_iter().flatten() {
        // Going back from the end keeps a course that crossed an edge in one piece.
        let mut place = end;
        let backwards = moments[explanation.from.min(last)..=last].iter().rev();
        for body in backwards.filter_map(|moment| moment.frame.body(id)) {
            place = torus.nearest_image(place, body.position);
            bounds = bounds.union_point(place);
        }
    }
    let zoom = (arena / (bounds.size() + ROOM))
        .min_element()
        .clamp(1.0, CLOSEST * (arena.y / 768.0).max(1.0));
    (torus.wrap(bounds.center()), zoom)
}

/// Draws the fatal shot's firing solution as it was when it left, the ship's course, and brackets
/// on what hit it.
pub(super) fn annotate(mut arena: ArenaCanvas, debrief: Res<Debrief>) {
    let (mut painter, shown) = arena.painter();
    let explanation = &debrief.explanation;
    if let Some((left, fired)) = &explanation.shot {
        let mut guns = shown.frame.guns.iter();
        let live = guns.find(|gun| gun.id == fired.id && debrief.at < *left);
        let mut gun = live.unwrap_or(fired).clone();
        let is_out_of_reach = is_out_of_reach(&gun);
        if debrief.at >= *left {
            // A hit comes as the edges touch, a little sooner than the solution has it.
            gun.time = if gun.expects_hit {
                debrief.last().saturating_sub(debrief.at) as f32 * DT
            } else {
                (gun.time - (debrief.at - left) as f32 * DT).max(0.0)
            };
        }
        draw_gun(&mut painter, &gun, is_out_of_reach);
        if let Some(ship) = shown.frame.body(explanation.ship) {
            let faint = palette::DANGER.thin().dim(0.7);
            draw_ghosts(&mut painter, &gun.ghosts, ship.radius, faint);
        }
        name_aimer(&mut painter, shown, &gun);
        let ship_then = debrief.moments[left.saturating_sub(1)]
            .frame
            .body(explanation.ship);
        if let Some(ship) = ship_then.filter(|ship| {
            debrief.at >= *left
                && painter.torus.distance(ship.position, fired.aim_point) > 4.0 * ship.radius
        }) {
            painter.dashed_circle(ship.position, ship.radius, palette::PATH);
            let away =
                ship.velocity.perp().normalize_or(Vec2::Y) * (ship.radius * painter.scale + 12.0);
            let words = format!("{}, when it fired", explanation.victim.name());
            painter.label_toward(ship.position, away, palette::PATH, &words);
        }
    }
    let so_far = debrief.moments.get(explanation.from..debrief.at);
    for (id, pen) in [
        (Some(explanation.ship), explanation.victim.pen()),
        (explanation.culprit, palette::DANGER),
    ] {
        let sampled = so_far.unwrap_or_default().iter().step_by(3);
        let course = sampled.filter_map(|moment| moment.frame.body(id?));
        course.for_each(|body| painter.dot(body.position, pen.dim(0.7).wide(2.4)));
    }
    if let Some(culprit) = explanation.culprit.and_then(|id| shown.frame.body(id)) {
        let radius = culprit.radius + painter.fixed(5.0);
        painter.brackets(shown.position(culprit), radius, palette::DANGER);
    }
}
