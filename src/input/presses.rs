//! Presses of keys, buttons and sticks, and what each means in a menu.

use bevy::{
    input::{
        gamepad::GamepadButtonStateChangedEvent,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
};

use super::{Device, InputEvent, InputQueue, KeyNames};
use crate::{
    schedule::Phase,
    store::{Action, Bindings, Control},
};

/// How far a stick must be pushed to move through a menu.
const PUSHED: f32 = 0.6;
/// The seconds before a held direction repeats, and between repeats.
const REPEAT: [f32; 2] = [0.4, 0.1];

pub(super) fn plugin(app: &mut App) {
    let systems = (read_keys, read_buttons, read_sticks).chain();
    app.add_systems(Update, systems.in_set(Phase::Input));
}

/// What a press means in a menu. These are not rebound, so that the menus always work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

/// A press of a key or a button, or a push of a stick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Press {
    /// The key or button, if it has just gone down. A repeat and a stick have none.
    pub control: Option<Control>,
    /// What it means in a menu.
    pub nav: Option<Nav>,
    /// What the key types.
    pub letter: Option<char>,
}

impl Press {
    /// Of the meanings in a menu, only directions repeat.
    fn of(control: Control, is_repeat: bool, letter: Option<char>) -> Self {
        use {Control::*, GamepadButton as Pad, KeyCode::*};
        let nav = match control {
            Key(ArrowUp | KeyW) | Button(Pad::DPadUp) => Some(Nav::Up),
            Key(ArrowDown | KeyS) | Button(Pad::DPadDown) => Some(Nav::Down),
            Key(ArrowLeft | KeyA) | Button(Pad::DPadLeft) => Some(Nav::Left),
            Key(ArrowRight | KeyD) | Button(Pad::DPadRight) => Some(Nav::Right),
            _ if is_repeat => None,
            Key(Enter | NumpadEnter | Space) | Button(Pad::South | Pad::Start) => {
                Some(Nav::Confirm)
            }
            Key(Escape | Backspace) | Button(Pad::East) => Some(Nav::Back),
            _ => None,
        };
        Self {
            control: (!is_repeat).then_some(control),
            nav,
            letter,
        }
    }

    /// The key, if one has just gone down.
    pub fn key(&self) -> Option<KeyCode> {
        match self.control? {
            Control::Key(key) => Some(key),
            Control::Button(_) => None,
        }
    }

    /// Whether it is bound to this action.
    pub fn is(&self, action: Action, bindings: &Bindings) -> bool {
        // Escape always pauses, so that no binding can shut the player out of the menus.
        let is_escape = action == Action::Pause && self.key() == Some(KeyCode::Escape);
        let is_bound = |control| bindings.actions(control).any(|bound| bound == action);
        is_escape || self.control.is_some_and(is_bound)
    }

    /// The key, if no action is bound to it.
    pub fn unbound_key(&self, bindings: &Bindings) -> Option<KeyCode> {
        self.key()
            .filter(|key| bindings.actions(Control::Key(*key)).next().is_none())
    }
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut queue: ResMut<InputQueue>,
    mut device: ResMut<Device>,
    mut names: ResMut<KeyNames>,
) {
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        // Repeats must not pile up behind a slow frame.
        if key.repeat && !queue.is_empty() {
            continue;
        }
        let letter = match &key.logical_key {
            Key::Character(text) => text.chars().next(),
            _ => None,
        };
        if let Some(letter) = letter {
            names.learn(key.key_code, letter);
        }
        let press = Press::of(Control::Key(key.key_code), key.repeat, letter);
        queue.push_back(InputEvent::Press(press));
        device.set_if_neq(Device::Keyboard);
    }
}

fn read_buttons(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut queue: ResMut<InputQueue>,
    mut device: ResMut<Device>,
) {
    for button in buttons.read().filter(|button| button.state.is_pressed()) {
        let press = Press::of(Control::Button(button.button), false, None);
        queue.push_back(InputEvent::Press(press));
        device.set_if_neq(Device::Gamepad);
    }
}

/// Makes presses of a stick, and repeats of a stick or a d-pad that is held.
fn read_sticks(
    gamepads: Query<&Gamepad>,
    time: Res<Time>,
    mut queue: ResMut<InputQueue>,
    mut device: ResMut<Device>,
    mut held: Local<Option<(Nav, f32)>>,
) {
    let dpad: Vec2 = gamepads.iter().map(Gamepad::dpad).sum();
    let push = dpad + gamepads.iter().map(Gamepad::left_stick).sum::<Vec2>();
    let nav = match push {
        _ if push.length() < PUSHED => return *held = None,
        Vec2 { x, y } if x > y.abs() => Nav::Right,
        Vec2 { x, y } if -x > y.abs() => Nav::Left,
        Vec2 { y, .. } if y > 0.0 => Nav::Up,
        _ => Nav::Down,
    };
    let is_repeat = held.is_some_and(|(was, _)| was == nav);
    if !is_repeat || held.is_some_and(|(_, due)| due <= time.elapsed_secs()) {
        *held = Some((nav, time.elapsed_secs() + REPEAT[usize::from(is_repeat)]));
        // The d-pad's first press has come as a button's.
        if is_repeat || dpad == Vec2::ZERO {
            queue.push_back(InputEvent::Press(Press {
                control: None,
                nav: Some(nav),
                letter: None,
            }));
            device.set_if_neq(Device::Gamepad);
        }
    }
}
