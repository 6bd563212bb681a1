//! Puts the arena behind the text. Lines hide nothing by themselves, so the arena's are cut.

use bevy::prelude::*;

use crate::{
    canvas::{Canvas, Line},
    geometry::clip,
};

/// The clear space round text and buttons.
const MARGIN: f32 = 5.0;
/// A covered line that would be fainter than this is not drawn.
const FAINTEST: f32 = 0.15;

impl Canvas {
    /// Draws the scenery, with only this share of its brightness where it is covered.
    pub fn add_scenery(&mut self, share: f32) {
        let covers: Vec<_> = self
            .covers
            .iter()
            .map(|cover| cover.inflate(MARGIN))
            .collect();
        for line in self.scenery.drain(..) {
            add_behind(line, &covers, share, &mut self.lines);
        }
    }
}

fn add_behind(line: Line, covers: &[Rect], share: f32, lines: &mut Vec<Line>) {
    let Line {
        ends: [from, to],
        pen,
    } = line;
    let (low, high) = (from.min(to), from.max(to));
    let covered = covers.iter().enumerate().find_map(|(index, cover)| {
        if high.cmplt(cover.min).any() || low.cmpgt(cover.max).any() {
            return None;
        }
        let middle = cover.center();
        let ends = clip(from - middle, to - middle, cover.half_size())?;
        Some((index, ends.map(|end| end + middle)))
    });
    let Some((index, ends)) = covered else {
        return lines.push(line);
    };
    for ends in [[from, ends[0]], [ends[1], to]] {
        if ends[0].distance(ends[1]) > 0.01 {
            add_behind(Line { ends, pen }, &covers[index + 1..], share, lines);
        }
    }
    let pen = pen.dim(share);
    if pen.colour.max_element() >= FAINTEST {
        lines.push(Line { ends, pen });
    }
}
