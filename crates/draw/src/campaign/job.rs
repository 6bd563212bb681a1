//! The top of the campaign's display: the sector's number, its job and how far that has got.

use deflection_canvas::font;
use deflection_game::{
    frame::{SectorPhase, SectorView},
    run::sector_in_words,
};

use super::{bar, cells};
use crate::{prelude::*, sectors::SectorLook};

/// With less room than this between the panels and the sector's number, the job goes under that.
const LEAST_WIDTH: f32 = 420.0;
/// The most width of a boss's bar, of any other, and of one cell.
const BOSS_BAR: f32 = 520.0;
const BAR: f32 = 260.0;
const CELL: f32 = 22.0;
/// A timer is a warning from this many seconds.
const SOON: f32 = 10.0;

/// Draws the sector's number and its job. `taken` is the width of the players' panels. Returns how far below
/// `corner` there is room for more.
pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, corner: Vec2, taken: f32) -> f32 {
    let (frame, throb) = (&*scene.shown.frame, super::throb(scene));
    let Some(sector) = &frame.sector else {
        return 0.0;
    };
    let number = sector_in_words(sector.number);
    let top_right = corner - Vec2::Y * 2.0;
    canvas.text(top_right, Align::Right, 13.0, palette::TEXT, &number);

    let between = 2.0 * (corner.x - taken);
    let is_between = between >= LEAST_WIDTH;
    let (at, width) = if is_between {
        (Vec2::Y * (corner.y - 2.0), between)
    } else {
        (vec2(taken / 2.0, corner.y - 28.0), 2.0 * corner.x - taken)
    };
    // In a low window the pause menu's heading is in the same place.
    let room = Rect::from_center_size(at - Vec2::Y * 20.0, vec2(width.min(BAR), 56.0));
    if scene.view.hud == Hud::Paused && !canvas.is_clear(room) {
        return 30.0;
    }
    let mut column = Column { canvas, at, width };
    match sector.phase {
        SectorPhase::Working if sector.kind.is_boss() => column.boss(frame, sector),
        SectorPhase::Working => column.job(frame, sector, throb),
        _ => {
            let seconds = sector.seconds_left.map(|left| left.max(0.0).ceil());
            let left = seconds.map(|seconds| format!(": {seconds} s left"));
            let words = format!("Collect the salvage{}", left.unwrap_or_default());
            column.write(13.0, palette::SALVAGE, &words);
        }
    }
    if sector.is_overtime && sector.phase == SectorPhase::Working {
        let pen = palette::DANGER.thin().dim(throb);
        let words = "Overtime: hunters are coming";
        column.write(10.0, pen, words);
    }
    if is_between {
        30.0
    } else {
        corner.y - column.at.y
    }
}

/// Centred lines, one under another.
struct Column<'a> {
    canvas: &'a mut Canvas,
    at: Vec2,
    width: f32,
}

impl Column<'_> {
    fn write(&mut self, size: f32, pen: Pen, text: &str) {
        for line in font::wrap(text, size, self.width) {
            self.canvas.text(self.at, Align::Centre, size, pen, &line);
            self.at.y -= 1.75 * size;
        }
    }

    /// Writes the first line, smaller if that keeps it on one.
    fn headline(&mut self, words: &str) {
        let size = font::size_to_fit(words, 13.0, self.width).max(10.0);
        self.write(size, palette::TEXT, words);
    }

    /// The left end and the size of a gauge that is this wide, or as near as fits.
    fn gauge(&mut self, width: f32, height: f32) -> (Vec2, Vec2) {
        let size = Vec2::new(width.min(self.width), height);
        let middle = self.at;
        self.at.y -= height / 2.0 + 16.0;
        self.canvas.cover(Rect::from_center_size(middle, size));
        (middle - Vec2::X * size.x / 2.0, size)
    }

    fn job(&mut self, frame: &Frame, sector: &SectorView, throb: f32) {
        let look = SectorLook::of(sector.kind);
        let progress = (look.progress.replace("{done}", &sector.done.to_string()))
            .replace("{needed}", &sector.needed.to_string());
        let words = format!("{}: {progress}", look.task);
        self.headline(&words);
        let (start, size) = self.gauge(BAR.min(CELL * sector.needed as f32), 6.0);
        let counts = [sector.done, sector.needed];
        cells(self.canvas, start, size, counts, palette::GOAL);

        let bodies = frame.bodies.iter();
        let mut wanted = bodies.filter(|body| look.wants.contains(&body.kind));
        if let Some(ward) = wanted.find(|body| body.team == Team::Players) {
            let pen = Look::of(ward).pen(ward.team).thin();
            self.write(10.0, pen, &format!("Its hull: {}", ward.hull));
        } else if let Some(seconds) = sector.seconds_left {
            let pen = if seconds < SOON {
                palette::DANGER.thin().dim(throb)
            } else {
                palette::QUIET
            };
            let words = format!("The next gets away in {} s", seconds.max(0.0).ceil());
            self.write(10.0, pen, &words);
        }
    }

    fn boss(&mut self, frame: &Frame, sector: &SectorView) {
        let look = SectorLook::of(sector.kind);
        let mut bodies = frame.bodies.iter();
        let boss = bodies.find(|body| look.wants.contains(&body.kind));
        let (state, pen) = match boss {
            Some(boss) if boss.shielded => (": armoured", palette::ARMOUR.dim(0.8)),
            Some(boss) => (": open. Fire!", Look::of(boss).pen(boss.team)),
            None => ("", palette::QUIET),
        };
        let words = format!("{}{state}", look.title);
        self.headline(&words);
        let (start, size) = self.gauge(BOSS_BAR, 9.0);
        let left = 1.0 - sector.done as f32 / sector.needed.max(1) as f32;
        bar(self.canvas, start, size, left, pen);
        for third in [1.0, 2.0] {
            let at = start + Vec2::X * size.x * third / 3.0;
            self.canvas
                .line(at - Vec2::Y * size.y, at + Vec2::Y * size.y, palette::TEXT);
        }
    }
}
