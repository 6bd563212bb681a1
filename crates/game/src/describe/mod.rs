//! Copies the state out, as a frame or a `state` event. Nothing here changes the game.

mod bodies;
mod guns;
mod paths;
mod players;
mod state;

use bevy::prelude::*;

pub(crate) use self::{guns::Aiming, state::body_states};
use crate::frame::Frame;

/// Drawn paths have a point every this many ticks.
const STRIDE: usize = 4;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Frame>().add_plugins((
        bodies::plugin,
        players::plugin,
        guns::plugin,
        paths::plugin,
    ));
}
