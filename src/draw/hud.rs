//! The display: score, ships, wave and stores, and the timings.

use bevy::prelude::*;
use deflection_game::{Event, Mode};

use super::{Hud, Overlays, View, scoreboard};
use crate::{
    canvas::{Align, Canvas, palette},
    input::Prompts,
    play::{CurrentGame, KEYBOARD_PLAYER, ShownFrame, Unranked},
    store::Settings,
};

const MARGIN: f32 = 26.0;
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
            Event::ExtraShip { player, .. } => shown.addressed(player, "Extra ship"),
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
        scoreboard::draw(&mut canvas, frame, corner, is_current_game);
        if frame.wave > 0 {
            let text = format!("{round} {}", frame.wave);
            canvas.text(
                corner - Vec2::Y * 2.0,
                Align::Right,
                14.0,
                palette::TEXT,
                &text,
            );
        }
    }
    if !is_current_game {
        return;
    }
    if view.hud == Hud::Live
        && let Some(player) = frame.players.get(KEYBOARD_PLAYER)
    {
        scoreboard::draw_keys(&mut canvas, player, -corner, &prompts, &settings);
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
