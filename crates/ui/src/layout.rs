//! Places a page's rows on the canvas, and scrolls those that do not fit.

use crate::{Focus, TextStyle, measure::Metrics, page::PicturePlace, prelude::*};

/// The width of the strip in which the scroll bar can be pressed.
const SCROLL_BAR_WIDTH: f32 = 24.0;
/// The share of its height that a menu's row will give up.
const MOST_SQUEEZE: f32 = 0.08;
/// A picture goes beside the page in a window that is this much wider than it is high.
const WIDE: f32 = 1.1;
/// The page then has this share of the width, between these limits, with a margin to each side.
const COLUMN: (f32, [f32; 2]) = (0.34, [210.0, 460.0]);
/// In any other window a picture has at least this share of the height, and this shape at most.
const LEAST_PICTURE: f32 = 0.25;
const TALLEST_PICTURE: f32 = 0.85;

/// A panel needs a canvas that is this wide to go beside the page, or this high to go above it.
const PANEL_CANVAS: Vec2 = Vec2::new(880.0, 900.0);
/// The least and the most width of a page beside a panel.
const PANEL_COLUMN: [f32; 2] = [470.0, 840.0];

impl PicturePlace {
    /// The place of a picture that is shown in any window.
    pub(super) fn of_picture(canvas: &Canvas) -> Self {
        let (share, [least, most]) = COLUMN;
        if canvas.half.x > WIDE * canvas.half.y {
            Self::Beside((2.0 * canvas.half.x * share).clamp(least, most))
        } else {
            Self::Above
        }
    }

    /// The place of a panel, if there is room for it and for a page of this share of the width.
    pub(super) fn of_panel(canvas: &Canvas, share: f32) -> Option<Self> {
        let (size, [least, most]) = (2.0 * canvas.half, PANEL_COLUMN);
        if size.x >= PANEL_CANVAS.x.max(WIDE * size.y) {
            return Some(Self::Beside((size.x * share).clamp(least, most)));
        }
        (size.y >= PANEL_CANVAS.y).then_some(Self::Above)
    }
}

/// The page as it is on screen.
#[derive(Resource, Default)]
pub(super) struct Layout {
    /// False from a change of screen until the new one has been laid out.
    pub is_on_screen: bool,
    pub rows: Vec<Row>,
    pub keys: KeyMode,
    pub metrics: Metrics,
    /// The band across the window in which the body is seen.
    pub viewport: Rect,
    /// How much of the body's height does not fit the viewport.
    pub max_scroll: f32,
    pub scroll_bar: Option<Rect>,
    /// The picture, if a press in it is the screen's own to follow.
    pub live_picture: Option<Rect>,
}

