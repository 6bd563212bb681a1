//! The gizmos: where enemies are aiming and steering, and what a new ship is waiting for.
//!
//! The library says which marks each has. This file gives it what a frame holds.

use deflection_game::frame::{GunView, Homing, Shot, SpawnView};
use deflection_guidance::marks::SteeringMarks;
use deflection_gunnery::marks::{Mark, Pen, ShotMarks, Verdict};
use deflection_orbit::{
    Decision,
    marks::{draw_burn, draw_collisions},
};
use deflection_physics::{DT, Path};
use deflection_spawn_safety::marks::{BlockerMarks, Wait};

use crate::{
    mark_pen::MarkPen,
    prelude::*,
    view::{GizmoSet, Overlays},
};

/// Only this many of the bodies that keep a ship waiting are marked.
const MOST_BLOCKERS: usize = 12;

pub(super) fn draw(mut arena: ArenaCanvas, overlays: Res<Overlays>, view: Res<View>) {
    if view.gizmos == GizmoSet::None || view.gizmos == GizmoSet::AsChosen && !overlays.gizmos {
        return;
    }
    let (mut painter, shown) = arena.painter();
    let frame = &*shown.frame;
    if view.gizmos != GizmoSet::Torpedoes {
        let without_orbit = frame.players.iter().filter(|player| player.orbit.is_none());
        for point in without_orbit.flat_map(|player| player.path.iter().skip(1)) {
            painter.dot(*point, palette::PATH.wide(2.2).dim(0.8));
        }
    }
    for homing in &frame.homing {
        torpedo(&mut painter, shown, homing);
    }
    if view.gizmos == GizmoSet::Torpedoes {
        return;
    }
    for (index, gun) in frame.guns.iter().enumerate() {
        // A replay has a solution for each shot in flight, and so may have several for one gun.
        if frame.guns[..index].iter().all(|other| other.id != gun.id)
            && let Some(body) = frame.body(gun.id)
        {
            painter.dotted_circle(shown.position(body), gun.range, palette::GIZMO.dim(0.45));
            name_aimer(&mut painter, shown, gun);
        }
        let is_own =
            |shot: Shot| shot.shooter == gun.id && shot.aim_point.distance(gun.aim_point) < 1.0;
        let missile = (frame.bodies.iter())
            .rfind(|body| view.hud == Hud::Replay && body.shot.is_some_and(is_own));
        let rest = missile.map(|body| rest_of_flight(gun, shown.position(body), &painter.torus));
        let shown_part = rest.as_ref().unwrap_or(gun);
        draw_gun(&mut painter, shown_part, is_out_of_reach(gun));
    }
    orbits(&mut painter, shown);
    if view.gizmos != GizmoSet::Showcase {
        let mut explained = Vec::new();
        for site in frame.players.iter().flat_map(|player| &player.spawn) {
            clearance(&mut painter, shown, site, &mut explained);
        }
    }
}

/// Whether the aim point is further off than a shot can fly.
pub fn is_out_of_reach(gun: &GunView) -> bool {
    let is_near = gun.position.distance(gun.aim_point) <= gun.range && gun.time < Path::HORIZON;
    !gun.expects_hit && !is_near
}

/// What is left of a solution when its missile has got to `at`.
fn rest_of_flight(gun: &GunView, at: Vec2, torus: &Torus) -> GunView {
    let line = &gun.line_of_fire;
    // The points are evenly spaced in time.
    let on_piece = |(index, [from, to]): (usize, &[Vec2; 2])| {
        let (offset, run) = (torus.delta(*from, at), *to - *from);
        let share = (offset.dot(run) / run.length_squared().max(1e-6)).clamp(0.0, 1.0);
        (offset.distance(run * share), index, share, *from + offset)
    };
    let pieces = line.array_windows().enumerate().map(on_piece);
    let Some((_, index, share, at)) = pieces.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return gun.clone();
    };
    GunView {
        line_of_fire: [&[at], &line[index + 1..]].concat(),
        time: gun.time * (1.0 - (index as f32 + share) / (line.len() - 1) as f32),
        ..gun.clone()
    }
}

/// Writes a gun's aimer beside whoever has the gun, wherever that now is.
pub fn name_aimer(painter: &mut Painter, shown: &ShownFrame, gun: &GunView) {
    if let Some(body) = shown.frame.body(gun.id) {
        let lift = 1.3 * body.radius * painter.scale + 18.0;
        let lift = -lift.copysign(gun.aim_point.y - gun.position.y);
        painter.label(shown.position(body), lift, palette::GIZMO, gun.aimer.name());
    }
}

