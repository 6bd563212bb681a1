//! How much of the game is drawn, as the screen in front and the player have chosen.

use bevy::prelude::*;

/// How the game is drawn. Each screen sets it.
#[derive(Resource, Debug, Default, Clone, Copy)]
pub struct View {
    /// The arena's brightness, from 0 to 1. It is less than 1 behind a menu.
    pub brightness: f32,
    pub hud: Hud,
    pub gizmos: GizmoSet,
}

impl View {
    /// Whether the arena is only the background of a menu.
    pub(crate) fn is_background(&self) -> bool {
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
    /// None, and no label of any other kind.
    None,
}

/// What the player has switched on over the picture.
#[derive(Resource, Default)]
pub struct Overlays {
    pub gizmos: bool,
    /// On the range: where every aimer would shoot.
    pub all_aimers: bool,
    /// On the range: leaves out the key to the marks.
    pub hides_legend: bool,
    /// How long a frame and a tick take.
    pub timings: bool,
}
