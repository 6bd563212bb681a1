//! The canvas, and the lines and text that can be put on it.

use bevy::prelude::*;

use crate::{
    font,
    geometry::{clip_to, ring_lines},
    pen::Pen,
    shapes::shape,
};

/// The canvas is scaled so that this much of it fits the window.
const USUAL_SIZE: Vec2 = Vec2::new(900.0, 720.0);

/// In a small window, such as a phone's, it stops shrinking at this many pixels to a unit, so that
/// text can still be read, and shows less instead. It never shows less than `LEAST_SIZE`.
const READABLE_SCALE: f32 = 0.8;

const LEAST_SIZE: Vec2 = Vec2::new(520.0, 400.0);

/// The longest that a line of text gets, and the least space to either side of it.
const TEXT_WIDTH: f32 = 840.0;

const TEXT_MARGIN: f32 = 24.0;

/// One stroke.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    pub ends: [Vec2; 2],
    pub pen: Pen,
}

/// A round patch of soft light.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Haze {
    pub centre: Vec2,
    /// Where it has faded to nothing.
    pub radius: f32,
    /// The colour at its centre, in sRGB.
    pub colour: Vec3,
}

/// Which part of a text is at the point given for it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// What this frame shows.
#[derive(Resource, Default)]
pub struct Canvas {
    pub lines: Vec<Line>,
    /// The patches of soft light, which are left out in high contrast.
    pub hazes: Vec<Haze>,
    /// The vector from the middle to the top right corner.
    pub half: Vec2,
    /// Logical pixels to a unit.
    pub scale: f32,
    /// Whether lines are rendered thicker and brighter, with no glow.
    pub high_contrast: bool,
    /// While it is set, whatever lies outside it is cut off.
    pub clip: Option<Rect>,
    /// Where there is text, a menu or a craft, so that the arena's labels can keep clear.
    pub occupied: Vec<Rect>,
    /// Where there is text or a button. No other text is written there, and the scenery fades.
    pub covers: Vec<Rect>,
    /// The arena's lines, until they are put behind the rest.
    pub scenery: Vec<Line>,
    /// While it is set, text that would overprint other text or a button is left out.
    pub gives_way: bool,
    /// How much of the top a notice takes.
    pub top_inset: f32,
    /// How much of each side the touch controls take, which paragraphs keep out of.
    pub side_inset: f32,
    /// What has been written whole, and where, for tests and for a page to read.
    pub words: Vec<(String, Rect)>,
    /// What was left out for want of room. A test fails if there is any.
    pub dropped: Vec<String>,
    /// Where the players' ships are. Paragraphs move out of their way, and other text fades.
    pub ships: Vec<Rect>,
}

pub(crate) fn begin(mut canvas: ResMut<Canvas>, window: Single<&Window>) {
    let size = window.size().max(Vec2::ONE);
    let readable = (size / LEAST_SIZE).min_element().min(READABLE_SCALE);
    canvas.scale = (size / USUAL_SIZE).min_element().max(readable);
    canvas.half = size / canvas.scale / 2.0;
    canvas.lines.clear();
    canvas.hazes.clear();
    canvas.occupied.clear();
    canvas.covers.clear();
    (canvas.gives_way, canvas.side_inset) = (false, 0.0);
    canvas.words.clear();
    canvas.dropped.clear();
    canvas.ships.clear();
}

fn meets(areas: &[Rect], area: Rect) -> bool {
    areas.iter().any(|other| !other.intersect(area).is_empty())
}

impl Canvas {
    /// A canvas of its own for a picture of this size, with a pixel to each unit.
    pub fn of_size(size: Vec2) -> Self {
        Self {
            half: size / 2.0,
            scale: 1.0,
            ..default()
        }
    }

    /// The point under a position in logical pixels from the window's top left corner.
    pub fn point_at(&self, pixels: Vec2) -> Vec2 {
        (pixels / self.scale - self.half) * Vec2::new(1.0, -1.0)
    }

    /// The width that paragraphs and menus have.
    pub fn text_width(&self) -> f32 {
        TEXT_WIDTH.min(2.0 * (self.half.x - TEXT_MARGIN.max(self.side_inset)))
    }

