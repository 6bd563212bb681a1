//! Which key and which button does what.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// A key, or a gamepad's button or axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Key(KeyCode),
    Button(GamepadButton),
    Axis(Tilt),
}

/// One way of one of a gamepad's axes. Some pads report their triggers as `LeftZ` and `RightZ`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tilt {
    None,
    LeftStickLeft,
    LeftStickRight,
    LeftStickDown,
    LeftStickUp,
    RightStickLeft,
    RightStickRight,
    RightStickDown,
    RightStickUp,
    LeftZBack,
    LeftZ,
    RightZBack,
    RightZ,
}

impl Tilt {
    /// Each axis, with its negative way and its positive one.
    const AXES: [(GamepadAxis, [Self; 2]); 6] = {
        use GamepadAxis as Axis;
        use Tilt::*;
        [
            (Axis::LeftStickX, [LeftStickLeft, LeftStickRight]),
            (Axis::LeftStickY, [LeftStickDown, LeftStickUp]),
            (Axis::RightStickX, [RightStickLeft, RightStickRight]),
            (Axis::RightStickY, [RightStickDown, RightStickUp]),
            (Axis::LeftZ, [LeftZBack, LeftZ]),
            (Axis::RightZ, [RightZBack, RightZ]),
        ]
    };

    /// Both ways of every axis, which is every variant but `None`.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::AXES.into_iter().flat_map(|(_, ways)| ways)
    }

    /// Its axis, and −1 or 1 for its way.
    pub fn axis(self) -> Option<(GamepadAxis, f32)> {
        let (axis, ways) = Self::AXES.iter().find(|(_, ways)| ways.contains(&self))?;
        Some((*axis, if self == ways[0] { -1.0 } else { 1.0 }))
    }
}

/// Deflect is newer than some files. If one gives its usual key or button to another action, it takes the
/// first of these that is free.
pub(crate) const DEFLECT_KEYS: [KeyCode; 20] = {
    use KeyCode::*;
    [
        KeyF, KeyV, KeyB, KeyH, KeyJ, KeyK, KeyL, KeyU, KeyI, KeyO, KeyY, KeyN, KeyM, KeyC, KeyX,
        KeyZ, KeyT, Semicolon, Quote, Tab,
    ]
};
const DEFLECT_BUTTONS: [GamepadButton; 10] = {
    use GamepadButton::*;
    [
        RightTrigger,
        LeftTrigger2,
        RightThumb,
        LeftThumb,
        DPadUp,
        DPadDown,
        LeftTrigger,
        West,
        North,
        East,
    ]
};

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
    Deflect,
    Pause,
    Gizmos,
}

impl Action {
    /// Every action, in the order in which the menus list them.
    pub const ALL: [Self; 10] = {
        use Action::*;
        [
            Left, Right, Thrust, Fire, Hyperspace, Decoy, Torpedo, Deflect, Pause, Gizmos,
        ]
    };

    /// The actions that fly a ship. They are the first of [`Self::ALL`].
    pub const OF_SHIP: [Self; 8] = {
        use Action::*;
        [
            Left, Right, Thrust, Fire, Hyperspace, Decoy, Torpedo, Deflect,
        ]
    };

    fn default_binding(self) -> Binding {
        use GamepadButton as Pad;
        use KeyCode::*;
        let (keys, button): (&[_], _) = match self {
            Self::Left => (&[ArrowLeft, KeyA], Pad::DPadLeft),
            Self::Right => (&[ArrowRight, KeyD], Pad::DPadRight),
            Self::Thrust => (&[ArrowUp, KeyW], Pad::RightTrigger2),
            Self::Fire => (&[Space], Pad::South),
            Self::Hyperspace => (&[ArrowDown, KeyS], Pad::North),
            Self::Decoy => (&[KeyQ], Pad::West),
            Self::Torpedo => (&[KeyE], Pad::East),
            Self::Deflect => (&DEFLECT_KEYS[..1], DEFLECT_BUTTONS[0]),
            Self::Pause => (&[Escape, KeyP], Pad::Start),
            Self::Gizmos => (&[KeyG], Pad::Select),
        };
        Binding {
            keys: keys.to_vec(),
            button,
            axis: match self {
                Self::Left => Tilt::LeftStickLeft,
                Self::Right => Tilt::LeftStickRight,
                Self::Thrust => Tilt::RightZ,
                _ => Tilt::None,
            },
        }
    }
}

/// Keys are named by their place on the keyboard, so they are the same on every layout.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Binding {
    pub keys: Vec<KeyCode>,
    pub button: GamepadButton,
    pub axis: Tilt,
}

impl Binding {
    /// Its axis as a control, if it has one.
    pub fn tilt(&self) -> Option<Control> {
        (self.axis != Tilt::None).then_some(Control::Axis(self.axis))
    }
}

/// A binding as a file gives it. What it leaves out takes the default.
#[derive(Default, Deserialize)]
struct PartialBinding {
    keys: Option<Vec<KeyCode>>,
    button: Option<GamepadButton>,
    axis: Option<Tilt>,
}

/// A binding for every action.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Action, PartialBinding>")]
pub struct Bindings(BTreeMap<Action, Binding>);

impl From<BTreeMap<Action, PartialBinding>> for Bindings {
    fn from(mut written: BTreeMap<Action, PartialBinding>) -> Self {
        let bindings = Action::ALL.map(|action| {
            let given = written.remove(&action).unwrap_or_default();
            let usual = action.default_binding();
            let binding = Binding {
                keys: given.keys.unwrap_or(usual.keys),
                button: given.button.unwrap_or(usual.button),
                axis: given.axis.unwrap_or(usual.axis),
            };
            (action, binding)
        });
        let mut all = Self(bindings.into());
        for choices in [
            &DEFLECT_KEYS.map(Control::Key)[..],
            &DEFLECT_BUTTONS.map(Control::Button),
        ] {
            let is_spare = |control: &&Control| {
                all.actions(**control)
                    .all(|action| action == Action::Deflect)
            };
            let has_usual = all
                .actions(choices[0])
                .any(|action| action == Action::Deflect);
            if let Some(&spare) = choices
                .iter()
                .find(is_spare)
                .filter(|spare| has_usual && **spare != choices[0])
            {
                all.bind(Action::Deflect, 0, spare);
            }
        }
        all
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
        Action::ALL.into_iter().filter(move |action| match control {
            Control::Key(key) => self.of(*action).keys.contains(&key),
            Control::Button(button) => self.of(*action).button == button,
            Control::Axis(_) => self.of(*action).tilt() == Some(control),
        })
    }

    /// Whether no action is bound to this key.
    pub fn is_free(&self, key: KeyCode) -> bool {
        self.actions(Control::Key(key)).next().is_none()
    }

    /// Whether the range may use this key: no action is bound to it but Deflect, which the range lacks.
    pub fn is_free_on_range(&self, key: KeyCode) -> bool {
        (self.actions(Control::Key(key))).all(|action| action == Action::Deflect)
    }

    /// Binds a button or an axis, or a key as the action's first or second.
    pub fn bind(&mut self, action: Action, slot: usize, control: Control) {
        let Some(binding) = self.0.get_mut(&action) else {
            return;
        };
        match (control, binding.keys.get_mut(slot)) {
            (Control::Key(key), Some(old)) => *old = key,
            (Control::Key(key), None) => binding.keys.push(key),
            (Control::Button(button), _) => binding.button = button,
            (Control::Axis(tilt), _) => binding.axis = tilt,
        }
        binding.keys.dedup();
    }
}
