//! Finds what the pointer is on.

use crate::{
    layout::Layout,
    page::WidgetId,
    parts::{ValueParts, scale_parts},
    prelude::*,
};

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
    /// The control that it is a part of. The scroll bar belongs to none.
    pub id: Option<WidgetId>,
    pub part: Part,
    pub area: Rect,
}

impl Layout {
    /// What is at this point, if it can be acted on.
    pub fn hit(&self, at: Vec2) -> Option<Hit> {
        let in_view = |row: &&Row| row.region != Region::Body || self.viewport.contains(at);
        let rows = self.rows.iter();
        let controls = rows.filter(|row| row.id.is_some() && row.area.contains(at));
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
        // A handle at the end of its track sticks out.
        let slack = |hit: &Hit| if hit.part == Part::Track { 6.0 } else { 0.0 };
        on_controls
            .chain(on_bar)
            .find(|hit| hit.area.inflate(slack(hit)).contains(at))
    }
}

/// A control's parts, those in front first.
fn parts(row: &Row) -> Vec<(Part, Rect)> {
    match &row.widget {
        Widget::Value { share, .. } => {
            let ValueParts { arrows, track, .. } = ValueParts::of(row.area);
            let mut parts = vec![(Part::Arrow(-1), arrows[0]), (Part::Arrow(1), arrows[1])];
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
        Widget::Scale(_) => {
            let ([less, more], track) = scale_parts(row.area);
            vec![
                (Part::Track, track),
                (Part::Arrow(-1), less),
                (Part::Arrow(1), more),
            ]
        }
        Widget::Timeline(_) => vec![(Part::Track, row.area)],
        _ => vec![(Part::Button(0), row.area)],
    }
}
