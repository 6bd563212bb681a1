//! The display: score, ships, wave and stores, and the timings.

use bevy::prelude::*;
use deflection_game::{Event, Mode, frame::Frame};

use super::{Hud, Overlays, View};
use crate::{
    canvas::{Align, Canvas, palette},
    input::Prompts,
    play::{CurrentGame, ShownFrame, Unranked},
    store::{Action, Settings},
};

const MARGIN: f32 = 26.0;
/// More of anything than this is shown as a number.
const MOST_ICONS: u32 = 8;
/// How many seconds a banner is shown for.
const BANNER: f64 = 2.2;

pub(super) fn draw(
    mut canvas: ResMut<Canvas>,
    (shown, view, settings): (Res<ShownFrame>, Res<View>, Res<Settings>),
    game: NonSend<CurrentGame>,
    prompts: Prompts,
    mut banner: Local<Option<(String, f64)>>,
) {
    let frame = &*shown.frame;
    let is_current_game = view.hud != Hud::Replay;
    let is_orbit = is_current_game
        && game
            .player()
            .is_some_and(|player| player.setup.scenario.mode == Mode::Orbit);
    let round = if is_orbit { "System" } else { "Wave" };
    if shown.is_cut {
        *banner = None;
    }
    for seen in &shown.events {
        let text = match seen.event {
            Event::Wave { number } => format!("{round} {number}"),
            Event::ExtraShip { .. } => "Extra ship".to_owned(),
            Event::Won => "Done".to_owned(),
            _ => continue,
        };
        *banner = Some((text, shown.seconds()));
    }
    if view.hud == Hud::None {
        return;
    }
    let corner = canvas.half - MARGIN;
    if let Some((text, since)) = banner.as_ref().filter(|_| view.hud != Hud::Paused) {
        let left = (BANNER - (shown.seconds() - since)) as f32;
        if left > 0.0 {
            let y = (0.55 * canvas.half.y).min(200.0);
            canvas.centred(y, 26.0, palette::TEXT.dim(left.min(1.0)), text);
        }
    }
    if frame.range.is_none() {
        score_and_ships(&mut canvas, frame, corner, round);
    }
    if !is_current_game {
        return;
    }
    if view.hud == Hud::Live {
        stores(&mut canvas, frame, corner, &prompts, &settings);
    }
    let player = (game.players.len() > 1).then(|| format!("Player {}", game.turn + 1));
    let unranked = game
        .unranked
        .filter(|why| *why == Unranked::Cheats || game.kind.board().is_some())
        .map(|why| format!("Unranked: {why}"));
    for (line, text) in player.iter().chain(&unranked).enumerate() {
        canvas.text(
            corner - Vec2::Y * (32.0 + 22.0 * line as f32),
            Align::Right,
            10.0,
            palette::QUIET,
            text,
        );
    }
}

fn score_and_ships(canvas: &mut Canvas, frame: &Frame, corner: Vec2, round: &str) {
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
        icon_row(canvas, "ship", status.reserve, ships, Vec2::Y * 9.0);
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
            prompts.action(Action::Hyperspace, &settings.bindings)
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
                &format!("{} {name}", prompts.action(action, &settings.bindings)),
            );
            icon_row(
                canvas,
                icon,
                count,
                at + Vec2::X * (width + 22.0),
                Vec2::Y * 4.5,
            );
        }
    }
}

fn icon_row(canvas: &mut Canvas, icon: &str, count: u32, first: Vec2, nose: Vec2) {
    let (icons, pen) = (
        if count > MOST_ICONS { 1 } else { count },
        palette::SHIP.thin(),
    );
    (0..icons)
        .for_each(|index| canvas.icon(icon, first + Vec2::X * 22.0 * index as f32, nose, pen));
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

pub(super) fn draw_timings(
    mut canvas: ResMut<Canvas>,
    overlays: Res<Overlays>,
    time: Res<Time<Real>>,
    game: NonSend<CurrentGame>,
    mut mean: Local<f32>,
) {
    *mean = mean.lerp(time.delta_secs().min(1.0), 0.05);
    if overlays.timings {
        let tick = game.tick_time.as_secs_f32() * 1e6;
        let text = format!(
            "Frame {:.1} ms   {:.0} a second   tick {tick:.0} us",
            *mean * 1e3,
            mean.recip()
        );
        let y = canvas.half.y - MARGIN;
        canvas.centred(y, 10.0, palette::HIGHLIGHT.thin(), &text);
    }
}
