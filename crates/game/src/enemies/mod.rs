//! The enemies. Each is a plugin that says what it is, how it flies, and when it comes.

mod carrier;
pub(crate) mod raider;
mod saucer;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    // They draw on one generator, so a new one goes last.
    app.add_plugins((carrier::plugin, saucer::plugin, raider::plugin));
}
