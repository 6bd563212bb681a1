//! Calls each key by what is printed on it.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_canvas::font;
use deflection_store::{Action, Bindings, Control, Tilt};

use crate::{Device, Nav, Press, layouts::Layout};

/// The names of the keys. No two are alike.
#[derive(Resource, Default)]
pub struct KeyNames(Layout);

impl KeyNames {
    /// Asks the system for the layout. Where it does not say, the layout is learnt from presses.
    pub fn of_this_keyboard() -> Self {
        let mut names = Self::default();
        for (key, letter) in deflection_platform::keyboard_letters() {
            names.learn(key, letter);
        }
        names
    }

    pub(super) fn learn(&mut self, key: KeyCode, letter: char) {
        self.0.learn(key, letter);
    }

    /// A key's name on screen.
    pub fn name(&self, key: KeyCode) -> String {
        if let Some(letter) = self.0.letter(key) {
            return letter_name(letter).unwrap_or_else(|| format!("US {key:?}").replace("Key", ""));
        }
        let name = match key {
            KeyCode::ArrowLeft => "←",
            KeyCode::ArrowRight => "→",
            KeyCode::ArrowUp => "↑",
            KeyCode::ArrowDown => "↓",
            KeyCode::Escape => "Esc",
            _ => &format!("{key:?}"),
        };
        name.trim_start_matches("Key")
            .trim_start_matches("Digit")
            .to_owned()
    }

    /// Any control's name on screen.
    pub fn control(&self, control: Control) -> String {
        match control {
            Control::Key(key) => self.name(key),
            Control::Button(button) => button_name(button),
            Control::Axis(tilt) => axis_name(tilt).to_owned(),
        }
    }
}

/// The letter itself, or a word for a mark that the font lacks.
fn letter_name(letter: char) -> Option<String> {
    let word = match letter {
        _ if font::can_write(letter) && !letter.is_whitespace() => {
            return Some(letter.to_ascii_uppercase().to_string());
        }
        ';' => "Semicolon",
        '\'' => "Quote",
        '`' => "Backquote",
        '\\' => "Backslash",
        '^' => "Caret",
        '$' => "Dollar",
        '#' => "Hash",
        '*' => "Star",
        _ => return None,
    };
    Some(word.to_owned())
}

/// The name on screen of one way of an axis.
pub fn axis_name(tilt: Tilt) -> &'static str {
    match tilt {
        Tilt::None => "-",
        Tilt::LeftStickLeft => "Stick ←",
        Tilt::LeftStickRight => "Stick →",
        Tilt::LeftStickDown => "Stick ↓",
        Tilt::LeftStickUp => "Stick ↑",
        Tilt::RightStickLeft => "R stick ←",
        Tilt::RightStickRight => "R stick →",
        Tilt::RightStickDown => "R stick ↓",
        Tilt::RightStickUp => "R stick ↑",
        Tilt::LeftZBack => "Left Z -",
        Tilt::LeftZ => "Left Z",
        Tilt::RightZBack => "Right Z -",
        Tilt::RightZ => "Right Z",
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

/// Whether the mouse is flying the ship, so that its buttons are named in place of keys.
#[derive(Resource, Default)]
pub struct NamesClicks(pub(super) bool);

/// Names controls for whichever device the player last used.
#[derive(SystemParam)]
pub struct Prompts<'w> {
    pub names: Res<'w, KeyNames>,
    pub device: Res<'w, Device>,
    clicks: Res<'w, NamesClicks>,
}

impl Prompts<'_> {
    /// Whether buttons are named, rather than keys.
    pub fn on_gamepad(&self) -> bool {
        *self.device == Device::Gamepad
    }

    /// Whichever of these two the device has.
    pub fn either(&self, key: KeyCode, button: GamepadButton) -> Control {
        if self.on_gamepad() {
            Control::Button(button)
        } else {
            Control::Key(key)
        }
    }

    /// The device's controls that are bound to an action.
    pub fn controls(&self, action: Action, bindings: &Bindings) -> Vec<Control> {
        let binding = bindings.of(action);
        if self.on_gamepad() {
            let button = Control::Button(binding.button);
            return [button].into_iter().chain(binding.tilt()).collect();
        }
        let escape = (action == Action::Pause).then_some(KeyCode::Escape);
        let keys = binding.keys.iter().copied().chain(escape);
        keys.map(Control::Key).collect()
    }

    /// A control that works one of the ship's actions. Pausing and the gizmos take a press first.
    pub fn action(&self, action: Action, bindings: &Bindings) -> String {
        match action {
            Action::Fire if self.clicks.0 => return "Left button".to_owned(),
            Action::Thrust if self.clicks.0 => return "Right button".to_owned(),
            _ if *self.device != Device::Touch => {}
            Action::Fire => return "Fire".to_owned(),
            Action::Thrust => return "the stick".to_owned(),
            _ => return format!("{action:?}"),
        }
        let is_free = |control: &Control| {
            let press = Press::of(*control, false, None);
            [Action::Pause, Action::Gizmos]
                .into_iter()
                .all(|first| first == action || !press.is(first, bindings))
        };
        let found = self.controls(action, bindings).into_iter().find(is_free);
        found.map_or("(none)".to_owned(), |control| self.names.control(control))
    }

    /// Whether the device is a touch screen, or a gamepad whose left stick turns the ship.
    pub fn turns_by_stick(&self, bindings: &Bindings) -> bool {
        let axes = [Action::Left, Action::Right].map(|action| bindings.of(action).axis);
        *self.device == Device::Touch
            || self.on_gamepad() && axes == [Tilt::LeftStickLeft, Tilt::LeftStickRight]
    }

    /// The control that has this meaning in a menu.
    pub fn nav(&self, nav: Nav) -> String {
        let name = |key, button| self.names.control(self.either(key, button));
        match nav {
            Nav::Confirm => name(KeyCode::Enter, GamepadButton::South),
            Nav::Back => name(KeyCode::Escape, GamepadButton::East),
            Nav::Up => "↑".to_owned(),
            Nav::Down => "↓".to_owned(),
            Nav::Left => "←".to_owned(),
            Nav::Right => "→".to_owned(),
        }
    }
}
