//! The controls and the words beside the workbench's picture, for each of its tabs.

use deflection_canvas::Pen;
use deflection_catalogue::HELP;
use deflection_draw::weakness;
use deflection_game::{Command, modes::MOST_PASSES};
use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_physics::DT;
use deflection_ui::Scale;

use super::{
    Bench, Tab,
    scene::{Planet, Scene},
    trial::{Shot, Trial},
};
use crate::prelude::*;

/// The steps of the scales of speed and of time.
const SPEEDS: usize = 40;
const MOMENTS: usize = 60;
/// The most passes that are listed.
const LISTED: u8 = 5;
const SMALL: TextStyle = TextStyle::QUIET.sized(10.5);

/// The pen for a shot that hits, and for one that misses.
pub(super) fn pen(shot: &Shot) -> Pen {
    if shot.hits() {
        palette::GOAL.thin()
    } else {
        palette::EXHAUST.thin()
    }
}

pub(super) fn show(ui: &mut Ui, bench: &mut Bench) {
    match bench.tab {
        Tab::Passes => passes(ui, bench),
        Tab::Time => time(ui, bench),
        Tab::Aim => aim(ui, bench),
        Tab::Scene => arrange(ui, &mut bench.scene),
    }
}

fn choose_aimer(ui: &mut Ui, scene: &mut Scene) {
    let at = Aimer::ALL.iter().position(|aimer| *aimer == scene.aimer);
    let scale = Scale::new(
        format!("Aimer: {}", scene.aimer),
        at.unwrap_or(0),
        Aimer::ALL.len() - 1,
    );
    scene.aimer = ui
        .scale(scale)
        .map_or(scene.aimer, |index| Aimer::ALL[index]);
}

fn passes(ui: &mut Ui, bench: &mut Bench) {
    choose_aimer(ui, &mut bench.scene);
    let is_iterative = bench.scene.aimer == Aimer::Iterative;
    let limit = speed(ui, bench);
    let scene = &mut bench.scene;
    if is_iterative {
        let scale = Scale::new(
            format!("Passes: {}", scene.passes),
            scene.passes.into(),
            MOST_PASSES.into(),
        );
        scene.passes = ui.scale(scale).map_or(scene.passes, |passes| passes as u8);
    }
    missile_speed(ui, scene);
    let trial = Trial::new(scene);
    let shot = trial.shot(scene.aimer);
    ui.text(
        TextStyle::new(12.5, pen(&shot)),
        &format!("It {}", shot.result()),
    );
    let listed = (0..=scene.passes).rev().take(LISTED.into()).rev();
    for pass in listed.filter(|_| is_iterative) {
        let (speed, time) = (
            scene.velocity.length(),
            trial.pass(pass.saturating_sub(1)).solution.time,
        );
        ui.text(
            SMALL,
            &match pass {
                0 => format!("0: the ship is {time:.2} s away"),
                _ => format!(
                    "{pass}: {speed:.0} × {time:.2} s = {:.0} ahead",
                    speed * time
                ),
            },
        );
    }
    let about = if is_iterative && scene.velocity.length() > scene.speed {
        "The ship is faster than the shot, so the passes can run away and never settle."
    } else if is_iterative {
        "A pass asks how long a shot takes to reach the last aim, and aims as far ahead as the ship flies in that time."
    } else {
        &HELP.aimer(scene.aimer).advice
    };
    ui.text(TextStyle::NOTE.sized(10.5), about);
    let limit = if shot.hits() || trial.shot(Aimer::Deadeye).hits() {
        limit
    } else {
        format!(
            "A shot lasts {:.1} s. Where the scale is grey, none can reach the ship in that time.",
            trial.weapon.life
        )
    };
    ui.text(TextStyle::new(10.5, palette::EXHAUST.thin()), &limit);
}

/// The ship's speed, on a scale that shows where the aimer hits. Gives the words that explain that.
fn speed(ui: &mut Ui, bench: &mut Bench) -> String {
    let (course, scene) = (bench.course(), &mut bench.scene);
    let step = scene.top_speed() / SPEEDS as f32;
    let velocity = |notch: usize| (course * step * notch as f32).round();
    let verdict = |notch| match Trial::at_velocity(scene, velocity(notch)) {
        trial if trial.shot(scene.aimer).hits() => palette::GOAL.dim(0.7).wide(4.0),
        trial if trial.shot(Aimer::Deadeye).hits() => palette::EXHAUST.wide(4.0),
        _ => palette::QUIET.dim(0.6).wide(4.0),
    };
    let notches = Vec::from_iter((0..=SPEEDS).map(verdict));
    let is_orange = |pen: &Pen| pen.colour == palette::EXHAUST.colour;
    let limit = match notches.iter().position(is_orange) {
        Some(notch) => {
            let speeds =
                (step * notch.saturating_sub(1) as f32) as u32..(step * notch as f32) as u32;
            let misses = |speed: &u32| {
                !Trial::at_velocity(scene, (course * *speed as f32).round())
                    .shot(scene.aimer)
                    .hits()
            };
            let first = speeds.clone().find(misses).unwrap_or(speeds.end);
            format!(
                "It first misses at a speed of {first}. Where the scale is orange, a better aim would hit."
            )
        }
        None => "On this course it hits at every speed at which any shot can.".to_owned(),
    };
    let speed = scene.velocity.length();
    let at = (speed / step).round() as usize;
    if let Some(notch) = ui.scale(Scale {
        words: format!("Ship's speed: {speed:.0}"),
        at,
        notches,
    }) {
        (scene.velocity, bench.last_course) = (velocity(notch), course);
    }
    limit
}

