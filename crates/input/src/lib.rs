//! Keyboards, gamepads, the mouse and touch.
//!
//! Held keys and buttons come from leafwing. Presses go into the [`InputQueue`] instead, because leafwing
//! loses a tap that begins and ends within one frame.

mod axes;
mod interruptions;
mod key_names;
mod layouts;
mod pad;
mod party;
mod player;
mod pointer;
mod presses;
mod seat;
mod thumbs;

use std::collections::VecDeque;

use bevy::prelude::*;

pub use self::{
    interruptions::Interrupted,
    key_names::{KeyNames, Prompts, axis_name, button_name},
    party::{Controller, Party},
    player::PlayerInput,
    pointer::PointerEvent,
    presses::{Nav, Press},
    thumbs::{TouchButton, TouchControls},
};

/// Reads every device.
pub fn plugin(app: &mut App) {
    app.init_resource::<InputQueue>()
        .init_resource::<Device>()
        .init_resource::<KeyNames>()
        .init_resource::<Party>()
        .init_resource::<TouchControls>()
        .add_plugins((
            presses::plugin,
            pointer::plugin,
            player::plugin,
            interruptions::plugin,
        ));
}

/// The kind of device that the player last used.
#[derive(Resource, Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Mouse,
    Touch,
}

/// One thing that the player did.
#[derive(Debug, Clone, Copy)]
pub enum InputEvent {
    Press(Press),
    Pointer(PointerEvent),
}

/// Input that nothing has taken yet, oldest first. None is lost, however slow the frame.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct InputQueue(VecDeque<InputEvent>);
