//! The picture. Everything in it, text included, is a glowing line on a [`Canvas`] that is filled
//! afresh each frame.

mod arena;
mod bodies;
mod canvas;
mod cues;
mod font;
mod gizmos;
mod hud;
mod lessons;
mod lines;
pub mod palette;
mod particles;
mod range_board;
mod shapes;

use bevy::prelude::*;

pub use self::{
    arena::Arena,
    canvas::{Align, Canvas, Pen},
    font::can_write,
    gizmos::draw_gun,
    lines::plugin as renderer,
    range_board::RANGE_KEYS,
    shapes::draw_icon,
};
use crate::window::Step;

pub fn plugin(app: &mut App) {
    app.init_resource::<Canvas>()
        .init_resource::<particles::Particles>()
        .add_systems(Update, canvas::begin.in_set(Step::Input))
        .add_systems(
            Update,
            (
                particles::animate,
                bodies::draw,
                particles::draw,
                cues::draw,
                gizmos::draw,
                hud::draw,
                hud::draw_notices,
                hud::draw_timings,
                lessons::draw,
                range_board::draw,
            )
                .chain()
                .in_set(Step::Show),
        );
}

/// What the player has switched on over the picture.
#[derive(Resource, Default)]
pub struct Overlays {
    pub gizmos: bool,
    /// On the range: where every aimer would shoot.
    pub all_aimers: bool,
    pub timings: bool,
}
