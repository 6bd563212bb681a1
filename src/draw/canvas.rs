//! The lines of one frame.
//!
//! Its units have their origin in the middle of the window and y upward. They are scaled so that
//! a page of 900 by 720 always fits, whatever the window's shape.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::font;

/// The area that menus are laid out in.
const PAGE: Vec2 = Vec2::new(900.0, 720.0);

/// A colour, and a width in logical pixels that no scaling changes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    /// In sRGB, so that halving it looks half as bright.
    pub colour: Vec3,
    pub width: f32,
}

impl Pen {
    pub const fn rgb(hex: u32) -> Self {
        let [_, r, g, b] = hex.to_be_bytes();
        Self {
            colour: Vec3::new(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0),
            width: 1.9,
        }
    }

    pub const fn thin(self) -> Self {
        self.wide(1.45)
    }

    pub const fn wide(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub fn dim(self, share: f32) -> Self {
        Self {
            colour: self.colour * share,
            ..self
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub ends: [Vec2; 2],
    pub pen: Pen,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Resource, Default)]
pub struct Canvas {
    pub lines: Vec<Line>,
    /// From the middle to the top right corner.
    pub half: Vec2,
    /// Where the arena's labels are, so that the next can keep clear of them.
    pub labels: Vec<Rect>,
    /// What has been written, and where, for tests to read.
    #[cfg(test)]
    pub words: Vec<(String, Rect)>,
}

pub fn begin(mut canvas: ResMut<Canvas>, window: Single<&Window>) {
    let size = window.size().max(Vec2::ONE);
    canvas.half = size / (size / PAGE).min_element() / 2.0;
    canvas.lines.clear();
    canvas.labels.clear();
    #[cfg(test)]
    canvas.words.clear();
}

impl Canvas {
    pub fn line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        self.lines.push(Line {
            ends: [from, to],
            pen,
        });
    }

    pub fn rectangle(&mut self, area: Rect, pen: Pen) {
        let corners = [
            area.min,
            Vec2::new(area.max.x, area.min.y),
            area.max,
            Vec2::new(area.min.x, area.max.y),
        ];
        (0..4).for_each(|side| self.line(corners[side], corners[(side + 1) % 4], pen));
    }

    /// A gauge, filled from the left.
    pub fn gauge(&mut self, from: Vec2, length: f32, share: f32, pen: Pen) {
        self.line(from, from + Vec2::X * length, pen.dim(0.35).thin());
        if share > 0.0 {
            self.line(
                from,
                from + Vec2::X * length * share.min(1.0),
                pen.wide(3.5),
            );
        }
    }

    /// Writes in capitals `size` high, whose middle is level with `at`. Returns the width.
    pub fn text(&mut self, at: Vec2, align: Align, size: f32, pen: Pen, text: &str) -> f32 {
        let width = font::width(text, size);
        let left = at.x - width * align as u8 as f32 / 2.0;
        let corner = Vec2::new(left, at.y - size / 2.0);
        font::strokes(text, size).for_each(|[from, to]| self.line(corner + from, corner + to, pen));
        #[cfg(test)]
        self.words.push((
            text.to_uppercase(),
            Rect::from_corners(corner, corner + Vec2::new(width, size)),
        ));
        width
    }

    /// Centred on the middle of the window, at height `y`.
    pub fn centred(&mut self, y: f32, size: f32, pen: Pen, text: &str) {
        self.text(Vec2::Y * y, Align::Centre, size, pen, text);
    }

    /// Centred, and broken between words to fit the page. Returns the height of the next line.
    pub fn paragraph(&mut self, mut y: f32, size: f32, pen: Pen, text: &str) -> f32 {
        for line in font::wrap(text, size, PAGE.x - 60.0) {
            self.centred(y, size, pen, &line);
            y -= 1.9 * size;
        }
        y
    }
}

/// The corners of a circle drawn with `sides` lines, the first again at the end.
pub fn ring(centre: Vec2, radius: f32, sides: u32) -> impl Iterator<Item = Vec2> {
    (0..=sides)
        .map(move |side| centre + Vec2::from_angle(TAU * side as f32 / sides as f32) * radius)
}
