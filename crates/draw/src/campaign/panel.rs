//! Each player's part of the campaign's display: score, multiplier, hull, salvage and stores.

use deflection_game::frame::GearView;

use super::cells;
use crate::{prelude::*, scoreboard, sensors};

/// How a panel is laid out, in the canvas's units.
struct Layout {
    /// The height of the score.
    score: f32,
    /// The widest that a cell of the hull is, and the widest and the highest that they all are.
    cell: f32,
    hull: Vec2,
    /// From one line to the next, and from one panel to the next.
    line: f32,
    height: f32,
    /// The room that is left for it across the screen.
    width: f32,
}

const ALONE: Layout = Layout {
    score: 22.0,
    cell: 20.0,
    hull: Vec2::new(200.0, 11.0),
    line: 32.0,
    height: 0.0,
    width: 260.0,
};
const SHARED: Layout = Layout {
    score: 14.0,
    cell: 17.0,
    hull: Vec2::new(170.0, 8.0),
    line: 23.0,
    height: 104.0,
    width: 260.0,
};
const SMALL: Layout = Layout {
    score: 10.0,
    cell: 12.0,
    hull: Vec2::new(110.0, 5.0),
    line: 16.0,
    height: 54.0,
    width: 150.0,
};
/// A display that is narrower or lower than this has small panels.
const ROOMY: Vec2 = Vec2::new(760.0, 560.0);

/// Draws the panels down the left side, and returns the width that they take.
pub(super) fn draw_all(canvas: &mut Canvas, scene: &Scene, corner: Vec2) -> f32 {
    let (frame, throb) = (&*scene.shown.frame, super::throb(scene));
    let is_alone = frame.players.len() == 1;
    let is_small = 2.0 * corner.x < ROOMY.x || !is_alone && 2.0 * corner.y < ROOMY.y;
    let layout = match (is_small, is_alone) {
        (true, _) => &SMALL,
        (_, true) => &ALONE,
        _ => &SHARED,
    };
    for (number, player) in frame.players.iter().enumerate() {
        let mut at = Vec2::new(-corner.x, corner.y - layout.height * number as f32);
        at.y -= 0.25 * (layout.score - 10.0);
        let panel = Panel {
            player,
            layout,
            pen: palette::player(number).thin(),
        };
        let name = (!is_alone).then(|| format!("P{}", number + 1));
        panel.score(canvas, at, name);
        let Some(gear) = &player.gear else { continue };
        at.y -= layout.line;
        panel.hull(canvas, gear, at, throb);
        at.y -= layout.line.min(27.0);
        panel.stores(canvas, gear, at, !scene.shows_keys(number));
        at.y -= layout.line.min(24.0);
        let sight = player.sensors.filter(|_| !is_alone && gear.hull > 0);
        let note = match gear.heat {
            _ if player.has_left => Some(("Left", palette::QUIET)),
            _ if gear.hull == 0 && !is_alone => Some(("Back next sector", palette::QUIET)),
            _ if is_alone && gear.is_critical() => {
                Some(("Hull critical", palette::DANGER.dim(throb)))
            }
            Some((_, true)) => Some(("Gun overheated", palette::EXHAUST.thin())),
            _ => sight.as_ref().map(sensors::state),
        };
        if let Some((words, pen)) = note.filter(|_| is_alone || !is_small) {
            canvas.text(at, Align::Left, 10.0, pen, words);
        }
    }
    layout.width
}

struct Panel<'a> {
    player: &'a PlayerView,
    layout: &'a Layout,
    pen: Pen,
}

impl Panel<'_> {
    /// The score, and the multiplier over a gauge of the streak towards the next.
    fn score(&self, canvas: &mut Canvas, mut at: Vec2, name: Option<String>) {
        let size = self.layout.score;
        if let Some(name) = name {
            at.x += 8.0 + canvas.text(at, Align::Left, size, self.pen, &name);
        }
        let (score, pen) = (format!("{:02}", self.player.status.score), palette::TEXT);
        let pen = if size > 12.0 { pen } else { pen.thin() };
        at.x += 0.7 * size + canvas.text(at, Align::Left, size, pen, &score);
        let Some(gear) = &self.player.gear else {
            return;
        };
        let pen = if gear.multiplier > 1 {
            palette::HIGHLIGHT.thin()
        } else {
            palette::QUIET
        };
        let small = (0.6 * size).max(9.0);
        at.y += (size - small) / 2.0;
        let times = format!("×{}", gear.multiplier);
        let width = canvas.text(at, Align::Left, small, pen, &times);
        let under = at - Vec2::Y * (small / 2.0 + (size - small).max(4.0) - 1.0);
        canvas.gauge(under, width + 0.5 * size, gear.streak, pen);
    }

    fn hull(&self, canvas: &mut Canvas, gear: &GearView, at: Vec2, throb: f32) {
        let pen = if gear.is_critical() {
            palette::DANGER.dim(throb)
        } else {
            self.pen.dim(0.9)
        };
        let most = self.layout.hull;
        let size = most.with_x(most.x.min(self.layout.cell * gear.full_hull as f32));
        cells(canvas, at, size, [gear.hull, gear.full_hull], pen);
        if most.y > SMALL.hull.y {
            let beside = at + Vec2::X * (size.x + 9.0);
            canvas.text(beside, Align::Left, 10.0, pen, "Hull");
        }
    }

    /// The salvage, and the decoys and torpedoes if they `are_wanted`.
    fn stores(&self, canvas: &mut Canvas, gear: &GearView, mut at: Vec2, are_wanted: bool) {
        let is_alone = self.layout.score == ALONE.score;
        let salvage = format!("{}{}", gear.salvage, if is_alone { " salvage" } else { "" });
        let others = scoreboard::stores(self.player).filter(|_| are_wanted);
        let others = others.map(|(_, _, icon, count)| (icon, 3.2, self.pen, count.to_string()));
        let own = ("salvage-gem", 7.0, palette::SALVAGE.thin(), salvage);
        for (icon, radius, pen, count) in [own].into_iter().chain(others) {
            canvas.icon(icon, at + Vec2::X * 6.0, Vec2::Y * radius, pen);
            at.x += 30.0 + canvas.text(at + Vec2::X * 18.0, Align::Left, 10.0, pen, &count);
        }
    }
}
