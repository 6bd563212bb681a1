//! Each player's part of the display: score, ships and stores.

use deflection_canvas::font;
use deflection_game::frame::Status;
use deflection_store::Action;

use crate::{deflect, prelude::*, shapes::player_shape};

/// More of anything than this is shown as a number.
const MOST_ICONS: u32 = 8;
/// The distance from one icon to the next.
const ICON_STEP: f32 = 22.0;
/// The height of each of several players' panels, and the height that is left under them all.
const PANEL: f32 = 104.0;
const FOOT: f32 = 100.0;
/// The height of a small panel, and how much nearer to the window's side it is.
const SMALL_PANEL: f32 = 52.0;
const SMALL_SHIFT: f32 = 14.0;
/// A display that is narrower than this has small panels.
const NARROW: f32 = 700.0;

/// Every player's score and ships, down the left side. `corner` is the display's top right.
pub fn draw(canvas: &mut Canvas, scene: &Scene, corner: Vec2) {
    let frame = &*scene.shown.frame;
    let left = corner * Vec2::new(-1.0, 1.0);
    if let [PlayerView { status, .. }] = &frame.players[..] {
        score(canvas, status, left - Vec2::Y * 6.0, 24.0);
        return ships(canvas, status, left - Vec2::Y * 44.0, 0);
    }
    let height = PANEL * frame.players.len() as f32 + FOOT;
    let is_small = 2.0 * corner.x < NARROW || 2.0 * corner.y < height.max(2.0 * PANEL + 3.0 * FOOT);
    for (number, player) in frame.players.iter().enumerate() {
        let has_keys = scene.shows_keys(number);
        let panel = Panel {
            number,
            player,
            pen: palette::player(number).thin(),
            shows_stores: !has_keys,
            // A replay does not hold the charge.
            shows_charge: !has_keys && scene.view.hud != Hud::Replay,
        };
        if is_small {
            let offset = Vec2::new(SMALL_SHIFT, SMALL_PANEL * number as f32);
            panel.draw_small(canvas, left - offset)
        } else {
            panel.draw(canvas, left - Vec2::Y * PANEL * number as f32)
        }
    }
}

/// The hits that a lone player's ship can still take, under the reserve: always if `is_armoured`,
/// and otherwise only while that is more than one.
pub fn draw_hull(canvas: &mut Canvas, frame: &Frame, corner: Vec2, is_armoured: bool) {
    let ship = frame.ship(0).filter(|_| frame.players.len() == 1);
    let Some(&BodyView { hull, .. }) = ship.filter(|ship| ship.hull > 1 || is_armoured) else {
        return;
    };
    let pen = if hull > 1 {
        palette::SHIP
    } else {
        palette::DANGER
    };
    let at = Vec2::new(-corner.x, corner.y - 72.0);
    let width = canvas.text(at, Align::Left, 10.0, pen.thin(), "Hull");
    let first = at + Vec2::X * (width + 16.0);
    icon_row(canvas, "decoy", hull, first, Vec2::Y * 5.0, pen.thin());
}

/// One of several players.
struct Panel<'a> {
    number: usize,
    player: &'a PlayerView,
    pen: Pen,
    shows_stores: bool,
    shows_charge: bool,
}

impl Panel<'_> {
    fn draw(&self, canvas: &mut Canvas, top: Vec2) {
        let (status, pen) = (&self.player.status, self.pen);
        let name = format!("Player {}:", self.number + 1);
        let width = canvas.text(top, Align::Left, 10.0, pen, &name);
        score(canvas, status, top + Vec2::X * (width + 8.0), 16.0);
        let mut at = top - Vec2::Y * 26.0;
        if status.out {
            canvas.text(at, Align::Left, 10.0, palette::QUIET, self.absence());
            return;
        }
        ships(canvas, status, at, self.number);
        at.y -= 24.0;
        if self.shows_charge {
            charge(canvas, self.player, at, "Hyperspace");
            at.y -= 21.0;
        }
        for (_, _, icon, count) in stores(self.player).filter(|_| self.shows_stores) {
            canvas.icon(icon, at + Vec2::X * 7.0, Vec2::Y * 4.0, pen);
            let text = format!("× {count}");
            at.x += 40.0 + canvas.text(at + Vec2::X * 22.0, Align::Left, 10.0, pen, &text);
        }
    }

    fn absence(&self) -> &'static str {
        if self.player.has_left { "Left" } else { "Out" }
    }

    /// A line for the score, and one that counts ships and stores over the gauge of the charge.
    fn draw_small(&self, canvas: &mut Canvas, top: Vec2) {
        let (status, pen) = (&self.player.status, self.pen);
        let name = format!("{}: {:02}", self.number + 1, status.score);
        canvas.text(top, Align::Left, 10.0, pen, &name);
        let mut at = top - Vec2::Y * 17.0;
        if status.out {
            canvas.text(at, Align::Left, 10.0, palette::QUIET, self.absence());
            return;
        }
        if self.shows_charge {
            let start = at - Vec2::Y * 13.0;
            canvas.gauge(start, 50.0, self.player.hyperspace, palette::QUIET);
        }
        let reserve = if status.endless {
            "+".to_owned()
        } else {
            status.reserve.to_string()
        };
        let stores = stores(self.player).filter(|_| self.shows_stores);
        let stores = stores.map(|(_, _, icon, count)| (icon, 3.0, count.to_string()));
        let ships = (player_shape(self.number), 5.0, reserve);
        for (icon, radius, count) in [ships].into_iter().chain(stores) {
            canvas.icon(icon, at + Vec2::X * 5.0, Vec2::Y * radius, pen);
            at.x += 21.0 + canvas.text(at + Vec2::X * 14.0, Align::Left, 10.0, pen, &count);
        }
    }
}

