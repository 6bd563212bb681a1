//! The canvas as pixels, with no graphics adapter.

use std::sync::LazyLock;

use bevy::prelude::*;

use crate::{canvas::Canvas, geometry::clip, stroke::Stroke};

/// A line is drawn in pieces no longer than this many pixels, so that each fills most of its box.
const PIECE: f32 = 16.0;
/// The steps of linear light. The first of them is less than one step of sRGB.
const STEPS: usize = 4096;

static SRGB: LazyLock<[u8; STEPS]> = LazyLock::new(|| {
    let encode = |step| Srgba::gamma_function_inverse(step as f32 / (STEPS - 1) as f32);
    std::array::from_fn(|step| (255.0 * encode(step)).round() as u8)
});

/// What the renderer would show with plain effects, at a pixel for each logical one.
pub struct Picture {
    pub size: UVec2,
    /// Row by row from the top, in linear light.
    light: Vec<Vec3A>,
}

impl Picture {
    /// Draws a canvas.
    pub fn of(canvas: &Canvas) -> Self {
        let size = (2.0 * canvas.half * canvas.scale).round().as_uvec2();
        let mut picture = Self {
            size,
            light: vec![Vec3A::ZERO; size.element_product() as usize],
        };
        let to_pixels = vec2(canvas.scale, -canvas.scale);
        for line in &canvas.lines {
            let stroke = Stroke::new(line.pen, 1.0, canvas.high_contrast);
            picture.draw(line.ends.map(|end| end * to_pixels), &stroke);
        }
        for haze in canvas.hazes.iter().filter(|_| !canvas.high_contrast) {
            let stroke = Stroke::haze(haze, canvas.scale);
            picture.draw([haze.centre * to_pixels; 2], &stroke);
        }
        picture
    }

    /// Each pixel in sRGB, row by row from the top.
    pub fn pixels(&self) -> impl Iterator<Item = [u8; 3]> {
        let table = &*SRGB;
        self.light.iter().map(|light| {
            let steps = light.min(Vec3A::ONE) * (STEPS - 1) as f32 + 0.5;
            let channel = |step: f32| table[step as usize];
            [channel(steps.x), channel(steps.y), channel(steps.z)]
        })
    }

    /// The ends are in pixels from the middle. Where lines cross, the brighter shows.
    fn draw(&mut self, [from, to]: [Vec2; 2], stroke: &Stroke) {
        let half = self.size.as_vec2() / 2.0;
        let seen = clip(from, to, half + stroke.margin);
        let Some([from, to]) = seen.filter(|ends| (ends[0] + ends[1]).is_finite()) else {
            return;
        };
        let pieces = (from.distance(to) / PIECE).ceil().max(1.0);
        let (step, colour) = ((to - from) / pieces, Vec3A::from(stroke.colour.to_vec3()));
        let per_length_squared = step.length_squared().max(1e-9).recip();
        for piece in 0..pieces as u32 {
            let start = half + from + step * piece as f32;
            let low = (start.min(start + step) - stroke.margin).as_uvec2();
            let high = (start.max(start + step) + stroke.margin + 0.5)
                .as_uvec2()
                .min(self.size);
            for y in low.y..high.y {
                for x in low.x..high.x {
                    let offset = vec2(x as f32 + 0.5, y as f32 + 0.5) - start;
                    let share = (offset.dot(step) * per_length_squared).clamp(0.0, 1.0);
                    let light = stroke.light(offset.distance_squared(step * share));
                    let pixel = &mut self.light[(y * self.size.x + x) as usize];
                    *pixel = pixel.max(colour * light);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pen;

    #[test]
    fn a_line_has_its_colour_and_width_where_it_lies_and_nothing_far_from_it() {
        let mut canvas = Canvas {
            half: vec2(100.0, 50.0),
            scale: 0.5,
            ..default()
        };
        canvas.line(
            vec2(-1e6, 20.0),
            vec2(0.0, 20.0),
            Pen::rgb(0xFF8000).wide(4.0),
        );
        canvas.line(Vec2::NAN, Vec2::INFINITY, Pen::rgb(0xFFFFFF));
        let pixels: Vec<_> = Picture::of(&canvas).pixels().collect();
        assert_eq!(pixels.len(), 100 * 50);
        for x in 0..50 {
            let lit: Vec<_> = (0..50)
                .filter(|y| pixels[100 * y + x] == [255, 128, 0])
                .collect();
            assert_eq!(lit, [13, 14, 15, 16]);
        }
        assert!(pixels[100 * 19][0] > 0 && pixels[100 * 30..].iter().all(|pixel| *pixel == [0; 3]));
        assert_eq!(pixels[100 * 15 + 70], [0; 3]);
    }
}
