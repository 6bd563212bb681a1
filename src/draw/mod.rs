//! Draws the frame that is shown: the arena, its gizmos and the display over it.

mod advice;
mod arena;
mod bodies;
mod cues;
mod gizmos;
mod hud;
mod particles;
mod range_board;
mod scoreboard;
mod shapes;

use bevy::prelude::*;

pub use self::{advice::weakness, arena::ArenaCanvas, gizmos::draw_gun, range_board::RANGE_KEYS};
use crate::schedule::Phase;

/// Draws in [`Phase::Show`].
pub fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .init_resource::<Overlays>()
        .init_resource::<particles::Particles>()
        .add_systems(
            Update,
            (
                particles::animate,
                // Fixed text comes first, so that the arena's labels can keep clear of it.
                hud::draw,
                hud::draw_timings,
                advice::draw,
                range_board::draw,
                bodies::draw,
                particles::draw,
                cues::draw,
                gizmos::draw,
            )
                .chain()
                .in_set(Phase::Show),
        );
}

/// How the game is drawn. Each screen sets it.
#[derive(Resource, Debug, Default, Clone, Copy)]
pub struct View {
    /// From 0 to 1. It is less than 1 behind a menu.
    pub brightness: f32,
    pub hud: Hud,
    pub gizmos: GizmoSet,
}

impl View {
    /// Whether the arena is only the background of a menu.
    fn is_background(&self) -> bool {
        self.brightness < 1.0
    }
}

/// How much of the display over the arena is drawn.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Hud {
    #[default]
    None,
    /// The current game's score, ships and wave.
    Paused,
    /// A replay's score, ships and wave, with banners.
    Replay,
    /// All of it: stores, advice and the range's board too.
    Live,
}

/// Which gizmos are drawn.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum GizmoSet {
    /// All of them, if the player has switched them on.
    #[default]
    AsChosen,
    /// All but the room that a new ship needs, whatever the player has chosen.
    Showcase,
    /// Only the torpedoes'.
    Torpedoes,
}

/// What the player has switched on over the picture.
#[derive(Resource, Default)]
pub struct Overlays {
    pub gizmos: bool,
    /// On the range: where every aimer would shoot.
    pub all_aimers: bool,
    /// How long a frame and a tick take.
    pub timings: bool,
}