/// The course that a gun predicts for its target, each pass, the intercept, and the line of fire.
pub fn draw_gun(painter: &mut Painter, gun: &GunView, is_out_of_reach: bool) {
    let verdict = match (gun.expects_hit, is_out_of_reach) {
        (true, _) => Verdict::Hit,
        (false, true) => Verdict::OutOfReach,
        (false, false) => Verdict::Miss,
    };
    let marks = ShotMarks {
        line_of_fire: gun.line_of_fire.clone(),
        assumed_path: gun.assumed_path.clone(),
        passes: gun.passes.clone(),
        aim_point: gun.aim_point,
        time: gun.time,
        verdict,
    };
    marks.draw(&mut MarkPen::new(painter));
}

fn torpedo(painter: &mut Painter, shown: &ShownFrame, homing: &Homing) {
    let Some(body) = shown.frame.body(homing.id) else {
        return;
    };
    let (torus, turn_radius) = (painter.torus, homing.turn_radius.abs());
    // A wider circle, or a longer miss, would wrap round the arena and mean nothing.
    let is_turn_shown = turn_radius < torus.size().max_element() / 2.0;
    let is_miss_shown = homing.miss.length() < torus.size().min_element() / 3.0;
    let position = torus.nearest_image(body.position, shown.position(body));
    let marks = SteeringMarks {
        position: position.extend(0.0),
        heading: body.velocity.normalize_or_zero().extend(0.0),
        axis: is_turn_shown.then_some(Vec3::Z * homing.turn_radius.signum()),
        turn_radius,
        aim_point: Some(homing.aim_point.extend(0.0)),
        miss: is_miss_shown.then_some((homing.target.extend(0.0), homing.miss.extend(0.0))),
    };
    marks.draw(&mut MarkPen::new(painter));
}

fn orbits(painter: &mut Painter, shown: &ShownFrame) {
    let (frame, mut pen) = (&*shown.frame, MarkPen::new(painter));
    for path in &frame.paths {
        if let Some(body) = frame.body(path.id) {
            let brightness = if body.heading.is_some() { 0.55 } else { 0.22 };
            pen.paths = shapes::pen(body).dim(brightness);
            let mark = Mark::Path {
                is_planned: body.steered.is_some(),
                crashes: path.impact.is_some(),
            };
            pen.line(mark, path.points.iter().copied());
        }
    }
    for burn in &frame.burns {
        if let Some(body) = frame.body(burn.id) {
            let mut decision = Decision::new(burn.heading, burn.seconds);
            decision.giving_way = burn.gives_way;
            draw_burn(&mut pen, shown.position(body), body.radius, decision);
        }
    }
    draw_collisions(&mut pen, frame.conflicts.iter().copied());
}

/// Marks the room that a new ship needs, and what is in its way. `explained` holds the bodies that have
/// a label already, from another player's wait.
fn clearance(
    painter: &mut Painter,
    shown: &ShownFrame,
    site: &SpawnView,
    explained: &mut Vec<u64>,
) {
    let (frame, mut pen) = (&*shown.frame, MarkPen::new(painter));
    let (wait, holds) = match &site.wait {
        None => (Wait::Idle, &[][..]),
        Some(wait) if wait.holds.is_empty() => (Wait::Clear, &[][..]),
        Some(wait) => (Wait::Held, &wait.holds[..]),
    };
    let mark = Mark::Clearance(wait);
    pen.circle(mark, site.position, Vec3::Z, site.clearance);
    // Under gravity a straight line would not be the body's course.
    let has_planet = frame.bodies.iter().any(|body| body.kind == Kind::PLANET);
    for (hold, id) in holds.iter().take(MOST_BLOCKERS) {
        let Some(body) = frame.body(*id).filter(|_| !explained.contains(id)) else {
            continue;
        };
        explained.push(*id);
        let end = body.position + body.velocity * site.lookahead.max(DT);
        let marks = BlockerMarks {
            hold: *hold,
            position: body.position,
            radius: body.radius,
            course: if has_planet {
                Vec::new()
            } else {
                vec![body.position, end]
            },
            has_company: shown.has_several_players(),
        };
        marks.draw(&mut pen);
    }
}
