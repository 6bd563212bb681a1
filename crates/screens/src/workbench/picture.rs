//! What the workbench draws over its arena.

use deflection_canvas::Pen;
use deflection_draw::{ArenaCanvas, Painter};
use deflection_gunnery::Aimer;
use deflection_physics::{DT, Path, ticks};

use super::{
    Bench, Tab,
    handles::Handle,
    pages::pen,
    trial::{Shot, Trial},
};
use crate::prelude::*;

/// The radius of a handle's ring, in the canvas's units.
const RING: f32 = 17.0;

pub(super) fn draw(mut arena: ArenaCanvas, bench: Res<Bench>) {
    let (mut painter, _) = arena.painter();
    let (painter, trial, scene) = (&mut painter, Trial::new(&bench.scene), &bench.scene);
    let is_guessing = bench.tab == Tab::Aim && !bench.has_fired;
    let dots = trial.ship.points().iter().step_by(6);
    dots.for_each(|at| painter.dot(*at, palette::PATH.wide(2.2).dim(0.7)));
    painter.dotted_circle(scene.gun, trial.weapon.range(), palette::GIZMO.dim(0.35));
    if let Some(chase) = trial.chase() {
        painter.dashed(
            &Vec::from_iter(chase.course.iter().step_by(3).map(|(at, _)| *at)),
            palette::TORPEDO.thin().dim(0.7),
        );
        if let Some((end, _)) = chase.course.last().filter(|_| chase.hits) {
            painter.cross(*end, 6.0, palette::TORPEDO);
        }
    }
    handles(painter, &bench);
    if is_guessing {
        return;
    }
    intercept(painter, &trial);
    match bench.tab {
        Tab::Passes | Tab::Scene => passes(painter, &trial),
        Tab::Time => time(painter, &trial, bench.seconds),
        Tab::Aim => {
            for aimer in Aimer::ALL {
                let shot = trial.shot(*aimer);
                let seconds = shot.time.min(bench.seconds);
                flight(painter, &shot.path, seconds, palette::QUIET.dim(0.7));
                painter.tag(
                    shot.path.at(seconds).0,
                    Vec2::X * 8.0,
                    palette::QUIET,
                    aimer.name(),
                );
            }
            match bench.aim.map(|point| trial.shot_at(point)) {
                Some(own) if bench.seconds < own.time => {
                    flight(painter, &own.path, bench.seconds, palette::HIGHLIGHT)
                }
                Some(own) => outcome(painter, &trial, &own),
                None => {}
            }
        }
    }
}

/// Where the earliest true hit is, if there is one.
fn intercept(painter: &mut Painter, trial: &Trial) {
    let best = trial.shot(Aimer::Deadeye);
    if best.hits() {
        let at = trial
            .ship
            .at(best.solution.time.min(trial.ship.seconds()))
            .0;
        painter.shape("decoy", at, Vec2::X * painter.fixed(7.0), palette::TEXT);
        painter.label_toward(at, Vec2::X * (RING + 8.0), palette::TEXT, "Meeting point");
    } else {
        painter.label(trial.scene.gun, -34.0, palette::TEXT, "No shot can hit");
    }
}

fn handles(painter: &mut Painter, bench: &Bench) {
    let handles = bench.handles();
    for (handle, at) in &handles {
        let is_held = bench.grip.is_some_and(|grip| grip.handle() == *handle);
        let pen = if is_held {
            palette::HIGHLIGHT.wide(2.6)
        } else {
            palette::PATH.dim(0.8)
        };
        let radius = match (handle, bench.scene.planet) {
            (Handle::Planet, Some(planet)) => planet.radius + painter.fixed(6.0),
            (Handle::Velocity | Handle::Aim, _) => painter.fixed(0.6 * RING),
            _ => painter.fixed(RING).max(2.0 * bench.scene.ship_radius()),
        };
        painter.circle(*at, radius, pen);
        painter.keep_clear(*at, radius);
        match handle {
            Handle::Velocity => painter.arrow(bench.scene.ship, *at, pen.wide(2.2)),
            Handle::Aim => painter.ticks(*at, Vec2::X, [0.0, 1.8 * radius], palette::HIGHLIGHT),
            _ => {}
        }
    }
    for (handle, at) in handles.into_iter().filter(|_| !bench.has_moved) {
        let words = match handle {
            Handle::Ship => "Drag the ship",
            Handle::Velocity => "Drag its velocity",
            _ => continue,
        };
        painter.label_toward(at, Vec2::X * (RING + 10.0), palette::PATH, words);
    }
}

