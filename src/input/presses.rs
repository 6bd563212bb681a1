//! Every press, in order, and none lost however slow the frame.

use std::collections::VecDeque;

use bevy::{
    input::{
        gamepad::GamepadButtonStateChangedEvent,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
};

use super::{Action, Bindings};
use crate::{
    screens::{Screen, Screens},
    store::Settings,
    window::Step,
};

/// How far a stick must be pushed to move through a menu.
const PUSHED: f32 = 0.6;
/// The seconds before a held direction repeats, and between repeats.
const REPEAT: [f32; 2] = [0.4, 0.1];

pub fn plugin(app: &mut App) {
    app.init_resource::<Presses>().add_systems(
        Update,
        (read_buttons, read_sticks, deal)
            .chain()
            .in_set(Step::Input),
    );
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Key(KeyCode),
    Button(GamepadButton),
    Stick(Nav),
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Press {
    pub control: Control,
    /// What the key types.
    pub letter: Option<char>,
    /// Whether it only comes of being held down.
    pub is_repeat: bool,
}

impl Press {
    pub fn nav(&self) -> Option<Nav> {
        use {Control::*, GamepadButton as Pad, KeyCode::*};
        Some(match self.control {
            Stick(nav) => nav,
            Key(ArrowUp | KeyW) | Button(Pad::DPadUp) => Nav::Up,
            Key(ArrowDown | KeyS) | Button(Pad::DPadDown) => Nav::Down,
            Key(ArrowLeft | KeyA) | Button(Pad::DPadLeft) => Nav::Left,
            Key(ArrowRight | KeyD) | Button(Pad::DPadRight) => Nav::Right,
            _ if self.is_repeat => return None,
            Key(Enter | NumpadEnter | Space) | Button(Pad::South | Pad::Start) => Nav::Confirm,
            Key(Escape | Backspace) | Button(Pad::East) => Nav::Back,
            _ => return None,
        })
    }

    pub fn is(&self, action: Action, bindings: &Bindings) -> bool {
        // Escape always pauses, so that no binding can shut the player out of the menus.
        let is_escape = action == Action::Pause && self.control == Control::Key(KeyCode::Escape);
        !self.is_repeat
            && (is_escape || bindings.actions(self.control).any(|bound| bound == action))
    }

    /// The key, if this is a fresh press of one that no action has taken.
    pub fn spare_key(&self, bindings: &Bindings) -> Option<KeyCode> {
        let is_spare = !self.is_repeat && bindings.actions(self.control).next().is_none();
        match self.control {
            Control::Key(key) if is_spare => Some(key),
            _ => None,
        }
    }
}

#[derive(Resource, Default)]
pub struct Presses {
    queue: VecDeque<Press>,
    /// This frame's. A menu gets one at a time, since each may lead to another screen.
    pub now: Vec<Press>,
    /// Whether the last press was on a gamepad.
    pub on_gamepad: bool,
}

fn read_buttons(
    mut presses: ResMut<Presses>,
    mut keys: MessageReader<KeyboardInput>,
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
) {
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        // Repeats must not pile up behind a slow frame.
        if !key.repeat || presses.queue.is_empty() {
            let letter = if let Key::Character(text) = &key.logical_key {
                text.chars().next()
            } else {
                None
            };
            presses.queue.push_back(Press {
                control: Control::Key(key.key_code),
                letter,
                is_repeat: key.repeat,
            });
        }
    }
    for button in buttons.read().filter(|button| button.state.is_pressed()) {
        presses.queue.push_back(Press {
            control: Control::Button(button.button),
            letter: None,
            is_repeat: false,
        });
    }
}

/// Makes presses of a stick, and repeats of a stick or a d-pad that is held.
fn read_sticks(
    mut presses: ResMut<Presses>,
    time: Res<Time>,
    gamepads: Query<&Gamepad>,
    mut held: Local<Option<(Nav, f32)>>,
) {
    let dpad: Vec2 = gamepads.iter().map(Gamepad::dpad).sum();
    let push = dpad + gamepads.iter().map(Gamepad::left_stick).sum::<Vec2>();
    let nav = match push {
        _ if push.length() < PUSHED => return *held = None,
        Vec2 { x, y } if x.abs() > y.abs() => {
            if x > 0.0 {
                Nav::Right
            } else {
                Nav::Left
            }
        }
        Vec2 { y, .. } => {
            if y > 0.0 {
                Nav::Up
            } else {
                Nav::Down
            }
        }
    };
    let is_repeat = held.is_some_and(|(was, _)| was == nav);
    if !is_repeat || held.is_some_and(|(_, due)| due <= time.elapsed_secs()) {
        *held = Some((nav, time.elapsed_secs() + REPEAT[usize::from(is_repeat)]));
        // The d-pad's first press has come as a button's.
        if is_repeat || dpad == Vec2::ZERO {
            presses.queue.push_back(Press {
                control: Control::Stick(nav),
                letter: None,
                is_repeat,
            });
        }
    }
}

fn deal(presses: ResMut<Presses>, screens: Res<Screens>, settings: Res<Settings>) {
    let Presses {
        queue,
        now,
        on_gamepad,
    } = presses.into_inner();
    now.clear();
    while let Some(press) = queue.pop_front() {
        now.push(press);
        *on_gamepad = !matches!(press.control, Control::Key(_));
        if screens.front() != Screen::Playing || press.is(Action::Pause, &settings.bindings) {
            break;
        }
    }
}
