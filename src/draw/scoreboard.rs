//! Each player's part of the display: score, ships and stores.

use bevy::prelude::*;
use deflection_game::frame::{Frame, PlayerView, Status};

use crate::{
    canvas::{Align, Canvas, palette},
    input::Prompts,
    store::{Action, Settings},
};

/// More of anything than this is shown as a number.
const MOST_ICONS: u32 = 8;
/// The room that each of several players has, and the height that is left under them all.
const PANEL: Vec2 = Vec2::new(190.0, 104.0);
const FOOT: f32 = 100.0;

/// Every player's score and ships, down the left side. `corner` is the display's top right.
pub fn draw(canvas: &mut Canvas, frame: &Frame, corner: Vec2, shows_charge: bool) {
    let left = corner * Vec2::new(-1.0, 1.0);
    if let [PlayerView { status, .. }] = &frame.players[..] {
        score(canvas, status, left - Vec2::Y * 6.0, 24.0);
        return ships(canvas, status, left - Vec2::Y * 44.0);
    }
    let rows = (((2.0 * corner.y - FOOT) / PANEL.y) as usize).max(2);
    for (number, player) in frame.players.iter().enumerate() {
        let cell = Vec2::new((number / rows) as f32, -((number % rows) as f32));
        panel(canvas, number, player, left + cell * PANEL, shows_charge);
    }
}

/// One of several players.
fn panel(canvas: &mut Canvas, number: usize, player: &PlayerView, top: Vec2, shows_charge: bool) {
    let (status, name) = (&player.status, format!("Player {}:", number + 1));
    let width = canvas.text(top, Align::Left, 10.0, palette::SHIP.thin(), &name);
    score(canvas, status, top + Vec2::X * (width + 8.0), 16.0);
    let mut at = top - Vec2::Y * 26.0;
    if status.out {
        canvas.text(at, Align::Left, 10.0, palette::QUIET, "Out");
        return;
    }
    ships(canvas, status, at);
    at.y -= 24.0;
    if shows_charge {
        charge(canvas, player, at, "Hyperspace");
        at.y -= 21.0;
    }
    for (_, _, icon, count) in stores(status) {
        let pen = palette::SHIP.thin();
        canvas.icon(icon, at + Vec2::X * 7.0, Vec2::Y * 4.0, pen);
        let text = format!("× {count}");
        at.x += 40.0 + canvas.text(at + Vec2::X * 22.0, Align::Left, 10.0, pen, &text);
    }
}

/// What a player has left to use, with the key for each, upward from `at`.
pub fn draw_keys(
    canvas: &mut Canvas,
    player: &PlayerView,
    mut at: Vec2,
    prompts: &Prompts,
    settings: &Settings,
) {
    let label = |action, name| format!("{} {name}", prompts.action(action, &settings.bindings));
    charge(canvas, player, at, &label(Action::Hyperspace, "hyperspace"));
    for (action, name, icon, count) in stores(&player.status) {
        at.y += 26.0;
        let width = canvas.text(at, Align::Left, 10.0, palette::QUIET, &label(action, name));
        let first = at + Vec2::X * (width + 22.0);
        icon_row(canvas, icon, count, first, Vec2::Y * 4.5);
    }
}

/// The action, name, icon and count of each store that is not empty.
fn stores(status: &Status) -> impl Iterator<Item = (Action, &'static str, &'static str, u32)> {
    let all = [
        (Action::Decoy, "decoy", "decoy", status.decoys),
        (Action::Torpedo, "torpedo", "predictive", status.torpedoes),
    ];
    all.into_iter().filter(|(.., count)| *count > 0)
}

fn score(canvas: &mut Canvas, status: &Status, at: Vec2, size: f32) {
    let text = format!("{:02}", status.score);
    canvas.text(at, Align::Left, size, palette::TEXT, &text);
}

fn ships(canvas: &mut Canvas, status: &Status, at: Vec2) {
    if status.endless {
        canvas.text(at, Align::Left, 10.0, palette::SHIP.thin(), "Endless ships");
    } else {
        let first = at + Vec2::X * 7.0;
        icon_row(canvas, "ship", status.reserve, first, Vec2::Y * 9.0);
    }
}

/// The gauge of hyperspace's charge, after a label.
fn charge(canvas: &mut Canvas, player: &PlayerView, at: Vec2, label: &str) {
    let pen = palette::QUIET.dim(if player.hyperspace < 1.0 { 0.7 } else { 1.0 });
    let width = canvas.text(at, Align::Left, 10.0, pen, label);
    canvas.gauge(at + Vec2::X * (width + 14.0), 50.0, player.hyperspace, pen);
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