/// A shot's path, for so many seconds.
fn flight(painter: &mut Painter, path: &Path, seconds: f32, pen: Pen) {
    let seconds = seconds.min(path.seconds());
    let times = (0..ticks(seconds))
        .step_by(3)
        .map(|tick| tick as f32 * DT)
        .chain([seconds]);
    painter.path(times.map(|time| path.at(time).0), pen);
}

/// A shot up to its closest, and the ship as it is then.
fn outcome(painter: &mut Painter, trial: &Trial, shot: &Shot) {
    let (pen, at) = (pen(shot), shot.path.at(shot.time).0);
    let (ship, velocity) = trial.ship.at(shot.time);
    let ship = painter.torus.nearest_image(at, ship);
    flight(painter, &shot.path, shot.time, pen.wide(2.4));
    painter.dot(at, pen.wide(6.0));
    painter.shape(
        "ship",
        ship,
        velocity.normalize_or(Vec2::X) * trial.scene.ship_radius(),
        pen,
    );
    painter.keep_clear(ship, 1.5 * trial.scene.ship_radius());
    if !shot.hits() {
        painter.dashed(&[at, ship], pen);
        painter.label(
            at.midpoint(ship),
            30.0,
            pen,
            &format!("Misses by {}", shot.gap.ceil()),
        );
    }
}

/// Each pass's aim, with a hop from one to the next, and then the shot.
fn passes(painter: &mut Painter, trial: &Trial) {
    let scene = trial.scene;
    let shot = trial.shot(scene.aimer);
    let points = match scene.aimer {
        Aimer::Iterative => {
            Vec::from_iter((0..=scene.passes).map(|pass| trial.pass(pass).solution.aim_point))
        }
        _ => Vec::new(),
    };
    // Passes that run away would wrap round the arena again and again.
    let is_near = |(_, at): &(usize, &Vec2)| at.distance(scene.gun) < 1.5 * trial.weapon.range();
    for (pass, at) in points.iter().enumerate().rev().filter(is_near) {
        let pen = palette::GIZMO.dim(0.55 + 0.45 * (pass + 1) as f32 / points.len() as f32);
        let is_apart = |next: &Vec2| next.distance(*at) > painter.fixed(5.0);
        if points.get(pass + 1).is_none_or(is_apart) {
            painter.line(scene.gun, *at, pen.dim(0.4));
            painter.circle(*at, painter.fixed(4.5), pen);
            painter.label_toward(
                *at,
                (at - scene.gun).normalize_or(Vec2::X) * 14.0,
                pen,
                &pass.to_string(),
            );
        }
    }
    if points.is_empty() {
        painter.cross(shot.solution.aim_point, 5.0, palette::GIZMO);
    }
    outcome(painter, trial, &shot);
}

/// The ring of all shots, and the chosen aimer's own.
fn time(painter: &mut Painter, trial: &Trial, seconds: f32) {
    let (shot, flown) = (
        trial.shot(trial.scene.aimer),
        seconds.min(trial.weapon.life),
    );
    for ends in trial.ring(flown).array_windows() {
        // Shots that have gone round the planet on opposite sides are not neighbours any more.
        if let [Some(from), Some(to)] = *ends
            && from.distance(to) < 90.0
        {
            painter.line(from, to, palette::GIZMO.wide(2.2));
        }
    }
    let flown = if shot.hits() {
        flown.min(shot.time)
    } else {
        flown
    }
    .min(shot.path.seconds());
    flight(painter, &shot.path, flown, pen(&shot));
    painter.dot(shot.path.at(flown).0, pen(&shot).wide(6.0));
}
