//! Keyboards, gamepads, the mouse and touch.
//!
//! Held keys, buttons and sticks come from leafwing, with their dead zones. Presses go into the [`InputQueue`] instead, because leafwing
//! loses a tap that begins and ends within one frame.

#![allow(missing_docs, reason = "a plain field needs no comment")]

mod axes;
mod device;
mod interruptions;
mod key_names;
mod keyboard;
mod layouts;
mod pad;
mod party;
mod player;
mod pointer;
mod pointing;
mod presses;
mod queue;
mod seat;
mod thumbs;

use bevy::prelude::*;
use deflection_platform::Phase;

pub use self::{
    device::Device,
    interruptions::Interrupted,
    key_names::{KeyNames, NamesClicks, Prompts, axis_name, button_name},
    party::{Controller, Party},
    player::PlayerInput,
    pointing::{Helm, MouseAim},
    presses::{Nav, Press},
    queue::{InputEvent, InputQueue, PointerEvent},
    thumbs::{RIM, TouchButton, TouchControls},
};

/// Reads every device.
pub fn plugin(app: &mut App) {
    let read_presses = (keyboard::read_keys, seat::read_pads, seat::unplug).chain();
    app.init_resource::<InputQueue>()
        .init_resource::<Device>()
        .init_resource::<KeyNames>()
        .init_resource::<MouseAim>()
        .init_resource::<Party>()
        .init_resource::<TouchControls>()
        .init_resource::<seat::Pads>()
        .init_resource::<seat::Seat>()
        .add_systems(Update, read_presses.in_set(Phase::Input))
        .add_plugins((pointer::plugin, player::plugin, interruptions::plugin));
}
