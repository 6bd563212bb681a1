//! Versus: each player's part of the display, the banners, and the ring.

use deflection_canvas::{ring, ring_lines};
use deflection_game::frame::{RoundPhase, VersusView};
use deflection_play::CurrentGame;

use crate::{hud::MARGIN, prelude::*, scoreboard::stores, shapes::player_shape};

/// The widest that a player's panel gets, and the space between two.
const PANEL: f32 = 200.0;
const GAP: f32 = 18.0;
/// More rounds than this are shown as a number.
const MOST_MARKS: u32 = 10;
/// The ticks for which the ring's closing is announced.
const ANNOUNCED: u64 = 150;

/// "Player 2", and what else tells whose ship that is.
pub fn seat_name(
    number: usize,
    player: &PlayerView,
    game: &CurrentGame,
    viewer: Option<usize>,
) -> String {
    let whose = match game.computer(number) {
        _ if player.has_left => " · left".to_owned(),
        Some(strength) => format!(" · {strength}"),
        None if viewer == Some(number) => " · you".to_owned(),
        None => String::new(),
    };
    format!("Player {}{whose}", number + 1)
}

/// Starts a player's line of a list with their ship and their name.
pub fn draw_seat(canvas: &mut Canvas, left: Vec2, player: usize, name: &str, pen: Pen) {
    let ship = left + Vec2::X * 12.0;
    canvas.icon(player_shape(player), ship, Vec2::Y * 9.0, pen);
    canvas.text(left + Vec2::X * 36.0, Align::Left, 13.0, pen, name);
}

/// A mark for each round that wins the match, filled for each that has been won, from `left` on.
pub fn draw_wins(canvas: &mut Canvas, left: Vec2, room: f32, won: u64, wins: u32, pen: Pen) {
    if wins > MOST_MARKS {
        canvas.text(left, Align::Left, 11.0, pen, &format!("{won} of {wins}"));
        return;
    }
    let step = (room / wins as f32).min(20.0);
    for round in 0..wins {
        let (at, radius) = (left + Vec2::X * step * (round as f32 + 0.4), 0.3 * step);
        let is_won = u64::from(round) < won;
        for [from, to] in ring_lines(at, radius, 12) {
            canvas.line(from, to, if is_won { pen } else { pen.dim(0.45).thin() });
            if is_won {
                canvas.line(at, to, pen.wide(3.0));
            }
        }
    }
    let right = left.x + step * wins as f32;
    canvas.cover(Rect::new(left.x, left.y - 7.0, right, left.y + 7.0));
}

pub(super) fn draw_display(mut canvas: ResMut<Canvas>, scene: Scene, game: NonSend<CurrentGame>) {
    let (shown, view) = (&*scene.shown, &*scene.view);
    let frame = &*shown.frame;
    let Some(versus) = frame.versus.filter(|_| view.hud != Hud::None) else {
        return;
    };
    let corner = canvas.half - MARGIN - Vec2::Y * canvas.top_inset;
    let count = frame.players.len() as f32;
    let width = ((2.0 * corner.x + GAP) / count - GAP).min(PANEL);
    for (number, player) in frame.players.iter().enumerate() {
        let x = (2.0 * corner.x - width) * number as f32 / (count - 1.0).max(1.0) - corner.x;
        let name = match view.hud {
            Hud::Replay => format!("Player {}", number + 1),
            _ => seat_name(number, player, &game, shown.viewer),
        };
        let pen = palette::player(number).dim(if player.has_left { 0.4 } else { 1.0 });
        let top = Vec2::new(x, corner.y);
        let ship = top + Vec2::X * 8.0;
        canvas.icon(player_shape(number), ship, Vec2::Y * 7.0, pen.thin());
        let line = Rect::new(x + 24.0, top.y - 8.0, x + width, top.y + 8.0);
        canvas.text_in(line, Align::Left, 11.0, pen.thin(), &name);
        let marks = top - Vec2::Y * 24.0;
        let won = player.status.score;
        draw_wins(&mut canvas, marks, width, won, versus.wins, pen);
        if !scene.shows_keys(number) && !player.status.out {
            let under = top - Vec2::Y * 46.0;
            draw_stores(&mut canvas, under, player, view.hud, pen.thin());
        }
    }
    if view.hud != Hud::Paused {
        let viewer = shown.viewer.filter(|_| view.hud == Hud::Live);
        banner(&mut canvas, frame, versus, viewer);
    }
}

