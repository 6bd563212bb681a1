//! The light that a line or a haze gives.

use bevy::prelude::*;

use crate::{canvas::Haze, pen::Pen};

/// How far a line's glow reaches, in its own widths, and how bright it starts.
const GLOW_REACH: f32 = 2.4;
const GLOW: f32 = 0.25;
/// A line finer than this does not glow, or small writing would smudge.
const FINE: f32 = 1.6;
/// Glow with less linear light than this, about 2 of 255 on screen, is not drawn.
const FAINTEST_GLOW: f32 = 0.0006;

/// How much the peak of a haze is rounded off, in shares of its radius.
const ROUNDING: f32 = 0.4;

/// A pen as the shader takes it, in pixels.
#[derive(Default)]
pub(super) struct Stroke {
    pub width: f32,
    /// How far its glow reaches.
    pub reach: f32,
    /// Its alpha is the strength of the glow.
    pub colour: LinearRgba,
    /// How far from the line anything can be seen.
    pub margin: f32,
}

impl Stroke {
    pub fn new(pen: Pen, scale: f32, high_contrast: bool) -> Self {
        let (mut colour, mut width, mut glow) = (pen.colour, pen.width * scale, GLOW);
        if pen.width < FINE {
            glow = 0.0;
        }
        if high_contrast {
            // Dim lines are lifted, but not so far that a menu is lost among what is behind it.
            let brightness = colour.max_element().max(1e-3);
            colour *= (brightness * brightness * 2.5).min(1.0) / brightness;
            (width, glow) = (width * 1.35, 0.0);
        }
        let colour = Color::srgb(colour.x, colour.y, colour.z).to_linear();
        // Filled pixels are what cost, and a dim line's glow is too faint to see well short of its reach.
        let light = colour.to_vec3().max_element() * glow;
        let seen = 1.0 - ops::cbrt(FAINTEST_GLOW / light.max(FAINTEST_GLOW));
        Self {
            width,
            reach: GLOW_REACH * width,
            colour: colour.with_alpha(glow),
            margin: (seen * GLOW_REACH * width).max(width / 2.0 + 0.5),
        }
    }

    pub fn haze(haze: &Haze, scale: f32) -> Self {
        let (radius, reach) = (haze.radius * scale, ops::hypot(1.0, ROUNDING));
        let colour = Color::srgb(haze.colour.x, haze.colour.y, haze.colour.z).to_linear();
        Self {
            width: -2.0 * ROUNDING * radius,
            reach: reach * radius,
            colour: colour.with_alpha((1.0 - ROUNDING / reach).powi(-3)),
            margin: 0.92 * radius,
        }
    }

    /// Its share of its colour, at this square of the distance from its middle line. `lines.wgsl`
    /// does the same.
    #[inline]
    pub fn light(&self, distance_squared: f32) -> f32 {
        let half = self.width / 2.0;
        let away = (distance_squared + half.min(0.0) * half.min(0.0)).sqrt();
        let core = (half + 0.5 - away).clamp(0.0, 1.0);
        let glow = (1.0 - away / self.reach).clamp(0.0, 1.0);
        (core * core).max(self.colour.alpha * glow * glow * glow)
    }
}