impl Layout {
    /// The rows of one region, in order.
    pub fn in_region(&self, region: Region) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(move |row| row.region == region)
    }

    /// The rows that can take the focus, in order.
    pub fn focusable(&self) -> impl Iterator<Item = &Row> {
        self.in_region(Region::Body).filter(|row| row.id.is_some())
    }

    /// The row that has the focus.
    pub fn focused(&self, focus: &Focus) -> Option<&Row> {
        self.focusable().nth(focus.row)
    }

    /// The box round the body's rows, as far as they are in view.
    pub fn body_bounds(&self) -> Option<Rect> {
        let areas = self.in_region(Region::Body).map(|row| row.area);
        let bounds = areas.reduce(|all, area| all.union(area))?;
        Some(bounds.intersect(self.viewport))
    }

    /// Moves all but the footer to the left of the area, and gives the room that is left. In a very
    /// wide window the two keep to the middle.
    pub(crate) fn move_aside(&mut self, area: Rect) -> Rect {
        let (page, margin) = (self.metrics.page_width, 1.5 * self.metrics.gap);
        let half = area.max.x.min(page / 2.0 + 0.8 * area.height());
        let by = Vec2::X * (margin + page / 2.0 - half);
        let rows = (self.rows.iter_mut()).filter(|row| row.region != Region::Footer);
        for area in rows.map(|row| &mut row.area).chain(&mut self.scroll_bar) {
            *area = Rect::from_corners(area.min + by, area.max + by);
        }
        let left = page + margin + margin.max(SCROLL_BAR_WIDTH) - half;
        Rect::new(left, area.min.y, half - margin, area.max.y)
    }

    /// Gives the room between the titles and the body, if that is to hold a picture.
    pub(crate) fn place(
        &mut self,
        area: Rect,
        is_top_aligned: bool,
        has_picture: bool,
        focus: &mut Focus,
    ) -> Option<Rect> {
        let [top, body, bottom] = [Region::Top, Region::Body, Region::Bottom].map(|region| {
            self.in_region(region)
                .map(|row| self.metrics.size(&row.widget).y)
                .sum::<f32>()
        });
        // There is room for the longest note, so that the body keeps its place as the focus moves.
        let notes = self
            .focusable()
            .filter(|row| !row.note.is_empty())
            .map(|row| self.metrics.text_height(&row.note, TextStyle::NOTE));
        let (note, gap) = (notes.fold(0.0, f32::max), self.metrics.gap);
        let room = (area.height() - top - note - bottom - 1.5 * gap).max(0.0);
        let width = self.metrics.page_width;
        let picture = if has_picture {
            (room - body)
                .max(LEAST_PICTURE * area.height())
                .min(TALLEST_PICTURE * width)
                .min(room)
        } else {
            0.0
        };
        let room = room - picture;
        let is_squeezed = self.squeeze(body - room);
        let body = if is_squeezed { room } else { body };
        let shown = body.min(room);

        let slack = if is_top_aligned { 0.0 } else { room - shown };
        let start = area.max.y - slack / 2.0;
        let picture_top = self.stack(Region::Top, start);
        let body_top = picture_top - picture - gap;
        self.viewport = Rect::new(area.min.x, body_top - shown, area.max.x, body_top);
        self.max_scroll = body - shown;
        self.scroll_body(focus);

        let note_top = self.viewport.min.y - gap / 2.0;
        let (under_note, at_foot) = (note_top - note, area.min.y + bottom);
        let bottom_top = if body > 0.0 { under_note } else { at_foot };
        self.stack(Region::Bottom, bottom_top);
        let half = width / 2.0;
        if let Some(text) = self.focused(focus).map(|row| row.note.clone()) {
            let widget = Widget::Text {
                text,
                style: TextStyle::NOTE,
                is_hidden: false,
            };

            let area = Rect::new(-half, note_top - note, half, note_top);
            self.rows.push(Row {
                area,
                ..Row::new(Region::Bottom, widget)
            });
        }
        has_picture.then(|| Rect::new(-half, picture_top - picture, half, picture_top))
    }

    /// Takes this much from the menu's height if that is little, to save a scroll bar. Says whether it did.
    fn squeeze(&mut self, excess: f32) -> bool {
        let is_in_menu =
            |row: &&Row| matches!(row.widget, Widget::Button(_) | Widget::Value { .. });
        let each = excess / self.in_region(Region::Body).filter(is_in_menu).count() as f32;
        let is_little = each > 0.0 && each <= MOST_SQUEEZE * self.metrics.row_height;
        if is_little {
            self.metrics.row_height -= each;
        }
        is_little
    }

    /// Places the body so that the focus is in view.
    fn scroll_body(&mut self, focus: &mut Focus) {
        let view = self.viewport;
        self.stack(Region::Body, view.max.y);
        if let Some(row) = self.focused(focus).filter(|_| !focus.is_by_pointer) {
            // The next row shows too, where there is room.
            let margin = ((view.height() - row.area.height()) / 2.0)
                .min(row.area.height())
                .max(0.0);
            let least = view.min.y + margin - row.area.min.y;
            let most = view.max.y - margin - row.area.max.y;
            focus.scroll = focus.scroll.max(least).min(most);
        }
        focus.scroll = focus.scroll.clamp(0.0, self.max_scroll);
        self.stack(Region::Body, view.max.y + focus.scroll);

        let in_view = |(_, row): &(usize, &Row)| !row.area.intersect(view).is_empty();
        let visible = self.focusable().enumerate().filter(in_view);
        let nearest = visible.min_by_key(|(index, _)| index.abs_diff(focus.row));
        focus.row = nearest.map_or(focus.row, |(index, _)| index);

        let body = self.body_bounds().filter(|_| self.max_scroll > 0.0);
        let bar = |left: f32| Rect::new(left, view.min.y, left + SCROLL_BAR_WIDTH, view.max.y);
        self.scroll_bar = body.map(|body| bar(body.max.x));
    }

    /// Places a region's rows under each other from the height `y`, and gives where they end.
    fn stack(&mut self, region: Region, mut y: f32) -> f32 {
        for row in self.rows.iter_mut().filter(|row| row.region == region) {
            let size = self.metrics.size(&row.widget);
            row.area = Rect::new(-size.x / 2.0, y - size.y, size.x / 2.0, y);
            y -= size.y;
        }
        y
    }
}