/// What the player at the controls has left to use, with the key for each, upward from `at`.
pub fn draw_keys(canvas: &mut Canvas, scene: &Scene, player: &PlayerView, mut at: Vec2) {
    let label = |action, name| format!("{} {}", scene.key(action), font::capitalised(name));
    charge(canvas, player, at, &label(Action::Hyperspace, "hyperspace"));
    if let Some(deflect) = player.deflect {
        at.y += 26.0;
        let pen = if deflect.charge >= 1.0 {
            deflect::PEN.thin()
        } else {
            palette::QUIET.dim(0.7)
        };
        let width = canvas.text(
            at,
            Align::Left,
            10.0,
            pen,
            &label(Action::Deflect, "deflect"),
        );
        for index in 0..deflect.most.min(MOST_ICONS) {
            let start = at + Vec2::X * (width + 14.0 + 36.0 * index as f32);
            canvas.cover(Rect::from_corners(
                start - Vec2::Y * 3.0,
                start + vec2(28.0, 3.0),
            ));
            canvas.gauge(
                start,
                28.0,
                (deflect.charge - index as f32).clamp(0.0, 1.0),
                pen,
            );
        }
    }
    if player.harpoon.is_some() {
        at.y += 26.0;
        canvas.text(
            at,
            Align::Left,
            10.0,
            palette::QUIET,
            &label(Action::Torpedo, harpoon_verb(player)),
        );
    }
    for (action, name, icon, count) in stores(player) {
        at.y += 26.0;
        let width = canvas.text(at, Align::Left, 10.0, palette::QUIET, &label(action, name));
        let first = at + Vec2::X * (width + 22.0);
        let pen = palette::player(scene.shown.own_player()).thin();
        icon_row(canvas, icon, count, first, Vec2::Y * 4.5, pen);
        let most = if action == Action::Decoy {
            player.most_decoys
        } else {
            player.most_torpedoes
        };
        for spent in count..most.min(MOST_ICONS) {
            let at = first + Vec2::X * ICON_STEP * spent as f32;
            canvas.circle(at, 2.5, 8, palette::QUIET.dim(0.7).thin());
        }
    }
}

/// What the next press of a harpoon does.
pub fn harpoon_verb(player: &PlayerView) -> &'static str {
    if player.harpoon == Some(true) {
        "throw"
    } else {
        "rope"
    }
}

/// The action, name, icon and count of each store that the ship has, even if it is empty.
pub fn stores(
    player: &PlayerView,
) -> impl Iterator<Item = (Action, &'static str, &'static str, u32)> {
    let Status {
        decoys, torpedoes, ..
    } = player.status;
    let has_torpedoes = torpedoes > 0 || player.most_torpedoes > 0;
    let decoys = (player.has_decoys()).then_some((Action::Decoy, "decoy", "decoy", decoys));
    let name = if player.lays_mines { "mine" } else { "torpedo" };
    let torpedoes = has_torpedoes.then_some((Action::Torpedo, name, "predictive", torpedoes));
    decoys.into_iter().chain(torpedoes)
}

fn score(canvas: &mut Canvas, status: &Status, at: Vec2, size: f32) {
    let text = format!("{:02}", status.score);
    canvas.text(at, Align::Left, size, palette::TEXT, &text);
}

fn ships(canvas: &mut Canvas, status: &Status, at: Vec2, player: usize) {
    let pen = palette::player(player).thin();
    if status.endless {
        canvas.text(at, Align::Left, 10.0, pen, "Endless ships");
    } else {
        let first = at + Vec2::X * 7.0;
        let icon = player_shape(player);
        icon_row(canvas, icon, status.reserve, first, Vec2::Y * 9.0, pen);
    }
}

/// The gauge of hyperspace's charge, after a label.
fn charge(canvas: &mut Canvas, player: &PlayerView, at: Vec2, label: &str) {
    let pen = palette::QUIET.dim(if player.hyperspace < 1.0 { 0.7 } else { 1.0 });
    let width = canvas.text(at, Align::Left, 10.0, pen, label);
    canvas.gauge(at + Vec2::X * (width + 14.0), 50.0, player.hyperspace, pen);
    let gauge = at + Vec2::X * (width + 39.0);
    canvas.cover(Rect::from_center_size(gauge, Vec2::new(58.0, 10.0)));
}

fn icon_row(canvas: &mut Canvas, icon: &str, count: u32, first: Vec2, nose: Vec2, pen: Pen) {
    for index in 0..if count > MOST_ICONS { 1 } else { count } {
        let at = first + Vec2::X * ICON_STEP * index as f32;
        canvas.icon(icon, at, nose, pen);
        canvas.cover(Rect::from_center_size(at, Vec2::splat(14.0)));
    }
    if count > MOST_ICONS {
        let beside = first + Vec2::X * 18.0;
        canvas.text(beside, Align::Left, 12.0, pen, &format!("× {count}"));
    }
}
