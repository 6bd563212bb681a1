//! The keys of two players who share a keyboard.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::bindings::{Action, DEFLECT_KEYS};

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
#[serde(from = "WrittenKeys")]
pub struct SharedKeys {
    left_half: HalfKeys,
    right_half: HalfKeys,
}

/// The keys as a file gives them.
#[derive(Default, Deserialize)]
#[serde(default)]
struct WrittenKeys {
    left_half: Option<HalfKeys<Option<KeyCode>>>,
    right_half: Option<HalfKeys<Option<KeyCode>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct HalfKeys<Deflect = KeyCode> {
    left: KeyCode,
    right: KeyCode,
    thrust: KeyCode,
    fire: KeyCode,
    hyperspace: KeyCode,
    decoy: KeyCode,
    torpedo: KeyCode,
    deflect: Deflect,
}

impl Default for SharedKeys {
    fn default() -> Self {
        WrittenKeys::default().into()
    }
}

/// Deflect is newer than some files, so it gets a key that nothing else has.
impl From<WrittenKeys> for SharedKeys {
    fn from(written: WrittenKeys) -> Self {
        use KeyCode::*;
        let usual = [
            [KeyA, KeyD, KeyW, Space, KeyS, KeyQ, KeyE],
            [
                ArrowLeft, ArrowRight, ArrowUp, Slash, ArrowDown, Comma, Period,
            ],
        ];
        let halves = [written.left_half, written.right_half];
        let older =
            [0, 1].map(|half| halves[half].map_or(usual[half], |keys| keys.all_but_deflect()));
        let mut taken = older.as_flattened().to_vec();
        let [left_half, right_half] = [(0, KeyF), (1, KeyM)].map(|(half, wanted)| {
            let given = halves[half].and_then(|keys| keys.deflect);
            let mut choices = given.into_iter().chain([wanted]).chain(DEFLECT_KEYS);
            let deflect = choices.find(|key| !taken.contains(key)).unwrap_or(wanted);
            taken.push(deflect);
            std::array::from_fn::<_, 8, _>(|index| *older[half].get(index).unwrap_or(&deflect))
                .into()
        });
        Self {
            left_half,
            right_half,
        }
    }
}

impl<Deflect> HalfKeys<Deflect> {
    fn all_but_deflect(&self) -> [KeyCode; 7] {
        [
            self.left,
            self.right,
            self.thrust,
            self.fire,
            self.hyperspace,
            self.decoy,
            self.torpedo,
        ]
    }
}

impl From<[KeyCode; 8]> for HalfKeys {
    fn from(
        [
            left,
            right,
            thrust,
            fire,
            hyperspace,
            decoy,
            torpedo,
            deflect,
        ]: [KeyCode; 8],
    ) -> Self {
        Self {
            left,
            right,
            thrust,
            fire,
            hyperspace,
            decoy,
            torpedo,
            deflect,
        }
    }
}

impl SharedKeys {
    /// A half's keys, in the order of [`Action::OF_SHIP`].
    pub fn of(&self, half: Half) -> [KeyCode; 8] {
        let keys = [self.left_half, self.right_half][half as usize];
        std::array::from_fn(|index| *keys.all_but_deflect().get(index).unwrap_or(&keys.deflect))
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
