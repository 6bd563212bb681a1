//! What the game does behind each screen.

use bevy::prelude::*;
use deflection_draw::{GizmoSet, Hud, View};
use deflection_play::Playback;
use deflection_sound::Audible;

/// How the game is run and drawn behind a screen. It is heard unless it is in the background.
#[derive(Debug, Clone, Copy)]
pub struct Backdrop {
    playback: Playback,
    view: View,
}

impl Backdrop {
    /// Faint, behind a page that is full of text.
    pub const PAGE: Self = Self::new(Playback::Background, 0.16, Hud::None, GizmoSet::None);
    /// Dimmed, behind a few lines.
    pub const DIALOG: Self = Self::new(Playback::Background, 0.4, Hud::None, GizmoSet::None);
    /// Dimmed, with the score and whatever gizmos are on.
    pub const PAUSED: Self = Self::new(Playback::Background, 0.4, Hud::Paused, GizmoSet::AsChosen);
    /// Standing still, as it will look when it runs.
    pub const READY: Self = Self::new(Playback::Background, 1.0, Hud::Live, GizmoSet::AsChosen);
    /// Beside the title, with the gizmos on show.
    pub const DEMO: Self = Self::new(Playback::Background, 1.0, Hud::None, GizmoSet::Showcase);
    /// The game itself.
    pub const LIVE: Self = Self::new(Playback::Live, 1.0, Hud::Live, GizmoSet::AsChosen);
    /// A replay's frames, in place of the game's.
    pub const REPLAY: Self = Self::new(Playback::Hidden, 1.0, Hud::Replay, GizmoSet::AsChosen);
    /// The debrief's frames. It draws the one gun that matters itself.
    pub const DEBRIEF: Self = Self::new(Playback::Hidden, 1.0, Hud::None, GizmoSet::Torpedoes);

    const fn new(playback: Playback, brightness: f32, hud: Hud, gizmos: GizmoSet) -> Self {
        Self {
            playback,
            view: View {
                brightness,
                hud,
                gizmos,
            },
        }
    }

    /// Sets the resources that `play`, `draw` and `sound` go by.
    pub fn apply(self, world: &mut World) {
        world.insert_resource(self.playback);
        world.insert_resource(self.view);
        world.insert_resource(Audible(self.playback != Playback::Background));
    }
}
