//! Keyboards and gamepads. What is held comes from leafwing. Presses are queued here instead,
//! because leafwing loses a tap that begins and ends within one frame.

mod bindings;
mod hands;
mod key_names;
mod presses;

use bevy::prelude::*;

pub use self::{
    bindings::{Action, Bindings},
    hands::Hands,
    key_names::{KeyNames, Prompts, button_name},
    presses::{Control, Nav, Press, Presses},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((presses::plugin, hands::plugin, key_names::plugin));
}
