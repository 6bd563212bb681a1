//! The display: score, ships, wave and stores; notices; and timings.

use std::collections::VecDeque;

use bevy::prelude::*;
use deflection_game::{Event, Mode, frame::Frame};

use super::{Align, Canvas, Overlays, draw_icon, palette};
use crate::{
    failure::complain,
    input::{Action, Prompts},
    play::{Mark, Play, Stage},
    screens::{Screen, Screens},
    store::{Settings, Store},
};

const MARGIN: f32 = 26.0;
/// More of anything than this is shown as a number.
const MOST_ICONS: u32 = 8;
/// How many seconds a banner and a notice are shown for.
const BANNER: f64 = 2.2;
const NOTICE: f32 = 8.0;

pub fn draw(
    mut canvas: ResMut<Canvas>,
    (stage, screens, settings): (Res<Stage>, Res<Screens>, Res<Settings>),
    play: NonSend<Play>,
    prompts: Prompts,
    mut banner: Local<Option<(String, f64)>>,
) {
    let (frame, screen) = (&*stage.frame, screens.front());
    let is_live = screen != Screen::Viewer;
    let is_orbit = is_live
        && play
            .seat()
            .is_some_and(|seat| seat.setup.scenario.mode == Mode::Orbit);
    let round = if is_orbit { "System" } else { "Wave" };
    if stage.is_cut {
        *banner = None;
    }
    for happening in &stage.happenings {
        let text = match happening.event {
            Event::Wave { number } => format!("{round} {number}"),
            Event::ExtraShip { .. } => "Extra ship".to_owned(),
            Event::Won => "Done".to_owned(),
            _ => continue,
        };
        *banner = Some((text, stage.seconds()));
    }
    if !matches!(
        screen,
        Screen::Playing | Screen::Pause | Screen::Handover | Screen::Viewer
    ) {
        return;
    }
    let corner = canvas.half - MARGIN;
    if let Some((text, since)) = banner.as_ref().filter(|_| screen != Screen::Pause) {
        let left = (BANNER - (stage.seconds() - since)) as f32;
        if left > 0.0 {
            canvas.centred(200.0, 26.0, palette::TEXT.dim(left.min(1.0)), text);
        }
    }
    if frame.range.is_none() {
        standing(&mut canvas, frame, corner, round);
    }
    if !is_live {
        return;
    }
    stores(&mut canvas, frame, corner, &prompts, &settings);
    let player = (play.seats.len() > 1).then(|| format!("Player {}", play.turn + 1));
    let mark = play
        .mark
        .filter(|mark| *mark == Mark::Cheats || play.plan.board().is_some())
        .map(|mark| format!("Off the table: {mark}"));
    for (line, text) in player.iter().chain(&mark).enumerate() {
        canvas.text(
            corner - Vec2::Y * (32.0 + 22.0 * line as f32),
            Align::Right,
            10.0,
            palette::QUIET,
            text,
        );
    }
    let key = |action| prompts.action(action, &settings);
    let keys = format!(
        "{} gizmos   {} pause",
        key(Action::Gizmos),
        key(Action::Pause)
    );
    canvas.text(
        corner * Vec2::new(1.0, -1.0),
        Align::Right,
        10.0,
        palette::QUIET.dim(0.8),
        &keys,
    );
}

fn standing(canvas: &mut Canvas, frame: &Frame, corner: Vec2, round: &str) {
    let (status, left) = (&frame.status, corner * Vec2::new(-1.0, 1.0));
    canvas.text(
        left - Vec2::Y * 6.0,
        Align::Left,
        24.0,
        palette::TEXT,
        &format!("{:02}", status.score),
    );
    let ships = left + Vec2::new(7.0, -44.0);
    if status.endless {
        canvas.text(
            ships - Vec2::X * 7.0,
            Align::Left,
            10.0,
            palette::SHIP.thin(),
            "Endless ships",
        );
    } else {
        row(canvas, "ship", status.reserve, ships, Vec2::Y * 9.0);
    }
    if status.wave > 0 {
        canvas.text(
            corner - Vec2::Y * 2.0,
            Align::Right,
            14.0,
            palette::TEXT,
            &format!("{round} {}", status.wave),
        );
    }
}

fn stores(
    canvas: &mut Canvas,
    frame: &Frame,
    corner: Vec2,
    prompts: &Prompts,
    settings: &Settings,
) {
    let mut at = -corner;
    let pen = if frame.hyperspace < 1.0 {
        palette::QUIET.dim(0.7)
    } else {
        palette::QUIET
    };
    let width = canvas.text(
        at,
        Align::Left,
        10.0,
        pen,
        &format!(
            "{} hyperspace",
            prompts.action(Action::Hyperspace, settings)
        ),
    );
    canvas.gauge(at + Vec2::X * (width + 14.0), 50.0, frame.hyperspace, pen);
    let stores = frame.status.stores;
    for (action, name, icon, count) in [
        (Action::Decoy, "decoy", "decoy", stores.decoys),
        (Action::Torpedo, "torpedo", "predictive", stores.torpedoes),
    ] {
        if count > 0 {
            at.y += 26.0;
            let width = canvas.text(
                at,
                Align::Left,
                10.0,
                palette::QUIET,
                &format!("{} {name}", prompts.action(action, settings)),
            );
            row(
                canvas,
                icon,
                count,
                at + Vec2::X * (width + 22.0),
                Vec2::Y * 4.5,
            );
        }
    }
}

fn row(canvas: &mut Canvas, icon: &str, count: u32, first: Vec2, nose: Vec2) {
    let (icons, pen) = (
        if count > MOST_ICONS { 1 } else { count },
        palette::SHIP.thin(),
    );
    (0..icons).for_each(|index| {
        draw_icon(
            canvas,
            icon,
            first + Vec2::X * 22.0 * index as f32,
            nose,
            pen,
        )
    });
    if count > MOST_ICONS {
        canvas.text(
            first + Vec2::X * 18.0,
            Align::Left,
            12.0,
            pen,
            &format!("× {count}"),
        );
    }
}

/// Shows each of the store's notices in turn, and writes it to the terminal too.
pub fn draw_notices(
    mut canvas: ResMut<Canvas>,
    (mut store, time): (ResMut<Store>, Res<Time>),
    mut waiting: Local<VecDeque<String>>,
    mut shown: Local<f32>,
) {
    for notice in std::mem::take(&mut store.notices) {
        if !waiting.contains(&notice) {
            complain(format_args!("warning: {notice}"));
            waiting.push_back(notice);
        }
    }
    let Some(notice) = waiting.front() else {
        return;
    };
    let top = canvas.half.y - 18.0;
    canvas.paragraph(top, 10.0, palette::CHOSEN.thin(), notice);
    *shown += time.delta_secs();
    if *shown > NOTICE {
        *shown = 0.0;
        waiting.pop_front();
    }
}

pub fn draw_timings(
    mut canvas: ResMut<Canvas>,
    overlays: Res<Overlays>,
    time: Res<Time<Real>>,
    play: NonSend<Play>,
    mut mean: Local<f32>,
) {
    *mean = mean.lerp(time.delta_secs().min(1.0), 0.05);
    if overlays.timings {
        let tick = play.tick_time.as_secs_f32() * 1e6;
        let text = format!(
            "Frame {:.1} ms   {:.0} a second   tick {tick:.0} us",
            *mean * 1e3,
            mean.recip()
        );
        let y = canvas.half.y - MARGIN;
        canvas.centred(y, 10.0, palette::CHOSEN.thin(), &text);
    }
}
