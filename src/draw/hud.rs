//! The display: score, ships, wave and stores, and the timings.

use bevy::prelude::*;
use deflection_game::Event;

use super::{Hud, Overlays, ShownMode, View, scoreboard};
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
    mode: Res<ShownMode>,
) {
    if view.hud == Hud::None {
        return;
    }
    let frame = &*shown.frame;
    let foot = MARGIN - canvas.half;
    let corner = canvas.half - MARGIN - Vec2::Y * canvas.top_inset;
    if frame.range.is_none() {
        scoreboard::draw(&mut canvas, frame, corner, view.hud);
        if frame.wave > 0 {
            let text = format!("{} {}", mode.round(), frame.wave);
            let at = corner - Vec2::Y * 2.0;
            canvas.text(at, Align::Right, 14.0, palette::TEXT, &text);
        }
    }
    if view.hud == Hud::Replay {
        return;
    }
    if view.hud == Hud::Live
        && let Some(player) = frame.players.get(KEYBOARD_PLAYER)
        && !player.status.out
    {
        scoreboard::draw_keys(&mut canvas, player, foot, &prompts, &settings);
    }
    let turns = game.players.iter().enumerate().map(|(index, player)| {
        let (mark, pen) = match index == game.turn {
            true => ("→ ", palette::TEXT.thin()),
            false => ("", palette::QUIET),
        };
        let score = player.frame().score();
        (format!("{mark}Player {}: {score:02}", index + 1), pen)
    });
    let unranked = game
        .unranked
        .filter(|why| *why == Unranked::Cheats || game.kind.board().is_some())
        .map(|why| (format!("Unranked: {why}"), palette::QUIET));
    let lines = turns.filter(|_| game.players.len() > 1).chain(unranked);
    for (line, (text, pen)) in lines.enumerate() {
        let at = corner - Vec2::Y * (32.0 + 20.0 * line as f32);
        canvas.text(at, Align::Right, 10.0, pen, &text);
    }
}

pub(super) fn draw_banner(
    mut canvas: ResMut<Canvas>,
    (shown, view, mode): (Res<ShownFrame>, Res<View>, Res<ShownMode>),
    mut banner: Local<Option<(String, f64)>>,
) {
    if shown.is_cut {
        *banner = None;
    }
    for seen in &shown.events {
        let text = match seen.event {
            Event::Wave { number } => format!("{} {number}", mode.round()),
            Event::ExtraShip { player, .. } => shown.addressed(player, "Extra ship"),
            Event::Won => "Done".to_owned(),
            _ => continue,
        };
        *banner = Some((text, shown.seconds()));
    }
    if let (Some((text, since)), Hud::Live | Hud::Replay) = (&*banner, view.hud) {
        let left = (BANNER - (shown.seconds() - since)) as f32;
        if left > 0.0 {
            let y = (0.55 * canvas.half.y).min(200.0);
            canvas.paragraph_near(y, 26.0, palette::TEXT.dim(left.min(1.0)), text);
        }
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
        canvas.paragraph_near(y, 10.0, palette::HIGHLIGHT.thin(), &text);
    }
}