    /// A straight line; a dot if its ends are the same.
    pub fn line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let ends = (self.clip).map_or(Some([from, to]), |area| clip_to(area, from, to));
        self.lines.extend(ends.map(|ends| Line { ends, pen }));
    }

    /// The outline of a box.
    pub fn rectangle(&mut self, area: Rect, pen: Pen) {
        let Rect { min, max } = area;
        self.polygon(&[min, min.with_x(max.x), max, min.with_y(max.y)], pen);
    }

    /// Lines from each corner to the next, and from the last to the first.
    pub fn polygon(&mut self, corners: &[Vec2], pen: Pen) {
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(*from, *to, pen);
        }
    }

    /// A diagonal cross, which reaches `size` along each axis.
    pub fn cross(&mut self, centre: Vec2, size: f32, pen: Pen) {
        for arm in [Vec2::splat(size), Vec2::splat(size).perp()] {
            self.line(centre - arm, centre + arm, pen);
        }
    }

    /// A circle of so many sides.
    pub fn circle(&mut self, centre: Vec2, radius: f32, sides: u32, pen: Pen) {
        ring_lines(centre, radius, sides).for_each(|[from, to]| self.line(from, to, pen));
    }

    /// A gauge, filled from the left.
    pub fn gauge(&mut self, from: Vec2, length: f32, share: f32, pen: Pen) {
        self.line(from, from + Vec2::X * length, pen.dim(0.35).thin());
        if share > 0.0 {
            let filled = from + Vec2::X * length * share.min(1.0);
            self.line(from, filled, pen.wide(3.5));
        }
    }

    /// A named [`shape`]. `nose` gives its heading and its radius.
    pub fn icon(&mut self, name: &str, at: Vec2, nose: Vec2, pen: Pen) {
        for [from, to] in shape(name) {
            self.line(at + nose.rotate(from), at + nose.rotate(to), pen);
        }
    }

    /// Writes a line whose capitals are `size` high, and whose middle is level with `at`. Returns the width.
    pub fn text(&mut self, at: Vec2, align: Align, size: f32, pen: Pen, text: &str) -> f32 {
        let width = font::width(text, size);
        let left = at.x - width * align as u8 as f32 / 2.0;
        let corner = Vec2::new(left, at.y - size / 2.0);
        let area = Rect::from_corners(corner, corner + Vec2::new(width, size));
        let is_hidden = self
            .clip
            .is_some_and(|clip| clip.intersect(area).is_empty());
        if width == 0.0 || is_hidden {
            return width;
        }
        if self.gives_way && !self.is_clear(area) {
            self.dropped.push(text.to_owned());
            return width;
        }
        let is_over_a_ship = meets(&self.ships, area);
        let pen = if is_over_a_ship { pen.dim(0.3) } else { pen };
        font::strokes(text, size).for_each(|[from, to]| self.line(corner + from, corner + to, pen));

        if self.clip.is_none_or(|clip| clip.union(area) == clip) {
            self.cover(area);
            self.words.push((text.to_owned(), area));
        }
        width
    }

    /// Keeps other text out of an area, and puts the scenery behind it.
    pub fn cover(&mut self, area: Rect) {
        self.occupied.push(area);
        self.covers.push(area);
    }

    /// Whether an area is free of text and buttons.
    pub fn is_clear(&self, area: Rect) -> bool {
        !meets(&self.covers, area)
    }

    /// A centred paragraph at height `y`, or as near to that as keeps it clear of other text, of the controls
    /// and of the ships.
    pub fn paragraph_near(&mut self, y: f32, size: f32, pen: Pen, text: &str) {
        const STEP: f32 = 4.0;
        let lines = font::wrap(text, size, self.text_width());
        let fits = |y: &f32| {
            lines.iter().enumerate().all(|(index, line)| {
                let middle = Vec2::Y * (y - font::LINE_SPACING * size * index as f32);
                let area = Rect::from_center_size(middle, vec2(font::width(line, size), size));
                let area = area.inflate(6.0);
                area.min.y > -self.half.y
                    && area.max.y < self.half.y
                    && self.is_clear(area)
                    && !meets(&self.ships, area)
            })
        };
        let steps =
            (0..(2.0 * self.half.y / STEP) as u32).map(|step| (STEP * step as f32).copysign(y));
        match steps.flat_map(|step| [y - step, y + step]).find(fits) {
            Some(y) => _ = self.paragraph(y, size, pen, text),
            None => self.dropped.push(text.to_owned()),
        }
    }

    /// Adds all that another canvas holds, as a picture in this area.
    pub fn add_picture(&mut self, picture: Self, area: Rect) {
        let middle = area.center();
        let moved = |part: Rect| Rect::from_corners(part.min + middle, part.max + middle);
        self.clip = Some(area);
        for Line { ends, pen } in picture.lines {
            self.line(ends[0] + middle, ends[1] + middle, pen);
        }
        self.clip = None;
        self.hazes
            .extend(picture.hazes.into_iter().map(|haze| Haze {
                centre: haze.centre + middle,
                ..haze
            }));
        self.words.extend(
            picture
                .words
                .into_iter()
                .map(|(text, part)| (text, moved(part))),
        );
        self.ships.extend(picture.ships.into_iter().map(moved));
        self.dropped.extend(picture.dropped);
    }

    /// Writes in a box, level with its middle, and smaller than `size` if it would be too wide.
    pub fn text_in(&mut self, area: Rect, align: Align, size: f32, pen: Pen, text: &str) -> f32 {
        let x = area.min.x + area.width() * align as u8 as f32 / 2.0;
        let size = font::size_to_fit(text, size, area.width());
        self.text(Vec2::new(x, area.center().y), align, size, pen, text)
    }

    /// Writes one line across the middle of the window, at height `y`.
    pub fn centred(&mut self, y: f32, size: f32, pen: Pen, text: &str) {
        let size = font::size_to_fit(text, size, self.text_width());
        self.text(Vec2::Y * y, Align::Centre, size, pen, text);
    }

    /// Centred, and broken between words to fit. Returns the height of the next line.
    pub fn paragraph(&mut self, mut y: f32, size: f32, pen: Pen, text: &str) -> f32 {
        for line in font::wrap(text, size, self.text_width()) {
            self.centred(y, size, pen, &line);
            y -= font::LINE_SPACING * size;
        }
        y
    }
}
