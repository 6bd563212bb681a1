//! The gizmos: where enemies are aiming and steering, and what a new ship is waiting for.

use bevy::prelude::*;
use deflection_canvas::palette;
use deflection_game::{
    Kind,
    frame::{BodyView, GunView, Homing, SpawnView},
};
use deflection_physics::{DT, Path, Torus};
use deflection_play::ShownFrame;
use deflection_spawn_safety::Hold;

use crate::{ArenaCanvas, GizmoSet, Hud, Overlays, View, arena::Painter};

/// A pass is numbered only if it lies this far from the next, in the canvas's units.
const APART: f32 = 15.0;
/// Only so many of the collisions that are foreseen have a label, the soonest first.
const MOST_COLLISIONS: usize = 3;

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
        let fired = |body: &&BodyView| {
            (body.shot).is_some_and(|it| {
                it.shooter == gun.id && it.aim_point.distance(gun.aim_point) < 1.0
            })
        };
        let missile = frame
            .bodies
            .iter()
            .rfind(fired)
            .filter(|_| view.hud == Hud::Replay);
        let rest = missile.map(|it| rest_of_flight(gun, shown.position(it), &painter.torus));
        draw_gun(
            &mut painter,
            rest.as_ref().unwrap_or(gun),
            is_out_of_reach(gun),
        );
    }
    orbits(&mut painter, shown);
    if view.gizmos != GizmoSet::Showcase {
        let mut explained = Vec::new();
        for site in frame.players.iter().filter_map(|it| it.spawn.as_ref()) {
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
    let pen = if gun.expects_hit {
        palette::DANGER.thin()
    } else {
        palette::GIZMO
    };
    painter.dashed(&gun.line_of_fire, pen);
    painter.path(gun.assumed_path.iter().copied(), palette::GIZMO.dim(0.55));
    // Labels go to either side of the target's course, with the time away from the gun.
    let along = |points: &[Vec2]| {
        points
            .array_windows()
            .next_back()
            .and_then(|[from, to]| (to - from).try_normalize())
    };
    let onward = along(&gun.line_of_fire).unwrap_or(Vec2::Y);
    let aside = along(&gun.assumed_path).map_or(onward, Vec2::perp);
    let aside = aside * aside.dot(onward).signum();
    for (index, [pass, next]) in gun.passes.array_windows().enumerate() {
        painter.circle(*pass, painter.fixed(4.0), palette::GIZMO);
        if pass.distance(*next) > painter.fixed(APART) {
            painter.label_toward(
                *pass,
                -13.0 * aside,
                palette::GIZMO,
                &(index + 1).to_string(),
            );
        }
    }
    let size = painter.fixed(8.0);
    painter.circle(gun.aim_point, size, pen);
    painter.ticks(gun.aim_point, Vec2::X, [size / 2.0, 1.7 * size], pen);
    let outcome = match gun.expects_hit {
        true => format!("Hit in {:.1} s", gun.time),
        false if is_out_of_reach => "Out of reach".to_owned(),
        false => format!("Miss in {:.1} s", gun.time),
    };
    painter.label_toward(gun.aim_point, 25.0 * aside, pen, &outcome);
}

fn torpedo(painter: &mut Painter, shown: &ShownFrame, homing: &Homing) {
    let Some(body) = shown.frame.body(homing.id) else {
        return;
    };
    let (at, pen) = (shown.position(body), palette::TORPEDO.thin());
    let left = body.velocity.perp().normalize_or_zero();
    for (side, brightness) in [(1.0, 0.75), (-1.0, 0.4)] {
        let radius = homing.turn_radius * side;
        // A wider circle would wrap round the arena, and mean nothing.
        if radius.abs() < painter.torus.size().max_element() / 2.0 {
            painter.dotted_circle(at + left * radius, radius.abs(), pen.dim(brightness));
        }
    }
    painter.dashed(&[at, at + (homing.aim_point - body.position)], pen.dim(0.8));
    painter.cross(homing.aim_point, 5.0, pen);
    let miss = homing.miss.length();
    // The miss of a torpedo that is flying away says nothing.
    if (painter.fixed(APART)..painter.torus.size().min_element() / 3.0).contains(&miss) {
        painter.arrow(homing.target - homing.miss, homing.target, palette::GIZMO);
        painter.label(
            homing.target - homing.miss,
            -14.0,
            palette::GIZMO,
            &format!("Would miss by {miss:.0}"),
        );
    }
}

fn orbits(painter: &mut Painter, shown: &ShownFrame) {
    let frame = &*shown.frame;
    for course in &frame.paths {
        let Some(body) = frame.body(course.id) else {
            continue;
        };
        let pen = super::shapes::pen(body).dim(if body.heading.is_some() { 0.55 } else { 0.22 });
        // It fades with distance, or twenty paths would be a tangle.
        for (index, [from, to]) in course.points.array_windows().enumerate() {
            let left = 1.0 - index as f32 / course.points.len() as f32;
            if left > 0.3 || course.impact.is_some() {
                painter.line(*from, *to, pen.dim(left.max(0.3)).thin());
            }
        }
    }
    for burn in &frame.burns {
        let Some(body) = frame.body(burn.id) else {
            continue;
        };
        let (at, along) = (shown.position(body), Vec2::from_angle(burn.heading));
        let tip = at + along * (body.radius + painter.fixed(16.0 + 30.0 * burn.seconds.min(2.0)));
        painter.arrow(at + along * body.radius, tip, palette::GIZMO);
        let verb = if burn.gives_way { "Dodge" } else { "Burn" };
        painter.label(
            tip,
            13.0_f32.copysign(along.y),
            palette::GIZMO,
            &format!("{verb} for {:.1} s", burn.seconds.max(0.1)),
        );
    }
    let mut conflicts = frame.conflicts.clone();
    conflicts.sort_by(|a, b| a.1.total_cmp(&b.1));
    for (index, (at, seconds)) in conflicts.into_iter().enumerate() {
        painter.cross(at, 5.0, palette::DANGER.thin());
        if index < MOST_COLLISIONS {
            painter.label(
                at,
                -15.0,
                palette::DANGER,
                &format!("Collision in {seconds:.1} s"),
            );
        }
    }
}

/// `explained` holds the bodies that have a label already, from another player's wait.
fn clearance(
    painter: &mut Painter,
    shown: &ShownFrame,
    site: &SpawnView,
    explained: &mut Vec<u64>,
) {
    let frame = &*shown.frame;
    let Some(wait) = &site.wait else {
        return painter.dashed_circle(site.position, site.clearance, palette::QUIET.dim(0.45));
    };
    painter.dashed_circle(site.position, site.clearance, palette::PATH);
    // Under gravity a straight arrow would not be the body's course.
    let has_planet = frame.bodies.iter().any(|body| body.kind == Kind::PLANET);
    for (hold, id) in wait.holds.iter().take(12) {
        let Some(body) = frame.body(*id).filter(|_| !explained.contains(id)) else {
            continue;
        };
        explained.push(*id);
        let why = match hold {
            Hold::TooClose => "Too close",
            Hold::OnCourse => "On course",
            _ if shown.has_several_players() => "Delays a ship",
            _ => "Delays your ship",
        };
        painter.brackets(body.position, body.radius, palette::GIZMO);
        painter.label(
            body.position,
            body.radius * painter.scale + 20.0,
            palette::GIZMO,
            why,
        );
        if *hold == Hold::OnCourse && !has_planet {
            painter.arrow(
                body.position,
                body.position + body.velocity * site.lookahead.max(DT),
                palette::GIZMO,
            );
        }
    }
}
