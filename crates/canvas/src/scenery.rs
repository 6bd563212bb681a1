//! Puts the arena behind the text. Lines hide nothing by themselves, so the arena's are cut.

use bevy::prelude::*;

use crate::{
    canvas::{Canvas, Line},
    geometry::clip_to,
};

/// The clear space round text and buttons.
const MARGIN: f32 = 5.0;
/// A covered line that would be fainter than this is not drawn.
const FAINTEST: f32 = 0.15;

impl Canvas {
    /// Draws the scenery, with only this share of its brightness where it is covered. Unless that is
    /// none, a ship keeps all of its own.
    pub fn add_scenery(&mut self, share: f32) {
        let covers = Vec::from_iter(self.covers.iter().map(|cover| cover.inflate(MARGIN)));
        if share == 0.0 {
            self.hazes
                .retain(|haze| !covers.iter().any(|cover| cover.contains(haze.centre)));
        }
        let is_of_ship = |line: &Line| {
            let holds = |ship: &Rect| line.ends.iter().all(|end| ship.contains(*end));
            share > 0.0 && self.ships.iter().any(holds)
        };
        for line in self.scenery.drain(..) {
            let covers = if is_of_ship(&line) { &[] } else { &covers[..] };
            add_behind(line, covers, share, &mut self.lines);
        }
    }
}

fn add_behind(line: Line, covers: &[Rect], share: f32, lines: &mut Vec<Line>) {
    let ([from, to], pen) = (line.ends, line.pen);
    let (low, high) = (from.min(to), from.max(to));
    let covered = covers.iter().enumerate().find_map(|(index, cover)| {
        if high.cmplt(cover.min).any() || low.cmpgt(cover.max).any() {
            return None;
        }
        Some((index, clip_to(*cover, from, to)?))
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
