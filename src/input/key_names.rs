//! Calls each key by what is printed on it.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Action, Control, Nav, Presses};
use crate::{draw, store::Settings, window::Step};

pub fn plugin(app: &mut App) {
    app.init_resource::<KeyNames>()
        .add_systems(Update, learn.in_set(Step::Screen));
}

/// The letters that keys are known to type. Any other goes by its name on a US keyboard.
#[derive(Resource, Default)]
pub struct KeyNames(BTreeMap<KeyCode, char>);

impl KeyNames {
    /// Asks an X server for the layout. Elsewhere a key is learnt when it is first pressed.
    pub fn of_this_keyboard() -> Self {
        let mut names = Self::default();
        #[cfg(target_os = "linux")]
        for (key, letter) in x11_letters().into_iter().flatten() {
            names.note(key, letter);
        }
        names
    }

    fn note(&mut self, key: KeyCode, letter: char) {
        // A digit key keeps its digit, whatever it types without Shift.
        let is_digit_key = format!("{key:?}").starts_with("Digit");
        if !is_digit_key && draw::can_write(letter) && !letter.is_whitespace() {
            self.0.insert(key, letter.to_ascii_uppercase());
        }
    }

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

#[cfg(target_os = "linux")]
fn x11_letters() -> Option<Vec<(KeyCode, char)>> {
    use {KeyCode::*, x11rb::protocol::xproto::ConnectionExt};
    // Each row of letters, with the X key code of its first key.
    let rows: [(u8, &[KeyCode]); 3] = [
        (
            24,
            &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP],
        ),
        (
            38,
            &[
                KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon,
            ],
        ),
        (
            52,
            &[
                KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash,
            ],
        ),
    ];
    let (server, _) = x11rb::connect(None).ok()?;
    let mut letters = Vec::new();
    for (first, keys) in rows {
        let mapping = server
            .get_keyboard_mapping(first, keys.len() as u8)
            .ok()?
            .reply()
            .ok()?;
        // A key's first symbol is its plain one, and a Latin symbol's number is its character's.
        let plain = mapping
            .keysyms
            .iter()
            .step_by(usize::from(mapping.keysyms_per_keycode).max(1));
        letters.extend(
            keys.iter()
                .zip(plain)
                .filter_map(|(key, symbol)| Some((*key, u8::try_from(*symbol).ok()?.into()))),
        );
    }
    Some(letters)
}

fn learn(mut names: ResMut<KeyNames>, presses: Res<Presses>) {
    for press in &presses.now {
        if let (Control::Key(key), Some(letter)) = (press.control, press.letter) {
            names.note(key, letter);
        }
    }
}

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

/// Names controls for whichever device the player last touched.
#[derive(SystemParam)]
pub struct Prompts<'w> {
    pub names: Res<'w, KeyNames>,
    presses: Res<'w, Presses>,
}

impl Prompts<'_> {
    pub fn on_gamepad(&self) -> bool {
        self.presses.on_gamepad
    }

    pub fn action(&self, action: Action, settings: &Settings) -> String {
        let binding = settings.bindings.of(action);
        match binding.keys.first() {
            Some(key) if !self.on_gamepad() => self.names.name(*key),
            _ => button_name(binding.button),
        }
    }

    pub fn nav(&self, nav: Nav) -> &'static str {
        match (nav, self.on_gamepad()) {
            (Nav::Confirm, false) => "Enter",
            (Nav::Confirm, true) => "South",
            (Nav::Back, false) => "Esc",
            (Nav::Back, true) => "East",
            (Nav::Up | Nav::Down, _) => "↑ ↓",
            (Nav::Left | Nav::Right, _) => "← →",
        }
    }

    /// The control that starts again in one press.
    pub fn retry(&self) -> String {
        if self.on_gamepad() {
            button_name(GamepadButton::North)
        } else {
            self.names.name(KeyCode::KeyR)
        }
    }
}
