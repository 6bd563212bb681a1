//! The lines of one frame. Everything on screen, text included, is a glowing line on the
//! [`Canvas`], which is filled afresh each frame and drawn in one pass.
//!
//! Its units have their origin in the middle of the window, and y upward. They are pixels in a
//! window of 1280 by 720.

#![allow(missing_docs, reason = "a plain field needs no comment")]

mod canvas;
#[cfg(not(target_family = "wasm"))]
mod film;
pub mod font;
mod geometry;
pub mod palette;
mod pen;
mod picture;
mod quads;
mod render;
mod scenery;
mod shapes;
mod stroke;

use bevy::prelude::*;

#[cfg(not(target_family = "wasm"))]
pub use self::film::Film;
pub use self::{
    canvas::{Align, Canvas, Haze, Line},
    geometry::{clip, hatching, ring, ring_lines},
    pen::{Pen, Rank},
    picture::Picture,
    render::plugin as renderer,
    shapes::shape,
};

/// Empties the canvas and fits it to the window at the start of each frame.
pub fn plugin(app: &mut App) {
    app.init_resource::<Canvas>()
        .add_systems(First, canvas::begin);
}
