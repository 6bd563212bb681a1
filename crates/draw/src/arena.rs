//! Draws in the arena's units. Whatever crosses an edge is cut there and goes on at the other.

use std::f32::consts::TAU;

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_canvas::{Align, Canvas, Haze, Line, Pen, clip, font, ring, shape};
use deflection_physics::Torus;
use deflection_play::ShownFrame;

use crate::{
    camera::Framing,
    view::{GizmoSet, View},
};

/// A line is followed for no more laps of the arena than this, and has no more dashes.
const MOST_LAPS: i32 = 6;
const MOST_DASHES: f32 = 400.0;
/// A dash and its gap, and the heights of a label and of a tag, in the canvas's units.
const DASH: f32 = 11.0;
const LABEL: f32 = 10.0;
const TAG: f32 = 8.5;

/// The directions from the middle of a square to its corners, in turn.
pub(crate) const CORNERS: [Vec2; 4] = [Vec2::ONE, vec2(-1.0, 1.0), Vec2::NEG_ONE, vec2(1.0, -1.0)];

/// Gives a system a `Painter` for the frame that is shown.
#[derive(SystemParam)]
pub struct ArenaCanvas<'w> {
    canvas: ResMut<'w, Canvas>,
    shown: Res<'w, ShownFrame>,
    view: Res<'w, View>,
    framing: Res<'w, Framing>,
}

impl ArenaCanvas<'_> {
    /// The painter, and what there is to paint.
    pub fn painter(&mut self) -> (Painter<'_>, &ShownFrame) {
        let close_up = self.shown.close_up.or(self.framing.close_up);
        let (arena, window) = (
            self.shown.frame.arena.max(Vec2::ONE),
            2.0 * self.canvas.half,
        );
        let (centre, zoom) = close_up.unwrap_or((arena / 2.0, 1.0));
        let scale = (window / arena).min_element()
            * zoom
            * (1.0 + self.framing.punch * f32::from(close_up.is_some()));
        let painter = Painter {
            canvas: &mut self.canvas,
            torus: Torus::new(arena),
            view: Rect::from_center_size(centre, (window / scale).min(arena)),
            scale,
            shift: self.framing.shake,
            brightness: self.view.brightness,
            has_labels: self.view.gizmos != GizmoSet::None,
            is_close_up: close_up.is_some(),
        };
        (painter, &self.shown)
    }
}

/// Draws on the canvas in the arena's units.
pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub torus: Torus,
    /// The part of the plane that is seen.
    view: Rect,
    /// The canvas's units for one of the arena's.
    pub scale: f32,
    shift: Vec2,
    brightness: f32,
    has_labels: bool,
    is_close_up: bool,
}

