//! How large each row is.

use deflection_canvas::font;

use crate::{
    TextStyle,
    parts::{CURSOR_WIDTH, ICON_WIDTH, ValueParts},
    prelude::*,
};

/// The height of capitals in a menu's rows.
const MENU_TEXT: f32 = 15.0;
/// The height of capitals in the footer.
pub const FOOTER_TEXT: f32 = 10.0;
/// The heights of capitals in a topic's name and in its text.
pub const TOPIC_TEXT: [f32; 2] = [14.0, 11.0];
/// The height of a row, and of one that a finger must hit.
const ROW_HEIGHT: f32 = 32.0;
const TOUCH_ROW_HEIGHT: f32 = 46.0;
/// The widths of a menu: the least for a list of buttons, and for one that has values.
const LIST_WIDTH: f32 = 340.0;
const FORM_WIDTH: f32 = 680.0;
/// The space between a footer button's text and each end of its box.
pub const FOOTER_PADDING: f32 = 16.0;
/// A canvas lower than this is short of room, and shrinks text that is larger than `LARGE_TEXT`.
const SHORT: f32 = 600.0;
const LARGE_TEXT: f32 = 18.0;

/// Whether a canvas is short of room from top to bottom.
pub fn is_short(canvas: &Canvas) -> bool {
    2.0 * canvas.half.y < SHORT
}

/// The sizes that a page's rows share.
#[derive(Default)]
pub struct Metrics {
    /// The width that a row can have at most.
    pub page_width: f32,
    pub row_height: f32,
    /// The height of capitals at which the longest label of the menu fits.
    pub menu_text: f32,
    /// Whether the menu has values, and so lines its labels up on the left.
    pub is_form: bool,
    /// The space between regions, and at the top and bottom of the window.
    pub gap: f32,
    menu_width: f32,
    is_short: bool,
}

impl Metrics {
    /// For these rows, on this canvas, in a page of this width.
    pub fn new(rows: &[Row], canvas: &Canvas, page_width: f32, device: Device) -> Self {
        let is_form = rows
            .iter()
            .any(|row| matches!(row.widget, Widget::Value { .. }));
        let labels = rows.iter().filter_map(|row| match &row.widget {
            Widget::Button(label) | Widget::Value { label, .. } => {
                Some(font::width(label, MENU_TEXT))
            }
            _ => None,
        });
        let longest = labels.fold(1.0, f32::max);
        let (menu_width, room) = if is_form {
            let width = FORM_WIDTH.min(page_width);
            let parts = ValueParts::of(Rect::new(0.0, 0.0, width, 0.0));
            (width, parts.label.width())
        } else {
            let width = (longest + 2.0 * CURSOR_WIDTH)
                .max(LIST_WIDTH)
                .min(page_width);
            (width, width - 2.0 * CURSOR_WIDTH)
        };
        let is_short = is_short(canvas);
        Self {
            page_width,
            row_height: match device {
                Device::Touch => TOUCH_ROW_HEIGHT,
                _ => ROW_HEIGHT,
            },
            menu_text: MENU_TEXT * (room / longest).min(1.0),
            is_form,
            gap: if is_short { 8.0 } else { 22.0 },
            menu_width,
            is_short,
        }
    }

    /// The height of capitals that stands for `wanted` on this page.
    pub fn text_size(&self, wanted: f32) -> f32 {
        if self.is_short && wanted > LARGE_TEXT {
            LARGE_TEXT.lerp(wanted, 0.4)
        } else {
            wanted
        }
    }

    /// A paragraph's lines, and the height of their capitals.
    pub fn wrap(&self, text: &str, style: TextStyle) -> (Vec<String>, f32) {
        let fit = |size, word| font::size_to_fit(word, size, self.page_width);
        let wanted = self.text_size(style.size);
        // A word shrinks to fit while it can still be read, and beyond that is broken.
        let size = (text.split_whitespace().fold(wanted, fit)).max(wanted.min(LARGE_TEXT));
        (font::wrap(text, size, self.page_width), size)
    }

    /// The lines of a topic's text.
    pub fn wrap_topic(&self, text: &str) -> Vec<String> {
        font::wrap(text, TOPIC_TEXT[1], self.page_width - ICON_WIDTH)
    }

    /// The height of a paragraph. An empty one is a blank line.
    pub fn text_height(&self, text: &str, style: TextStyle) -> f32 {
        let (lines, size) = self.wrap(text, style);
        lines.len().max(1) as f32 * font::LINE_SPACING * size + self.gap / 2.0
    }

    /// The width and height of a widget.
    pub fn size(&self, widget: &Widget) -> Vec2 {
        let in_footer = |text: &str| font::width(text, FOOTER_TEXT) + 2.0 * FOOTER_PADDING;
        match widget {
            Widget::Text { text, style, .. } => {
                Vec2::new(self.page_width, self.text_height(text, *style))
            }
            Widget::Topic { text, .. } => {
                let capitals = TOPIC_TEXT[0] + TOPIC_TEXT[1] * self.wrap_topic(text).len() as f32;
                Vec2::new(self.page_width, font::LINE_SPACING * capitals + 12.0)
            }
            Widget::Button(_) | Widget::Value { .. } => Vec2::new(self.menu_width, self.row_height),
            Widget::Card(card) => Vec2::new(
                self.page_width,
                card.height(self.page_width).max(self.row_height),
            ),
            Widget::Drawing(drawing) => drawing.size * (self.page_width / drawing.size.x).min(1.0),
            Widget::Cells(cells) => Vec2::new(
                cells.full_width().min(self.page_width),
                (font::LINE_SPACING * self.text_size(cells.size)).max(self.row_height.max(36.0)),
            ),
            Widget::Timeline(_) | Widget::Scale(_) => Vec2::new(self.page_width, 46.0),
            Widget::Shortcut { key, label, .. } => Vec2::new(
                in_footer(format!("{key} {label}").trim_start()),
                self.row_height,
            ),
            Widget::Hint(text) => Vec2::new(in_footer(text), self.row_height),
        }
    }
}
