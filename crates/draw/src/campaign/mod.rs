//! The campaign's display: each player's panel, the sector's job, banners, advice and pointers.

mod advice;
mod banner;
mod job;
mod marks;
mod panel;

pub(super) use self::{
    advice::draw as draw_advice,
    banner::draw as draw_banner,
    marks::{draw as draw_marks, is_wanted},
};
use crate::prelude::*;

/// Draws the panels and the job. `corner` is the display's top right, and the result is how far
/// below that there is room for more.
pub(super) fn draw_display(canvas: &mut Canvas, scene: &Scene, corner: Vec2) -> f32 {
    let taken = panel::draw_all(canvas, scene, corner);
    job::draw(canvas, scene, corner, taken)
}

/// A brightness for a warning, which rises and falls unless flashes are off.
fn throb(scene: &Scene) -> f32 {
    let wave = ops::sin(shapes::spun(6.0, scene.shown.seconds()));
    if scene.settings.flashes {
        0.8 + 0.2 * wave
    } else {
        1.0
    }
}

/// A row of slanted cells from `start`, of which the first `lit` are filled and the rest are hollow.
fn cells(canvas: &mut Canvas, start: Vec2, size: Vec2, [lit, all]: [u32; 2], pen: Pen) {
    /// With more than this, each would be too narrow to count, and the row is one bar.
    const MOST: u32 = 24;
    let (low, high) = (size * vec2(0.0, -0.5), size * vec2(1.0, 0.5));
    canvas.cover(Rect::from_corners(start + low, start + high));
    if all > MOST {
        return bar(canvas, start, size, lit as f32 / all as f32, pen);
    }
    let (step, up) = (size.x / all.max(1) as f32, Vec2::new(0.15, 0.5) * size.y);
    let across = Vec2::X * (step - 5.0).max(0.0);
    for cell in 0..all {
        let left = start + Vec2::X * (step * cell as f32 + up.x);
        if cell < lit {
            fill(canvas, left, across, up, pen);
        } else {
            frame(canvas, left, across, up, pen.dim(0.35));
        }
    }
}

/// A slanted frame from `start`, with this share of it filled.
fn bar(canvas: &mut Canvas, start: Vec2, size: Vec2, share: f32, pen: Pen) {
    let (across, up) = (Vec2::X * size.x, Vec2::new(0.15, 0.5) * size.y);
    frame(canvas, start, across, up, pen.dim(0.45));
    if share > 0.0 {
        fill(canvas, start, across * share.min(1.0), up, pen);
    }
}

/// Outlines a slanted box.
fn frame(canvas: &mut Canvas, left: Vec2, across: Vec2, up: Vec2, pen: Pen) {
    let corners = [left - up, left + up, left + across + up, left + across - up];
    canvas.polygon(&corners, pen.wide(1.2));
}

/// Fills a slanted box with lines that lie side by side.
fn fill(canvas: &mut Canvas, left: Vec2, across: Vec2, up: Vec2, pen: Pen) {
    // A pen's width is in pixels, so a larger window needs more lines.
    let rows = (2.0 * up.y * canvas.scale / 1.2).ceil().max(1.0);
    for row in 0..=rows as u32 {
        let from = left + up * (2.0 * row as f32 / rows - 1.0);
        canvas.line(from, from + across, pen.wide(2.2));
    }
}