impl Painter<'_> {
    /// The part of the canvas that the arena fills.
    pub fn bounds(&self) -> Rect {
        Rect::from_center_size(Vec2::ZERO, self.view.size() * self.scale)
    }

    /// The part of the plane that is seen.
    pub fn view(&self) -> Rect {
        self.view
    }

    /// A line in that plane, which does not go on across the edges.
    pub fn flat_line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let [from, to] = [from, to].map(|end| (end - self.view.center()) * self.scale + self.shift);
        self.canvas_line(from, to, pen);
    }

    /// Whether the view is magnified or moved, so that its edges are not the arena's.
    pub fn is_close_up(&self) -> bool {
        self.is_close_up
    }

    /// Where on the canvas a point's nearest image is. It may be outside the [`bounds`](Self::bounds).
    pub fn on_canvas(&self, at: Vec2) -> Vec2 {
        self.torus.delta(self.view.center(), at) * self.scale
    }

    /// A line in the canvas's units, which neither wraps nor shakes. It is cut at the bounds.
    pub fn canvas_line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let pen = pen.dim(self.brightness);
        let ends = clip(from, to, self.bounds().max);
        (self.canvas.scenery).extend(ends.map(|ends| Line { ends, pen }));
    }

    /// A length on the canvas, in the arena's units: for marks that keep their size on screen.
    pub fn fixed(&self, length: f32) -> f32 {
        length / self.scale
    }

    /// A straight line, which goes on across the edges.
    pub fn line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let (size, half) = (self.torus.size(), self.view.half_size());
        let start = self.torus.delta(self.view.center(), from);
        let end = start + (to - from);
        if !end.is_finite() {
            return;
        }
        // The images of the line whose boxes meet the view.
        let most = IVec2::splat(MOST_LAPS);
        let laps = |reach: Vec2| (reach / size).as_ivec2().clamp(-most, most);
        let (first, last) = (laps(start.min(end) - half), laps(start.max(end) + half));
        for (x, y) in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| (x, y))) {
            let lap = IVec2::new(x, y).as_vec2() * size;
            if let Some(ends) = clip(start - lap, end - lap, half) {
                self.canvas.scenery.push(Line {
                    ends: ends.map(|end| end * self.scale + self.shift),
                    pen: pen.dim(self.brightness),
                });
            }
        }
    }

    /// A dot as wide as the pen.
    pub fn dot(&mut self, at: Vec2, pen: Pen) {
        self.line(at, at, pen);
    }

    /// Lines from each point to the next.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec2>, pen: Pen) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, pen);
            to
        });
    }

    /// A named shape. `nose` gives its heading and its radius.
    pub fn shape(&mut self, name: &str, at: Vec2, nose: Vec2, pen: Pen) {
        for [from, to] in shape(name) {
            self.line(at + nose.rotate(from), at + nose.rotate(to), pen);
        }
    }

    /// A patch of soft light in the pen's colour, which goes on across the edges.
    pub fn haze(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        let near = self.torus.delta(self.view.center(), centre);
        let lap = near.signum() * self.torus.size();
        for across in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            let at = near - across * lap;
            if (at.abs() - radius).cmplt(self.view.half_size()).all() {
                self.canvas_haze(at * self.scale + self.shift, radius * self.scale, pen);
            }
        }
    }

    /// A patch of soft light in the canvas's units, which neither wraps nor shakes.
    pub fn canvas_haze(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        let colour = pen.dim(self.brightness).colour;
        // One that is fainter than this cannot be seen, and would still cost its pixels.
        if colour.max_element() > 0.025 && radius > 1.0 {
            self.canvas.hazes.push(Haze {
                centre,
                radius,
                colour,
            });
        }
    }

    /// This share of a circle, clockwise from its top.
    pub fn dial(&mut self, centre: Vec2, radius: f32, share: f32, pen: Pen) {
        let pieces = (32.0 * share.clamp(0.0, 1.0)).ceil() as u8;
        let angle = |piece: u8| -TAU * (f32::from(piece) / 32.0).min(share);
        let point = |piece| centre + Vec2::from_angle(angle(piece)).perp() * radius;
        self.path((0..=pieces).map(point), pen);
    }

    /// Dashed lines from each point to the next.
    pub fn dashed(&mut self, points: &[Vec2], pen: Pen) {
        let pieces = points.array_windows();
        let length: f32 = pieces.map(|[from, to]| from.distance(*to)).sum();
        if !length.is_finite() {
            return;
        }
        let (period, mut gone) = (self.fixed(DASH).max(length / MOST_DASHES), 0.0);
        for [from, to] in points.array_windows() {
            let piece = from.distance(*to);
            for dash in (gone / period) as u32..=((gone + piece) / period) as u32 {
                let [start, end] = [0.0, 0.55]
                    .map(|part| ((dash as f32 + part) * period - gone).clamp(0.0, piece));
                if start < end {
                    let point = |along: f32| from.lerp(*to, along / piece);
                    self.line(point(start), point(end), pen);
                }
            }
            gone += piece;
        }
    }

    fn outline(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = Vec2> + use<> {
        let sides = (4.0 * (radius.abs() * self.scale).sqrt()).clamp(10.0, 90.0) as u32;
        ring(centre, radius, sides)
    }

    /// A circle.
    pub fn circle(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        self.path(self.outline(centre, radius), pen);
    }

    /// Part of a circle: `half_angle` to either side of the point at `middle` from its centre.
    pub fn arc(&mut self, centre: Vec2, middle: Vec2, half_angle: f32, pen: Pen) {
        let point = |step: i8| Vec2::from_angle(half_angle * f32::from(step) / 4.0).rotate(middle);
        self.path((-4..=4).map(|step| centre + point(step)), pen);
    }

    /// A dashed circle.
    pub fn dashed_circle(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        self.dashed(&self.outline(centre, radius).collect::<Vec<_>>(), pen);
    }

    /// A circle of faint dots, for a limit that should not draw the eye.
    pub fn dotted_circle(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        let dots = (radius * self.scale / 2.5).clamp(12.0, 300.0) as u32;
        ring(centre, radius, dots).for_each(|dot| self.dot(dot, pen));
    }

    /// Four strokes that point at `centre` from between two distances.
    pub fn ticks(&mut self, centre: Vec2, toward: Vec2, [inner, outer]: [f32; 2], pen: Pen) {
        for arm in [toward, toward.perp(), -toward, -toward.perp()] {
            self.line(centre + arm * inner, centre + arm * outer, pen);
        }
    }

    /// A diagonal cross, whose `size` is in the canvas's units.
    pub fn cross(&mut self, centre: Vec2, size: f32, pen: Pen) {
        self.ticks(centre, Vec2::ONE, [0.0, self.fixed(size)], pen);
    }

    /// The corners of a square round a body.
    pub fn brackets(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        let (half, arm) = (radius + self.fixed(7.0), self.fixed(6.0));
        for corner in CORNERS {
            let (at, back) = (centre + corner * half, corner * arm);
            self.path([at - back * Vec2::X, at, at - back * Vec2::Y], pen);
        }
    }

    /// A line with a head at `to`.
    pub fn arrow(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let back = (from - to).normalize_or_zero() * self.fixed(7.0);
        self.line(from, to, pen);
        let (base, across) = (to + back, back.perp() / 2.0);
        self.path([base + across, to, base - across], pen);
    }

    /// Keeps labels off a body.
    pub fn keep_clear(&mut self, centre: Vec2, radius: f32) {
        let middle = self.on_canvas(centre);
        let area = Rect::from_center_half_size(middle, Vec2::splat(radius.abs() * self.scale));
        self.canvas.occupied.push(area);
    }

    /// Writes above a point, or below it if `lift` is negative.
    pub fn label(&mut self, at: Vec2, lift: f32, pen: Pen, text: &str) {
        self.label_toward(at, Vec2::Y * lift, pen, text);
    }

    /// Writes so that the text's near side is `away` from a point, in the canvas's units. To keep
    /// within the arena and clear of other text and of craft, it tries the opposite side, the other
    /// two sides, and then one line further out. With no room there either, it is left out.
    pub fn label_toward(&mut self, at: Vec2, away: Vec2, pen: Pen, text: &str) {
        self.write(at, away, LABEL, pen.thin(), text);
    }

    /// A smaller label, for a thing that has many like it close by.
    pub fn tag(&mut self, at: Vec2, away: Vec2, pen: Pen, text: &str) {
        self.write(at, away, TAG, pen.thin(), text);
    }

    /// A larger label, which hides nothing that passes behind it.
    pub fn exclaim(&mut self, at: Vec2, away: Vec2, size: f32, pen: Pen, text: &str) {
        let covers = self.canvas.covers.len();
        self.write(at, away, size, pen, text);
        self.canvas.covers.truncate(covers);
    }

    fn write(&mut self, at: Vec2, away: Vec2, size: f32, pen: Pen, text: &str) {
        let offset = self.torus.delta(self.view.center(), at);
        let is_seen = offset.abs().cmple(self.view.half_size()).all();
        if !self.has_labels || !is_seen || !away.is_finite() {
            return;
        }
        let half = Vec2::new(font::width(text, size) / 2.0 + 3.0, 0.75 * size);
        let room = (self.bounds().max - half - 2.0).max(Vec2::ZERO);
        let area = |(away, lines): (Vec2, f32)| {
            let across = half.x * (2.0 * away.normalize_or_zero().x).clamp(-1.0, 1.0);
            let further = lines * 1.6 * size.copysign(away.y);
            let wanted = offset * self.scale + away + Vec2::new(across, further);
            let middle = wanted.clamp(-room, room);
            // An edge may push it sideways, but not back over its subject.
            let is_pushed_back = (wanted - middle).dot(away.normalize_or_zero()) > size / 2.0;
            (!is_pushed_back).then(|| Rect::from_center_half_size(middle, half))
        };
        let is_free = |area: &Rect| {
            let mut occupied = self.canvas.occupied.iter();
            occupied.all(|other| other.intersect(*area).is_empty())
        };
        let sides = [away, -away, -away.perp(), away.perp()];
        let places = [0.0, 1.0].map(|lines| sides.map(|side| (side, lines)));
        if let Some(area) = places.into_iter().flatten().filter_map(area).find(is_free) {
            let pen = pen.dim(self.brightness);
            self.canvas.occupied.push(area);
            self.canvas
                .text(area.center() + self.shift, Align::Centre, size, pen, text);
        }
    }
}
