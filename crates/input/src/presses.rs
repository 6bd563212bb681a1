//! Presses of keys, buttons and axes, and what each means in a menu.

use bevy::prelude::*;
use deflection_store::{Action, Bindings, Control};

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

impl Nav {
    /// Whether it moves, and chooses nothing.
    pub fn is_direction(self) -> bool {
        !matches!(self, Self::Confirm | Self::Back)
    }
}

/// A press of a key or a button, or a push of a stick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Press {
    /// The control, if it has just gone down. A repeat and a stick's step through a menu have none.
    pub control: Option<Control>,
    /// What it means in a menu.
    pub nav: Option<Nav>,
    /// What the key types.
    pub letter: Option<char>,
    /// Whether it comes only from something being held.
    pub is_repeat: bool,
    /// The member of the [`Party`](crate::Party) who made it, if one did.
    pub player: Option<usize>,
}

impl Press {
    /// A press of this control. Of the meanings in a menu, only directions repeat.
    pub fn of(control: Control, is_repeat: bool, letter: Option<char>) -> Self {
        use Control::*;
        use GamepadButton as Pad;
        use KeyCode::*;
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
            is_repeat,
            player: None,
        }
    }

    /// A step through a menu, and nothing else.
    pub(super) fn step(nav: Nav, is_repeat: bool) -> Self {
        Self {
            control: None,
            nav: Some(nav),
            letter: None,
            is_repeat,
            player: None,
        }
    }

    /// Whether a menu needs this press, so that it cannot work this action there. Pausing can have
    /// Start and the ways back, since a menu has no other use for them.
    pub fn is_kept_by_menus_from(&self, action: Action) -> bool {
        let is_start = self.control == Some(Control::Button(GamepadButton::Start));
        let is_spare = is_start || self.nav == Some(Nav::Back);
        self.nav.is_some() && !(action == Action::Pause && is_spare)
    }

    /// The key, if one has just gone down.
    pub fn key(&self) -> Option<KeyCode> {
        match self.control? {
            Control::Key(key) => Some(key),
            Control::Button(_) | Control::Axis(_) => None,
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
        self.key().filter(|key| bindings.is_free(*key))
    }
}