fn time(ui: &mut Ui, bench: &mut Bench) {
    let trial = Trial::new(&bench.scene);
    let (best, chase) = (trial.shot(Aimer::Deadeye), trial.chase());
    let chased = chase
        .as_ref()
        .map_or(0.0, |chase| chase.course.len() as f32 * DT);
    let step = trial.weapon.life.max(chased).max(DT) / MOMENTS as f32;
    let at = ((bench.seconds / step).round() as usize).min(MOMENTS);
    let mut scale = Scale::new(format!("Time: {:.2} s", bench.seconds), at, MOMENTS);
    if let Some(notch) = scale
        .notches
        .get_mut((best.time / step).ceil() as usize)
        .filter(|_| best.hits())
    {
        *notch = palette::GOAL.wide(5.0);
    }
    if let Some(notch) = ui.scale(scale) {
        (bench.seconds, bench.is_running) = (notch as f32 * step, false);
    }
    let end = step * MOMENTS as f32;
    if ui.button(if bench.is_running { "Stop" } else { "Run" }, "") {
        bench.is_running ^= true;
        bench.seconds *= f32::from(bench.seconds < end);
    }
    bench.seconds = bench.seconds.min(end);
    bench.is_running &= bench.seconds < end;
    let words = match best.time - bench.seconds {
        _ if !best.hits() => "The ring never meets the ship, so no shot can hit.".to_owned(),
        left if left > 0.0 => format!("The ring meets the ship in {left:.2} s more."),
        _ => format!(
            "The ring met the ship at {:.2} s. That is the place to aim for.",
            best.time
        ),
    };
    ui.text(TextStyle::new(12.5, pen(&best)), &words);
    ui.text(
        TextStyle::NOTE.sized(10.5),
        "The ring is everywhere that a shot could be by now, whichever way it was fired.",
    );
    if let Some(chase) = chase {
        let result = if chase.hits {
            format!("hits in {chased:.1} s")
        } else {
            "misses".to_owned()
        };
        ui.text(
            TextStyle::new(10.5, palette::TORPEDO.thin()),
            &format!("The torpedo {result}."),
        );
    }
    choose_aimer(ui, &mut bench.scene);
}

fn aim(ui: &mut Ui, bench: &mut Bench) {
    let scene = &bench.scene;
    let point = *bench.aim.get_or_insert(
        scene
            .torus()
            .nearest_image(scene.gun, scene.ship)
            .midpoint(scene.gun),
    );
    if ui.button(if bench.has_fired { "Try again" } else { "Fire" }, "") {
        (bench.has_fired, bench.seconds) = (!bench.has_fired, 0.0);
    }
    if !bench.has_fired {
        let words = format!(
            "You work the gun. Put the cross where your shot will meet the ship, and fire. It flies at {:.0}, and the ship at {:.0}.",
            scene.speed,
            scene.velocity.length()
        );
        return ui.text(TextStyle::NOTE, &words);
    }
    let trial = Trial::new(scene);
    let own = trial.shot_at(point);
    bench.seconds = bench.seconds.min(own.time);
    if bench.seconds < own.time {
        return;
    }
    ui.text(
        TextStyle::new(12.5, pen(&own)),
        &format!("Your shot {}", own.result()),
    );
    let mut shots = Vec::from_iter(Aimer::ALL.iter().map(|aimer| (aimer, trial.shot(*aimer))));
    shots.sort_by(|a, b| a.1.gap.total_cmp(&b.1.gap));
    for (aimer, shot) in shots {
        ui.text(
            TextStyle::new(10.5, pen(&shot).dim(0.8)),
            &format!("\"{aimer}\" {}", shot.result()),
        );
    }
}

fn missile_speed(ui: &mut Ui, scene: &mut Scene) {
    let range = scene.setup.rules().range.clone();
    let notch = |speed: f32| {
        (ops::ln(speed / range.speeds[0]) / ops::ln(range.speed_step)).round() as usize
    };
    let (at, last) = (notch(scene.speed), notch(range.speeds[1]).clamp(1, 100));
    if let Some(to) = ui.scale(Scale::new(
        format!("Missile speed: {:.0}", scene.speed),
        at,
        last,
    )) {
        scene.obey(Command::MissileSpeed(
            (to as i8).saturating_sub(at.min(100) as i8),
        ));
    }
}

fn arrange(ui: &mut Ui, scene: &mut Scene) {
    missile_speed(ui, scene);
    let torus = scene.torus();
    let across = torus.delta(scene.gun, scene.ship);
    let beside = |side: f32| {
        torus.wrap((scene.gun + across / 2.0 + across.perp().normalize_or(Vec2::Y) * side).round())
    };
    if ui.button(
        if scene.planet.is_some() {
            "Take the planet away"
        } else {
            "Add a planet"
        },
        "",
    ) {
        scene.planet = scene.planet.xor(Some(Planet::usual(beside(-130.0))));
    }
    if ui.button(
        if scene.torpedo.is_some() {
            "Take the torpedo away"
        } else {
            "Add a torpedo"
        },
        "",
    ) {
        scene.torpedo = scene.torpedo.xor(Some(scene.torpedo_at(beside(260.0))));
    }
    if scene.torpedo.is_some() {
        let at = Law::ALL
            .iter()
            .position(|law| *law == scene.law)
            .unwrap_or(0);
        let scale = Scale::new(format!("Its law: {}", scene.law), at, Law::ALL.len() - 1);
        scene.law = ui.scale(scale).map_or(scene.law, |index| Law::ALL[index]);
        ui.text(
            TextStyle::NOTE.sized(10.5),
            weakness(scene.law.name(), false),
        );
    }
}
