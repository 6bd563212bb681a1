//! Which key and which button does what.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// A key or a gamepad's button.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Key(KeyCode),
    Button(GamepadButton),
}

/// Something that can be rebound.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Left,
    Right,
    Thrust,
    Fire,
    Hyperspace,
    Decoy,
    Torpedo,
    Pause,
    Gizmos,
}

impl Action {
    /// In the order that they are listed.
    pub const ALL: [Self; 9] = {
        use Action::*;
        [
            Left, Right, Thrust, Fire, Hyperspace, Decoy, Torpedo, Pause, Gizmos,
        ]
    };

    fn default_binding(self) -> Binding {
        use {GamepadButton as Pad, KeyCode::*};
        let (keys, button): (&[_], _) = match self {
            Self::Left => (&[ArrowLeft, KeyA], Pad::DPadLeft),
            Self::Right => (&[ArrowRight, KeyD], Pad::DPadRight),
            Self::Thrust => (&[ArrowUp, KeyW], Pad::RightTrigger2),
            Self::Fire => (&[Space], Pad::South),
            Self::Hyperspace => (&[ArrowDown, KeyS], Pad::North),
            Self::Decoy => (&[KeyQ], Pad::West),
            Self::Torpedo => (&[KeyE], Pad::East),
            Self::Pause => (&[Escape, KeyP], Pad::Start),
            Self::Gizmos => (&[KeyG], Pad::Select),
        };
        Binding {
            keys: keys.to_vec(),
            button,
        }
    }
}

/// Keys are named by their place on the keyboard, so they are the same on every layout.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Binding {
    pub keys: Vec<KeyCode>,
    pub button: GamepadButton,
}

/// A binding as a file gives it. What it leaves out takes the default.
#[derive(Default, Deserialize)]
struct PartialBinding {
    keys: Option<Vec<KeyCode>>,
    button: Option<GamepadButton>,
}

/// A binding for every action.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Action, PartialBinding>")]
pub struct Bindings(BTreeMap<Action, Binding>);

impl From<BTreeMap<Action, PartialBinding>> for Bindings {
    fn from(mut written: BTreeMap<Action, PartialBinding>) -> Self {
        let bindings = Action::ALL.map(|action| {
            let (PartialBinding { keys, button }, usual) = (
                written.remove(&action).unwrap_or_default(),
                action.default_binding(),
            );
            (
                action,
                Binding {
                    keys: keys.unwrap_or(usual.keys),
                    button: button.unwrap_or(usual.button),
                },
            )
        });
        Self(bindings.into())
    }
}

impl Default for Bindings {
    fn default() -> Self {
        BTreeMap::new().into()
    }
}

impl Bindings {
    /// What an action is bound to.
    pub fn of(&self, action: Action) -> &Binding {
        &self.0[&action]
    }

    /// Every action that this control is bound to. More than one is a conflict.
    pub fn actions(&self, control: Control) -> impl Iterator<Item = Action> {
        let is_bound = move |binding: &Binding| match control {
            Control::Key(key) => binding.keys.contains(&key),
            Control::Button(button) => binding.button == button,
        };
        self.0
            .iter()
            .filter(move |(_, binding)| is_bound(binding))
            .map(|(action, _)| *action)
    }

    /// Binds a button, or a key as the action's first or second.
    pub fn bind(&mut self, action: Action, slot: usize, control: Control) {
        let Some(binding) = self.0.get_mut(&action) else {
            return;
        };
        match (control, binding.keys.get_mut(slot)) {
            (Control::Key(key), Some(old)) => *old = key,
            (Control::Key(key), None) => binding.keys.push(key),
            (Control::Button(button), _) => binding.button = button,
        }
        binding.keys.dedup();
    }
}
