//! What there is to see in a sky. Each is far larger and dimmer than any body, and none moves.
//!
//! The screen's corners are at ±16 and ±9. Each landmark is made for the right-hand side.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use deflection_canvas::{Line, Pen};
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

/// How many kinds there are.
pub const KINDS: u32 = 6;
/// The share of its pen's brightness that the brightest line has, and the brightest dot.
const LINE: f32 = 0.36;
const DOT: f32 = 0.52;

/// The lines of one kind of landmark, on the right if `side` is 1 and on the left if it is −1.
pub fn lines(kind: u32, side: f32, pen: Pen, rng: &mut Xoshiro256PlusPlus) -> Vec<Line> {
    let flip = Vec2::new(side, if rng.random() { 1.0 } else { -1.0 });
    let mut sketch = Sketch {
        lines: Vec::new(),
        pen,
        flip,
        rng,
    };
    match kind % KINDS {
        0 => sketch.galaxy(),
        1 => sketch.horizon(),
        2 => sketch.nebula(),
        3 => sketch.ringed_world(),
        4 => sketch.aurora(),
        _ => sketch.well(),
    }
    sketch.lines
}

struct Sketch<'a> {
    lines: Vec<Line>,
    pen: Pen,
    flip: Vec2,
    rng: &'a mut Xoshiro256PlusPlus,
}

impl Sketch<'_> {
    fn line(&mut self, ends: [Vec2; 2], pen: Pen) {
        // One that is fainter than this cannot be seen, and would still cost its pixels.
        if pen.colour.max_element() > 0.05 {
            let ends = ends.map(|end| end * self.flip);
            self.lines.push(Line { ends, pen });
        }
    }

    /// A curve, whose point and brightness are given for each share of the way along it.
    fn curve(&mut self, pieces: u8, point: impl Fn(f32) -> (Vec2, f32)) {
        for piece in 0..pieces {
            let [(from, a), (to, b)] =
                [piece, piece + 1].map(|step| point(f32::from(step) / f32::from(pieces)));
            self.line([from, to], self.pen.dim(LINE * a.min(b).max(0.0)));
        }
    }

    fn galaxy(&mut self) {
        let centre = Vec2::new(self.rng.random_range(8.0..10.5), 3.5);
        let tilt = Vec2::from_angle(self.rng.random_range(-0.7..-0.2));
        let place = move |arm: f32, out: f32| {
            let flat = Vec2::from_angle(arm + 6.5 * out.sqrt()) * (0.15 + 7.0 * out);
            centre + tilt.rotate(flat * Vec2::new(1.0, 0.45))
        };
        for arm in [0.0, PI] {
            self.curve(30, |along| (place(arm, along * along), 1.0 - 0.6 * along));
            for _ in 0..60 {
                let out = self.rng.random::<f32>().powi(2);
                let at = place(arm + self.rng.random_range(-0.45..0.45), out);
                self.line([at; 2], self.pen.dim(DOT * (1.0 - 0.45 * out)).wide(1.55));
            }
        }
    }

    /// The limb of a world so near that it fills a corner, with layers of air over it.
    fn horizon(&mut self) {
        let centre = Vec2::new(self.rng.random_range(15.0..19.0), -21.0);
        for (radius, brightness) in [(19.0, 1.0), (19.25, 0.6), (19.7, 0.35), (17.8, 0.4)] {
            self.curve(24, |along| {
                let at = centre + Vec2::from_angle(1.35 + 1.25 * along) * radius;
                (at, brightness * (1.1 - 0.6 * along).min(1.0))
            });
        }
    }

    /// Long wisps that fade at both ends.
    fn nebula(&mut self) {
        let phase = self.rng.random_range(0.0..TAU);
        for wisp in [-2.0_f32, -1.0, 0.0, 1.0, 2.0] {
            self.curve(26, |along| {
                let spread = 0.55 + 0.4 * ops::sin(7.0 * along + phase + 0.4 * wisp);
                let across = 1.2 * ops::sin(5.0 * along + phase) + wisp * spread;
                let at = Vec2::new(1.0, 9.5).lerp(Vec2::new(17.0, -3.0), along);
                let brightness = ops::sin(PI * along) * (1.0 - 0.18 * wisp.abs());
                (at + Vec2::new(0.6, 0.8) * across, brightness)
            });
        }
    }

    /// A crescent, never a whole circle, with rings.
    fn ringed_world(&mut self) {
        const RADIUS: f32 = 3.8;
        let centre = Vec2::new(self.rng.random_range(10.5..12.5), -4.0);
        let tilt = Vec2::from_angle(self.rng.random_range(0.25..0.55));
        for (width, brightness) in [(1.0, 1.0), (0.85, 0.6), (0.62, 0.4)] {
            self.curve(18, |along| {
                let flat = Vec2::from_angle(PI * (0.5 + along)) * Vec2::new(width, 1.0);
                (centre + tilt.rotate(flat * RADIUS), brightness)
            });
        }
        for (radius, brightness) in [(6.0, 0.8), (6.7, 0.55), (7.8, 0.7)] {
            self.curve(40, |along| {
                let flat = Vec2::from_angle(TAU * along) * Vec2::new(radius, 0.22 * radius);
                let is_behind = flat.y > 0.0 && flat.length() < RADIUS;
                let brightness = if is_behind { 0.0 } else { brightness };
                (centre + tilt.rotate(flat), brightness)
            });
        }
    }

    /// A folded curtain of rays.
    fn aurora(&mut self) {
        let phase = self.rng.random_range(0.0..TAU);
        let hem = move |along: f32| {
            let fold = 8.0 * along + phase;
            let at = Vec2::new(-2.0, 6.5).lerp(Vec2::new(16.5, 2.5), along);
            at + Vec2::new(0.9 * ops::sin(2.0 * fold), 1.1 * ops::sin(fold))
        };
        let glow = |along: f32| ops::sin(0.85 * PI * along);
        self.curve(44, |along| (hem(along), glow(along)));
        for ray in 0..44_u8 {
            let along = f32::from(ray) / 44.0;
            let up = Vec2::new(0.12, 1.0) * self.rng.random_range(1.0..3.0);
            self.curve(2, |high| {
                (hem(along) + up * high, glow(along) * (1.0 - 0.7 * high))
            });
        }
    }

    /// Streams that spiral into a dark hole. They fade there, or they would outline a rock.
    fn well(&mut self) {
        let centre = Vec2::new(self.rng.random_range(10.0..12.5), 4.0);
        for stream in 0..9_u8 {
            self.curve(14, |along| {
                let angle = TAU * f32::from(stream) / 9.0 + 2.6 * along;
                let flat = Vec2::from_angle(angle) * (0.9 + 6.5 * along * along);
                (centre + flat * Vec2::new(1.0, 0.7), ops::sin(PI * along))
            });
        }
    }
}
