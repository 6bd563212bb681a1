//! Calls each key by what is printed on it.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Device, Nav};
use crate::{
    canvas::font,
    platform,
    store::{Action, Bindings},
};

/// The letters that keys are known to type. Any other goes by its name on a US keyboard.
#[derive(Resource, Default)]
pub struct KeyNames(BTreeMap<KeyCode, char>);

impl KeyNames {
    /// Asks the system for the layout. A key that it leaves out is learnt when it is first pressed.
    pub fn of_this_keyboard() -> Self {
        let mut names = Self::default();
        for (key, letter) in platform::keyboard_letters() {
            names.learn(key, letter);
        }
        names
    }

    pub(super) fn learn(&mut self, key: KeyCode, letter: char) {
        // A digit key keeps its digit, whatever it types without Shift.
        let is_digit_key = format!("{key:?}").starts_with("Digit");
        if !is_digit_key && font::can_write(letter) && !letter.is_whitespace() {
            self.0.insert(key, letter.to_ascii_uppercase());
        }
    }

    /// A key's name on screen.
    pub fn name(&self, key: KeyCode) -> String {
        if let Some(letter) = self.0.get(&key) {
            return letter.to_string();
        }
        let name = match key {
            KeyCode::ArrowLeft => "←",
            KeyCode::ArrowRight => "→",
            KeyCode::ArrowUp => "↑",
            KeyCode::ArrowDown => "↓",
            KeyCode::Escape => "Esc",
            KeyCode::Minus => "-",
            KeyCode::Equal => "=",
            KeyCode::BracketLeft => "[",
            KeyCode::BracketRight => "]",
            KeyCode::Period => ".",
            _ => &format!("{key:?}"),
        };
        name.trim_start_matches("Key")
            .trim_start_matches("Digit")
            .to_owned()
    }
}

/// A gamepad button's name on screen.
pub fn button_name(button: GamepadButton) -> String {
    let name = match button {
        GamepadButton::LeftTrigger => "L bumper",
        GamepadButton::RightTrigger => "R bumper",
        GamepadButton::LeftTrigger2 => "L trigger",
        GamepadButton::RightTrigger2 => "R trigger",
        GamepadButton::DPadLeft => "Pad ←",
        GamepadButton::DPadRight => "Pad →",
        GamepadButton::DPadUp => "Pad ↑",
        GamepadButton::DPadDown => "Pad ↓",
        _ => &format!("{button:?}"),
    };
    name.to_owned()
}

/// Names controls for whichever device the player last used.
#[derive(SystemParam)]
pub struct Prompts<'w> {
    pub names: Res<'w, KeyNames>,
    pub device: Res<'w, Device>,
}

impl Prompts<'_> {
    /// Whether buttons are named, rather than keys.
    pub fn on_gamepad(&self) -> bool {
        *self.device == Device::Gamepad
    }

    /// The name of one of these two.
    pub fn either(&self, key: KeyCode, button: GamepadButton) -> String {
        match self.on_gamepad() {
            true => button_name(button),
            false => self.names.name(key),
        }
    }

    /// The control that an action is bound to.
    pub fn action(&self, action: Action, bindings: &Bindings) -> String {
        let binding = bindings.of(action);
        match binding.keys.first() {
            Some(key) => self.either(*key, binding.button),
            None => button_name(binding.button),
        }
    }

    /// The control that has this meaning in a menu.
    pub fn nav(&self, nav: Nav) -> String {
        match nav {
            Nav::Confirm => self.either(KeyCode::Enter, GamepadButton::South),
            Nav::Back => self.either(KeyCode::Escape, GamepadButton::East),
            Nav::Up => "↑".to_owned(),
            Nav::Down => "↓".to_owned(),
            Nav::Left => "←".to_owned(),
            Nav::Right => "→".to_owned(),
        }
    }
}
