//! The order of a frame.

use bevy::prelude::*;

/// Puts the phases in order.
pub fn plugin(app: &mut App) {
    use Phase::*;
    app.configure_sets(
        Update,
        (Input, Interact, Screen, Play, Layout, Show, Finish).chain(),
    );
}

/// The parts of `Update`, in order.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Devices are read into a queue.
    Input,
    /// Queued input is matched to the widgets that are on screen.
    Interact,
    /// The current screen declares its rows, and reacts to what was done to them.
    Screen,
    /// Games start, run and end.
    Play,
    /// The rows are placed and drawn.
    Layout,
    /// The game is drawn and heard.
    Show,
    /// The picture is whole, and the window decides whether to render it.
    Finish,
}
