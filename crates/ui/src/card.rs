//! Cards and drawings: rows that say more than a line can.

use bevy::prelude::*;
use deflection_canvas::{Align, Canvas, Line, Pen, font, palette};

/// The heights of capitals in a card's title and in its text, and the heights of their lines.
const TITLE: [f32; 2] = [13.0, 23.0];
const TEXT: [f32; 2] = [9.6, 16.0];
/// The space between two cards, and between a card's frame and its text.
const GAP: f32 = 5.0;
const PADDING: Vec2 = Vec2::new(12.0, 4.0);
/// The room left of the text for the cursor.
const CURSOR_WIDTH: f32 = 24.0;
/// The share of its brightness that a dimmed card's text has.
const DIMMED: f32 = 0.6;

/// Lines in a box of this size, whose middle is the origin. It shrinks to fit a narrow window.
pub struct Drawing {
    lines: Vec<Line>,
    pub(super) size: Vec2,
}

impl Drawing {
    /// Whatever `draw` puts on a canvas of this size.
    pub fn new(size: Vec2, draw: impl FnOnce(&mut Canvas)) -> Self {
        let mut canvas = Canvas::of_size(size);
        draw(&mut canvas);
        let lines = canvas.lines;
        Self { lines, size }
    }

    /// Draws it as large as fits in an area, at this share of its brightness.
    pub(super) fn paint(&self, canvas: &mut Canvas, area: Rect, brightness: f32) {
        let scale = (area.size() / self.size).min_element().min(1.0);
        for Line { ends, pen } in &self.lines {
            let [from, to] = ends.map(|end| area.center() + end * scale);
            canvas.line(from, to, pen.dim(brightness));
        }
    }
}

/// A framed row with a title, and paragraphs under it.
#[derive(Default)]
pub struct Card {
    title: String,
    /// Quiet words after the title.
    subtitle: String,
    /// Words at the right end of the title's line.
    tag: Option<(String, Pen)>,
    paragraphs: Vec<(String, Pen)>,
    picture: Option<Drawing>,
    is_dimmed: bool,
    pub(super) note: String,
}

impl Card {
    /// Makes a card that has only a title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..default()
        }
    }

    /// Adds quiet words after the title.
    pub fn subtitle(mut self, text: impl Into<String>) -> Self {
        self.subtitle = text.into();
        self
    }

    /// Adds words at the right end of the title's line.
    pub fn tag(mut self, text: impl Into<String>, pen: Pen) -> Self {
        self.tag = Some((text.into(), pen));
        self
    }

    /// Adds a paragraph. An empty one takes no room.
    pub fn text(mut self, text: impl Into<String>, pen: Pen) -> Self {
        self.paragraphs.push((text.into(), pen));
        self
    }

    /// Adds words that are shown under the page while it has the focus.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.note = text.into();
        self
    }

    /// Adds a picture at the left.
    pub fn picture(mut self, drawing: Drawing) -> Self {
        self.picture = Some(drawing);
        self
    }

    /// Makes it fainter, to show that it cannot be had. Its tag should say why.
    pub fn dimmed(self, is_dimmed: bool) -> Self {
        Self { is_dimmed, ..self }
    }

    fn picture_size(&self) -> Vec2 {
        let size = self.picture.as_ref().map(|picture| picture.size);
        size.map_or(Vec2::ZERO, |size| size + Vec2::X * PADDING.x)
    }

    /// The lines under the title, in a card of this width.
    fn lines(&self, width: f32) -> impl Iterator<Item = (String, Pen)> {
        let room = width - 2.0 * PADDING.x - CURSOR_WIDTH - self.picture_size().x;
        self.paragraphs.iter().flat_map(move |(text, pen)| {
            let lines = font::wrap(text, TEXT[0], room).into_iter();
            lines.map(|line| (line, *pen))
        })
    }

    fn text_height(&self, width: f32) -> f32 {
        TITLE[1] + TEXT[1] * self.lines(width).count() as f32
    }

    /// Its height at this width.
    pub(super) fn height(&self, width: f32) -> f32 {
        self.text_height(width).max(self.picture_size().y) + 2.0 * PADDING.y + GAP
    }

    /// Draws it. With the focus it has a bright frame, and a ship as the cursor.
    pub(super) fn paint(&self, canvas: &mut Canvas, area: Rect, has_focus: bool) {
        let brightness = if self.is_dimmed { DIMMED } else { 1.0 };
        let frame = Rect::from_center_size(area.center(), area.size() - Vec2::new(2.0, GAP));
        let (title_pen, frame_pen) = if has_focus {
            (palette::HIGHLIGHT, palette::HIGHLIGHT.thin())
        } else {
            (palette::TEXT.dim(brightness), palette::QUIET.dim(0.4))
        };
        canvas.rectangle(frame, frame_pen);

        let inside = Rect::from_center_size(area.center(), frame.size() - 2.0 * PADDING);
        let (cursor, inside) = split(inside, CURSOR_WIDTH);
        let (picture, text) = split(inside, self.picture_size().x);
        if let Some(drawing) = &self.picture {
            drawing.paint(canvas, split(picture, drawing.size.x).0, brightness);
        }
        let mut top = area.center().y + self.text_height(area.width()) / 2.0;
        let mut next_line = |height: f32| {
            top -= height;
            Rect::new(text.min.x, top, text.max.x, top + height)
        };
        let title = next_line(TITLE[1]);
        if has_focus {
            let at = Vec2::new(cursor.min.x + 5.0, title.center().y);
            canvas.icon("ship", at, Vec2::X * 7.0, title_pen);
        }
        self.paint_title(canvas, title, title_pen);
        for (line, pen) in self.lines(area.width()) {
            let pen = pen.thin().dim(brightness);
            canvas.text_in(next_line(TEXT[1]), Align::Left, TEXT[0], pen, &line);
        }
    }

    fn paint_title(&self, canvas: &mut Canvas, line: Rect, pen: Pen) {
        let mut room = line.width();
        if let Some((tag, pen)) = &self.tag {
            let half = split(line, room / 2.0).1;
            room -= canvas.text_in(half, Align::Right, TITLE[0] - 1.0, *pen, tag) + PADDING.x;
        }
        let line = split(line, room).0;
        let width = canvas.text_in(line, Align::Left, TITLE[0], pen, &self.title);
        let rest = split(line, width + 1.5 * PADDING.x).1;
        if font::width(&self.subtitle, TEXT[0]) <= rest.width() {
            canvas.text_in(rest, Align::Left, TEXT[0], palette::QUIET, &self.subtitle);
        }
    }
}

/// The first `width` of an area from its left, and the rest.
pub fn split(area: Rect, width: f32) -> (Rect, Rect) {
    let x = area.min.x + width;
    let (max, min) = (area.max.with_x(x), area.min.with_x(x));
    (Rect { max, ..area }, Rect { min, ..area })
}
