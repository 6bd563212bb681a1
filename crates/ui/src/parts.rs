//! Where the parts of a row are. Drawing and the pointer both go by this.

use bevy::prelude::*;

use crate::{
    Cells,
    layout::Layout,
    page::{Region, Row, Widget, WidgetId},
};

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

/// A piece of a row that the pointer can be on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    /// The row as a button, or its cell with this index.
    Button(usize),
    /// The arrow that steps by −1 or by 1.
    Arrow(i8),
    Track,
    /// It takes the focus, and does nothing else.
    Label,
    ScrollBar,
}

/// What the pointer is on.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    /// The scroll bar has none.
    pub id: Option<WidgetId>,
    pub part: Part,
    pub area: Rect,
}

impl Layout {
    /// What is at this point, if it can be acted on.
    pub fn hit(&self, at: Vec2) -> Option<Hit> {
        let in_view = |row: &&Row| row.region != Region::Body || self.viewport.contains(at);
        let controls = self
            .rows
            .iter()
            .filter(|row| row.id.is_some() && row.area.contains(at));
        let on_controls = controls.filter(in_view).flat_map(|row| {
            parts(row).into_iter().map(|(part, area)| Hit {
                id: row.id,
                part,
                area,
            })
        });
        let on_bar = self.scroll_bar.map(|area| Hit {
            id: None,
            part: Part::ScrollBar,
            area,
        });
        on_controls.chain(on_bar).find(|hit| hit.area.contains(at))
    }
}

/// A control's parts, those in front first.
fn parts(row: &Row) -> Vec<(Part, Rect)> {
    match &row.widget {
        Widget::Value { share, .. } => {
            let ValueParts {
                arrows: [less, more],
                track,
                ..
            } = ValueParts::of(row.area);
            let mut parts = vec![(Part::Arrow(-1), less), (Part::Arrow(1), more)];
            match share {
                Some(_) => parts.extend([(Part::Track, track), (Part::Label, row.area)]),
                None => parts.push((Part::Button(0), row.area)),
            }
            parts
        }
        Widget::Cells(cells) => {
            let areas = cells.split(row.area).1.enumerate();
            let buttons = areas.map(|(index, area)| (Part::Button(index), area));
            buttons.chain([(Part::Label, row.area)]).collect()
        }
        Widget::Timeline(_) => vec![(Part::Track, row.area)],
        _ => vec![(Part::Button(0), row.area)],
    }
}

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
    /// For a row that fills this area.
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

/// The first `width` of an area from its left, and the rest.
pub fn split(area: Rect, width: f32) -> (Rect, Rect) {
    let x = area.min.x + width;
    (
        Rect {
            max: area.max.with_x(x),
            ..area
        },
        Rect {
            min: area.min.with_x(x),
            ..area
        },
    )
}
