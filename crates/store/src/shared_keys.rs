//! The keys of two players who share a keyboard.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::bindings::Action;

/// One player's side of a keyboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Left,
    Right,
}

impl Half {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

/// A key for each of a ship's actions, on each half.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SharedKeys {
    left_half: HalfKeys,
    right_half: HalfKeys,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct HalfKeys {
    left: KeyCode,
    right: KeyCode,
    thrust: KeyCode,
    fire: KeyCode,
    hyperspace: KeyCode,
    decoy: KeyCode,
    torpedo: KeyCode,
}

impl Default for SharedKeys {
    fn default() -> Self {
        use KeyCode::*;
        Self {
            left_half: [KeyA, KeyD, KeyW, Space, KeyS, KeyQ, KeyE].into(),
            right_half: [
                ArrowLeft, ArrowRight, ArrowUp, Slash, ArrowDown, Comma, Period,
            ]
            .into(),
        }
    }
}

impl From<[KeyCode; 7]> for HalfKeys {
    fn from([left, right, thrust, fire, hyperspace, decoy, torpedo]: [KeyCode; 7]) -> Self {
        Self {
            left,
            right,
            thrust,
            fire,
            hyperspace,
            decoy,
            torpedo,
        }
    }
}

impl SharedKeys {
    /// A half's keys, in the order of [`Action::OF_SHIP`].
    pub fn of(&self, half: Half) -> [KeyCode; 7] {
        let keys = [self.left_half, self.right_half][half as usize];
        [
            keys.left,
            keys.right,
            keys.thrust,
            keys.fire,
            keys.hyperspace,
            keys.decoy,
            keys.torpedo,
        ]
    }

    /// Whose a key is, and what it does. A key that is given twice is the first's.
    pub fn find(&self, key: KeyCode) -> Option<(Half, Action)> {
        Half::BOTH.into_iter().find_map(|half| {
            let index = self.of(half).iter().position(|bound| *bound == key)?;
            Some((half, Action::OF_SHIP[index]))
        })
    }

    /// Binds a key. Whatever had it gets the key that this frees, so that none is given twice.
    pub fn bind(&mut self, half: Half, action: Action, key: KeyCode) {
        let mut keys = Half::BOTH.map(|half| self.of(half));
        let Some(&freed) = keys[half as usize].get(action as usize) else {
            return;
        };
        (keys.iter_mut().flatten().filter(|bound| **bound == key)).for_each(|bound| *bound = freed);
        keys[half as usize][action as usize] = key;
        [self.left_half, self.right_half] = keys.map(HalfKeys::from);
    }
}
