//! How a line looks.

use bevy::prelude::*;

/// A colour, and a width in logical pixels that no scaling changes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    /// In sRGB, so that halving it looks half as bright.
    pub colour: Vec3,
    pub width: f32,
}

/// The order of brightness in the arena, from the brightest. Each has the most luma that it may have, in per cent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rank {
    /// Whatever will hurt a ship.
    Threat = 100,
    /// The players' ships, and what they fire.
    Ship = 86,
    /// Enemies, rocks and planets.
    Enemy = 70,
    Pickup = 60,
    /// Paths, trails and wreckage.
    Path = 46,
    Sky = 26,
}

impl Pen {
    /// How bright it looks, from 0 to 1.
    pub fn luma(self) -> f32 {
        self.colour.dot(vec3(0.2126, 0.7152, 0.0722))
    }

    /// The same pen, dimmed if it is too bright for this rank.
    pub fn ranked(self, rank: Rank) -> Self {
        self.dim((f32::from(rank as u8) / 100.0 / self.luma()).min(1.0))
    }

    /// A pen of the usual width, from `0xRRGGBB`.
    pub const fn rgb(hex: u32) -> Self {
        let [_, r, g, b] = hex.to_be_bytes();
        Self {
            colour: Vec3::new(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0),
            width: 1.9,
        }
    }

    /// A pen of the usual width, from a hue in degrees, and a saturation and a lightness up to 1.
    pub fn hsl(hue: f32, saturation: f32, lightness: f32) -> Self {
        let colour = Color::hsl(hue.rem_euclid(360.0), saturation, lightness);
        Self {
            colour: colour.to_srgba().to_vec3(),
            ..Self::rgb(0)
        }
    }

    /// The same colour, at the width for small text and gizmos.
    pub const fn thin(self) -> Self {
        self.wide(1.45)
    }

    /// The same colour, at this width.
    pub const fn wide(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// The same pen, with its colour this share of the way to another's.
    pub fn toward(self, other: Self, share: f32) -> Self {
        Self {
            colour: self.colour.lerp(other.colour, share),
            ..self
        }
    }

    /// The same pen, at a share of its brightness.
    pub fn dim(self, share: f32) -> Self {
        Self {
            colour: self.colour * share,
            ..self
        }
    }
}
