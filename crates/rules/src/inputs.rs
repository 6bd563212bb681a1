//! All that enters a game. It is quantised, so that a replay can hold it exactly.

use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::{Named, files::names::read_by_name};

/// The most players in one game.
pub const MAX_PLAYERS: usize = 4;

/// One tick's inputs.
#[derive(Debug, Default, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Inputs {
    /// Each player's controls. A player left out touches nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Controls>,
    /// Cheats, the keys of the range, the campaign's choices, and players who leave.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Command>,
}

/// What one player does in one tick.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Controls {
    /// From −127, full right, to 127, full left.
    pub turn: i8,
    /// An analogue throttle, from 0 to 255.
    pub throttle: u8,
    /// [`Button`]s, one bit each.
    pub buttons: u8,
}

/// A bit of [`Controls::buttons`]. `Thrust` is set while it is held, and so is `Fire` in the campaign.
/// The rest are set for the one tick of a press.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Button {
    /// One shot.
    Fire = 1,
    /// One jump.
    Hyperspace = 2,
    /// Drops a decoy.
    Decoy = 4,
    /// Launches a torpedo.
    Torpedo = 8,
    /// A thrust key is down. The rules' `ship.throttle` says how much thrust that gives.
    Thrust = 16,
    /// Opens the ring that sends shots back.
    Deflect = 32,
}

impl Button {
    /// Every bit that is a button.
    pub const MASK: u8 = Self::Fire as u8
        | Self::Hyperspace as u8
        | Self::Decoy as u8
        | Self::Torpedo as u8
        | Self::Thrust as u8
        | Self::Deflect as u8;
}

/// Something asked of the game rather than of the ship.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Range: the saucer uses this aimer.
    Aimer(Named<Aimer>),
    /// Range: makes the missile this many steps faster.
    MissileSpeed(i8),
    /// Range: this many more passes.
    Passes(i8),
    /// Range: clears the asteroids, or brings them back.
    ToggleAsteroids,
    /// Range: torpedoes fly this law.
    Law(Named<Law>),
    /// Range: this many steps more on their turn limit.
    TurnLimit(i8),
    /// Range: launches a torpedo.
    Launch,
    /// Campaign: takes an option of the offer that waits for a player.
    Choose {
        /// From 0.
        player: u8,
        /// From 0.
        option: u8,
    },
    /// Any mode: a player goes, and the rest play on.
    Leave {
        /// From 0.
        player: u8,
    },
    /// Any mode: turns a cheat on or off, or carries it out.
    Cheat(Cheat),
    /// Any mode: a player who has left is back, and has a ship by the next wave, sector or round.
    Rejoin {
        /// From 0.
        player: u8,
    },
}

/// A way to cheat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cheat {
    /// Turns endless ships on or off.
    EndlessShips,
    /// Turns on or off the removal of asteroids as they come.
    NoAsteroids,
    /// The next saucer comes now.
    #[serde(rename = "call_saucer")]
    CallVisitor,
    /// The next wave comes now.
    SkipWave,
}

/// What a script or a program can hold down.
#[expect(missing_docs)]
#[derive(Save, Serialize, Deserialize, strum::Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Left,
    Right,
    Thrust,
    Fire,
    Hyperspace,
    Decoy,
    Torpedo,
    Deflect,
}

read_by_name!(Key, "input");

/// A set of held [`Key`]s, as a script or a program gives them.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Keys(u8);

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        Self(keys.into_iter().fold(0, |bits, key| bits | 1 << key as u8))
    }
}

impl Keys {
    fn has(self, key: Key) -> bool {
        self.0 >> key as u8 & 1 == 1
    }

    /// The controls of a tick in which these are held, after one in which `before` were. Thrust is
    /// full at once, and a button acts once for each unbroken hold.
    pub fn controls(self, before: Self) -> Controls {
        let pressed = |key| self.has(key) && !before.has(key);
        let turn = f32::from(self.has(Key::Left)) - f32::from(self.has(Key::Right));
        Controls::new(turn, self.has(Key::Thrust).into())
            .with(Button::Fire, pressed(Key::Fire))
            .with(Button::Hyperspace, pressed(Key::Hyperspace))
            .with(Button::Decoy, pressed(Key::Decoy))
            .with(Button::Torpedo, pressed(Key::Torpedo))
            .with(Button::Deflect, pressed(Key::Deflect))
    }
}

impl Inputs {
    /// Each player's controls, and no commands.
    pub fn of(players: impl IntoIterator<Item = Controls>) -> Self {
        let mut inputs = Self::default();
        for (number, controls) in players.into_iter().enumerate() {
            inputs.add(number, controls);
        }
        inputs
    }

    /// The first player's controls, and no commands.
    pub fn solo(controls: Controls) -> Self {
        Self::of([controls])
    }

    /// One player's controls.
    pub fn player(&self, number: usize) -> Controls {
        self.players.get(number).copied().unwrap_or_default()
    }

    /// Lays controls under those that a player already has.
    pub fn add(&mut self, number: usize, controls: Controls) {
        if controls != Controls::default() {
            let players = self.players.len().max(number + 1);
            self.players.resize(players, Controls::default());
            self.players[number] = self.players[number].or(controls);
        }
    }
}

impl Controls {
    /// Quantises a turn from −1 to 1 and a throttle from 0 to 1.
    pub fn new(turn: f32, throttle: f32) -> Self {
        Self {
            turn: (turn.clamp(-1.0, 1.0) * 127.0).round() as i8,
            throttle: (throttle * 255.0).round() as u8,
            buttons: 0,
        }
    }

    /// These controls, with a button pressed if `pressed`.
    #[must_use]
    pub fn with(mut self, button: Button, pressed: bool) -> Self {
        self.buttons |= button as u8 * u8::from(pressed);
        self
    }

    /// These controls, with `other`'s wherever these are at rest.
    pub fn or(self, other: Self) -> Self {
        Self {
            turn: if self.turn != 0 {
                self.turn
            } else {
                other.turn
            },
            throttle: self.throttle.max(other.throttle),
            buttons: self.buttons | other.buttons,
        }
    }
}

impl Button {
    /// Whether its bit is set.
    pub fn is_in(self, buttons: impl Into<u32>) -> bool {
        buttons.into() & self as u32 != 0
    }
}
