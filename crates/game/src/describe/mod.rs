//! Copies the state out, as a frame or a `state` event. Nothing here changes the game.

mod bodies;
mod paths;
mod players;
mod state;

use bevy::prelude::*;

pub(crate) use self::{
    players::results,
    state::{Bodies, body_states},
};
use crate::frame::Frame;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Frame>()
        .add_plugins((bodies::plugin, players::plugin, paths::plugin));
}