fn draw_stores(canvas: &mut Canvas, mut at: Vec2, player: &PlayerView, hud: Hud, pen: Pen) {
    // A replay does not hold the charge.
    if hud != Hud::Replay {
        let line = at - Vec2::Y * 19.0;
        let width = canvas.text(line, Align::Left, 8.5, palette::QUIET, "Jump");
        let start = line + Vec2::X * (width + 10.0);
        canvas.gauge(start, 50.0, player.hyperspace, pen.dim(0.6));
    }
    for (.., icon, count) in stores(player) {
        canvas.icon(icon, at + Vec2::X * 8.0, Vec2::Y * 4.0, pen);
        let count = count.to_string();
        at.x += 38.0 + canvas.text(at + Vec2::X * 22.0, Align::Left, 10.0, pen, &count);
    }
}

fn banner(canvas: &mut Canvas, frame: &Frame, versus: VersusView, viewer: Option<usize>) {
    let wins = |winner: usize, what: &str| {
        let words = if viewer == Some(winner) {
            format!("You win the {what}")
        } else {
            format!("Player {} wins the {what}", winner + 1)
        };
        (words, palette::player(winner))
    };
    let (words, pen) = match versus.phase {
        RoundPhase::Truce => (format!("Round {}", frame.wave), palette::TEXT),
        RoundPhase::RoundOver(Some(winner)) => wins(winner, "round"),
        RoundPhase::MatchOver(Some(winner)) => wins(winner, "match"),
        RoundPhase::RoundOver(None) | RoundPhase::MatchOver(None) => {
            ("A draw".to_owned(), palette::TEXT)
        }
        RoundPhase::Fight => {
            if (0..ANNOUNCED).contains(&frame.tick.wrapping_sub(versus.ring.ticks[0])) {
                let y = -0.75 * canvas.half.y;
                let words = "The ring is closing. Stay inside it";
                canvas.paragraph_near(y, 14.0, palette::DANGER.thin(), words);
            }
            return;
        }
    };
    let y = (0.6 * canvas.half.y).min(220.0);
    canvas.paragraph_near(y, 26.0, pen.wide(2.4), &words);
    let is_close = |player: &PlayerView| player.status.score + 1 == u64::from(versus.wins);
    if versus.phase == RoundPhase::Truce && versus.wins > 1 && frame.players.iter().any(is_close) {
        canvas.paragraph_near(y - 40.0, 14.0, palette::HIGHLIGHT.thin(), "Match point");
    }
}

pub(super) fn draw_arena(mut arena: ArenaCanvas, view: Res<View>, settings: Res<Settings>) {
    let (mut painter, shown) = arena.painter();
    let Some(versus) = shown.frame.versus.filter(|_| !view.is_background()) else {
        return;
    };
    let is_fight = versus.phase == RoundPhase::Fight;
    if shown.frame.tick >= versus.ring.ticks[0] && (is_fight || painter.is_close_up()) {
        draw_ring(&mut painter, versus.ring.radius(shown.frame.tick));
    }
    for ship in shown.frame.ships() {
        let (Some(player), at) = (ship.player, shown.position(ship)) else {
            continue;
        };
        let pen = palette::player(player);
        let radius = 2.0 * ship.radius + painter.fixed(8.0);
        if versus.phase == RoundPhase::Truce {
            painter.dashed_circle(at, radius, pen.thin());
            if shown.viewer == Some(player) && view.hud == Hud::Live {
                painter.label(at, -radius * painter.scale - 14.0, pen, "You");
            }
        }
        let exposure = versus.exposure.get(player).copied().unwrap_or(0.0);
        if exposure > 0.0 {
            let is_dark = settings.flashes && shown.frame.tick % 24 < 9;
            let warning = palette::DANGER.dim(if is_dark { 0.6 } else { 1.0 });
            painter.dial(at, radius, exposure, warning.wide(3.0));
        }
    }
}

/// Draws the ring, with short strokes on the deadly side. It does not wrap: what lies beyond the arena is cut off.
fn draw_ring(painter: &mut Painter, radius: f32) {
    let centre = painter.on_canvas(painter.torus.centre());
    let corners: Vec<_> = ring(centre, radius * painter.scale, 120).collect();
    for [from, to] in corners.array_windows() {
        painter.canvas_line(*from, *to, palette::DANGER);
        let outward = (*from - centre).normalize_or_zero();
        let end = *from + (outward + outward.perp() / 2.0) * 16.0;
        painter.canvas_line(*from, end, palette::DANGER.dim(0.4).thin());
    }
}
