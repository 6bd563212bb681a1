//! Where the parts of a row are. Drawing and the pointer both go by this.

use bevy::prelude::*;

use crate::{Cells, card::split};

/// The room left of a row's label for the cursor.
pub const CURSOR_WIDTH: f32 = 34.0;
/// The room left of a topic for its icon.
pub const ICON_WIDTH: f32 = 76.0;
/// The width of the label before a row of cells.
const CELLS_LABEL: f32 = 150.0;
/// The share of a row that its value and arrows take, and the width of each arrow.
const VALUE_SHARE: f32 = 0.48;
const ARROW_WIDTH: f32 = 40.0;
/// The width of a slider's number.
const NUMBER_WIDTH: f32 = 64.0;

/// The parts of a value's row.
pub struct ValueParts {
    pub label: Rect,
    pub arrows: [Rect; 2],
    /// Between the arrows. A slider divides it into `track` and `number`.
    pub value: Rect,
    pub track: Rect,
    pub number: Rect,
}

impl ValueParts {
    /// Divides up a row that fills this area.
    pub fn of(area: Rect) -> Self {
        let (label, rest) = split(area, area.width() * (1.0 - VALUE_SHARE));
        let (less, rest) = split(rest, ARROW_WIDTH);
        let (value, more) = split(rest, rest.width() - ARROW_WIDTH);
        let (track, number) = split(value, value.width() - NUMBER_WIDTH);
        Self {
            label: split(label, CURSOR_WIDTH).1,
            arrows: [less, more],
            value,
            track,
            number,
        }
    }
}

/// The arrows of a scale that fills this area, and the part between them.
pub fn scale_parts(area: Rect) -> ([Rect; 2], Rect) {
    let (less, rest) = split(area, ARROW_WIDTH);
    let (track, more) = split(rest, rest.width() - ARROW_WIDTH);
    ([less, more], track)
}

impl Cells {
    /// The width that it has where there is room.
    pub(super) fn full_width(&self) -> f32 {
        self.label_width() + self.cell_width * self.cells.len() as f32
    }

    /// The areas of its label and of each cell.
    pub(super) fn split(&self, area: Rect) -> (Rect, impl Iterator<Item = Rect> + use<>) {
        let scale = area.width() / self.full_width();
        let (label, rest) = split(area, self.label_width() * scale);
        let width = self.cell_width * scale;
        let cell = move |index: usize| split(split(rest, width * index as f32).1, width).0;
        (label, (0..self.cells.len()).map(cell))
    }

    fn label_width(&self) -> f32 {
        self.label.as_ref().map_or(0.0, |_| CELLS_LABEL)
    }
}
