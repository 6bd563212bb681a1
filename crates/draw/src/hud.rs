//! The display: score, ships, wave and stores, and the timings.

use deflection_canvas::font;
use deflection_game::Difficulty;
use deflection_input::Device;
use deflection_play::{CurrentGame, GameKind, medals::Par};
use deflection_store::{Board, Unranked};

use crate::{campaign, prelude::*, scoreboard, view::Overlays};

pub(super) const MARGIN: f32 = 26.0;
/// How many seconds a banner is shown for.
const BANNER: f64 = 2.2;
/// Practice has been survived this many ticks after the hit that it is about.
const SURVIVED: u64 = 60;

pub(super) fn draw(mut canvas: ResMut<Canvas>, scene: Scene, game: NonSend<CurrentGame>) {
    let (shown, view, facts) = (&*scene.shown, &*scene.view, scene.mode.facts());
    if view.hud == Hud::None {
        return;
    }
    let frame = &*shown.frame;
    let foot = MARGIN - canvas.half;
    let corner = canvas.half - MARGIN - Vec2::Y * canvas.top_inset;
    let mut below = 32.0;
    if facts.has_sectors {
        below = campaign::draw_display(&mut canvas, &scene, corner);
    } else if frame.range.is_none() && frame.versus.is_none() {
        scoreboard::draw(&mut canvas, &scene, corner);
        let is_easy = view.hud != Hud::Replay && game.difficulty() == Some(Difficulty::Easy);
        scoreboard::draw_hull(&mut canvas, frame, corner, is_easy);
        if frame.wave > 0 {
            let text = format!("{} {}", facts.wave_name, frame.wave);
            let at = corner - Vec2::Y * 2.0;
            canvas.text(at, Align::Right, 14.0, palette::TEXT, &text);
        }
    }
    if view.hud == Hud::Replay {
        return;
    }
    if view.hud == Hud::Live
        && let Some(player) = shown.viewer.and_then(|viewer| frame.players.get(viewer))
        && !player.status.out
        && *scene.prompts.device != Device::Touch
    {
        scoreboard::draw_keys(&mut canvas, &scene, player, foot);
    }
    // A run's pause menu has the ship's picture in this corner.
    if frame.versus.is_some() || facts.has_sectors && view.hud == Hud::Paused {
        return;
    }
    let turns = game.games.iter().enumerate().map(|(index, player)| {
        let (mark, pen) = if index == game.turn {
            ("→ ", palette::TEXT.thin())
        } else {
            ("", palette::QUIET)
        };
        let score = player.frame().score();
        (format!("{mark}Player {}: {score:02}", index + 1), pen)
    });
    let unranked = game
        .unranked
        .filter(|why| *why == Unranked::Cheats || game.kind.board().is_some())
        .map(|why| (format!("Unranked: {why}"), palette::QUIET));
    let lines = (turns.filter(|_| game.games.len() > 1))
        .chain(status_lines(&game))
        .chain(unranked);
    for (line, (text, pen)) in lines.enumerate() {
        let at = corner - Vec2::Y * (below + 20.0 * line as f32);
        canvas.text(at, Align::Right, 10.0, pen, &text);
    }
}

/// What kind of game it is, and what there is to beat in it.
fn status_lines(game: &CurrentGame) -> Vec<(String, Pen)> {
    let (quiet, bright) = (palette::QUIET, palette::HIGHLIGHT.thin());
    let mut lines = Vec::new();
    let difficulty =
        (game.difficulty()).filter(|level| *level != Difficulty::Normal || game.table().is_some());
    let name = match game.kind.board() {
        Some(Board::Daily) => Some("Daily game".to_owned()),
        Some(Board::DailyRun) => Some("Daily run".to_owned()),
        _ => difficulty.map(|level| font::capitalised(level.name())),
    };
    lines.extend(name.map(|name| (name, quiet)));
    if game.practice().is_some() {
        lines.push(("Practice · unranked".to_owned(), bright));
    } else if game.is_new_best() {
        lines.push(("↑ New best".to_owned(), bright));
    } else if let Some(best) = game.score_to_beat {
        lines.push((format!("Best {best}"), quiet));
    } else if let (GameKind::Challenge(index), Some(player)) = (&game.kind, game.active()) {
        let (par, tally) = (Par::of(*index), &player.tally);
        let so_far = tally.win.unwrap_or(tally.effort(player.frame().tick));
        lines.push((par.words(par.seconds(so_far)), palette::TEXT.thin()));
        lines.push((format!("Gold {:.1}", par.gold), quiet));
        let best = game.record_to_beat.map(|record| par.seconds(record));
        lines.extend(best.map(|best| (format!("Best {best:.1}"), quiet)));
    }
    lines
}

/// Whether the player has just got through the moment that they are practising.
fn has_survived(game: &CurrentGame) -> bool {
    let hit = game.practice().and_then(|takeover| takeover.hit);
    hit.zip(game.active()).is_some_and(|(hit, player)| {
        player.last_loss.is_empty() && player.frame().tick >= hit + SURVIVED
    })
}

pub(super) fn draw_banner(
    mut canvas: ResMut<Canvas>,
    scene: Scene,
    mut banner: Local<Option<(String, f64)>>,
    game: NonSend<CurrentGame>,
    mut had_succeeded: Local<bool>,
) {
    let shown = &*scene.shown;
    let success = (game.is_new_best().then_some("New best score"))
        .or(has_survived(&game).then_some("You got out of it"));
    // Praise does not outlast the ship.
    let since_loss = game.active().and_then(|player| player.ticks_since_loss());
    let is_just_lost = since_loss.is_some_and(|ticks| ticks < SURVIVED);
    if shown.is_cut || (game.practice().is_some() && is_just_lost) {
        *banner = None;
    } else if let Some(text) = success.filter(|_| !*had_succeeded) {
        *banner = Some((text.to_owned(), shown.seconds()));
    }
    *had_succeeded = success.is_some();
    // The campaign and Versus have banners of their own.
    let is_wanted = !scene.mode.facts().has_sectors && shown.frame.versus.is_none();
    for seen in shown.events.iter().filter(|_| is_wanted) {
        let text = match seen.event {
            Event::Wave { number } => format!("{} {number}", scene.mode.facts().wave_name),
            Event::ExtraShip { player, .. } => shown.addressed(player, "Extra ship"),
            Event::Won => "Done".to_owned(),
            _ => continue,
        };
        *banner = Some((text, shown.seconds()));
    }
    if let (Some((text, since)), Hud::Live | Hud::Replay) = (&*banner, scene.view.hud) {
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
        let (frame, rate) = (*mean * 1e3, mean.recip());
        let text = format!("Frame {frame:.1} ms   {rate:.0} a second   tick {tick:.0} us");
        let y = canvas.half.y - MARGIN;
        canvas.paragraph_near(y, 10.0, palette::HIGHLIGHT.thin(), &text);
    }
}
