//! The canvas as a quad for each line, in the form that `assets/lines.wgsl` takes.

use bevy::prelude::*;

use crate::{
    canvas::{Canvas, Line},
    stroke::Stroke,
};

/// A position, a shape, an offset and a colour.
pub(super) type Corner = [f32; 11];

/// A quad's corners, in its own half sizes. One whose quarter has fewer than `SMALL` pixels is drawn as the
/// triangle round it, since a software adapter spends more on a second triangle than on those pixels.
const SQUARE: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
const TRIANGLE: [[f32; 2]; 4] = [[-2.0, -1.0], [2.0, -1.0], [0.0, 3.0], [0.0, 3.0]];
const SMALL: f32 = 12.0;

/// Replaces `corners` with four for each line and each haze, as this window is to show them.
pub(super) fn fill(corners: &mut Vec<Corner>, canvas: &Canvas, window: &Window) {
    let half = window.physical_size().as_vec2().max(Vec2::ONE) / 2.0;
    let pixels = half / canvas.half;
    corners.clear();
    // A shape or a text is many lines in one pen.
    for lines in canvas.lines.chunk_by(|a, b| a.pen == b.pen) {
        let stroke = Stroke::new(lines[0].pen, window.scale_factor(), canvas.high_contrast);
        for Line { ends, .. } in lines {
            corners.extend(quad(ends.map(|end| end * pixels), half, &stroke));
        }
    }
    for haze in canvas.hazes.iter().filter(|_| !canvas.high_contrast) {
        let stroke = Stroke::haze(haze, pixels.x);
        corners.extend(quad([haze.centre * pixels; 2], half, &stroke));
    }
}

/// The quad of a line whose ends are in pixels from the middle of a window of this half size.
fn quad([from, to]: [Vec2; 2], half: Vec2, stroke: &Stroke) -> [Corner; 4] {
    let (middle, along) = (from.midpoint(to), (to - from).normalize_or(Vec2::X));
    let (half_length, half_width) = (from.distance(to) / 2.0, stroke.width / 2.0);
    let [red, green, blue, glow] = stroke.colour.to_f32_array();
    let is_small = (half_length + stroke.margin) * stroke.margin < SMALL;
    if is_small { TRIANGLE } else { SQUARE }.map(|corner| {
        let offset = Vec2::from(corner) * vec2(half_length + stroke.margin, stroke.margin);
        let Vec2 { x, y } = (middle + along.rotate(offset)) / half;
        let reach = stroke.reach;
        [
            x,
            y,
            half_length,
            half_width,
            reach,
            offset.x,
            offset.y,
            red,
            green,
            blue,
            glow,
        ]
    })
}
