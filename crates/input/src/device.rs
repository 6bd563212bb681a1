//! Which kind of device is in use.

use bevy::prelude::*;

/// The kind of device that the player last used.
#[derive(Resource, Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Mouse,
    Touch,
}
