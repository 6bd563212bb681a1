//! How far sensors reach, and how easily each body is seen.

use deflection_rules::{frame::Hiding, run::Stealth};
use deflection_world::prelude::*;

/// A ship is cold once it has not thrust or fired for this many seconds.
const COOLING: f32 = 1.0;

/// How far sensors reach in this part of space.
#[derive(Resource, Debug, Clone, Copy, Save)]
pub struct SensorRange {
    pub(super) warm: f32,
    cold: f32,
}

impl SensorRange {
    /// With a `range` of 0, everything is seen.
    pub fn new(range: f32, cold_range: f32) -> Self {
        Self {
            warm: range,
            cold: cold_range.min(range),
        }
    }

    /// Whether everything is seen.
    pub fn sees_all(&self) -> bool {
        self.warm == 0.0
    }
}

/// Marks a body that the other side cannot see. Whatever is a player's has it until the first look.
#[derive(Component, Debug, Default, Clone, Copy, Save)]
pub struct Unseen;

/// Marks an enemy that sees nothing for itself, and goes by what the others see.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Blind;

/// Marks an enemy that is too large to hide.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Conspicuous;

/// An enemy is seen from anywhere before this tick, because a warning that could not be seen would
/// be no warning.
#[derive(Component, Debug, Default, Clone, Copy, Save)]
pub struct Revealed(pub u64);

/// How well a player's ship sees, and how easily it is seen.
#[derive(Component, Debug, Clone, Save)]
pub struct Signature {
    pub(super) stealth: Stealth,
    /// Before this tick, enemies know where it is from anywhere.
    pub revealed_until: u64,
    /// The tick from which it is cold.
    pub cold_from: u64,
    /// What enemies know of where it is.
    pub hiding: Hiding,
    /// For how many ticks it has thrust quietly since it was last seen.
    pub(super) nudged: u32,
    /// Whether it has fired an ambush since it was last seen.
    pub(super) has_ambushed: bool,
    /// Whether its next shot is an ambush, hidden or not.
    pub is_primed: bool,
}

impl Signature {
    /// The signature of a ship that starts cold.
    pub fn new(stealth: Stealth) -> Self {
        Self {
            stealth,
            revealed_until: 0,
            cold_from: 0,
            hiding: Hiding::Seen,
            nudged: 0,
            has_ambushed: false,
            is_primed: false,
        }
    }

    pub(super) fn has_ambush(&self) -> bool {
        self.hiding == Hiding::Lost && !self.has_ambushed
    }

    /// Whether a shot that is fired now is an ambush: the first since the ship was lost, or primed.
    pub fn take_ambush(&mut self) -> bool {
        let has_ambush = self.has_ambush();
        self.has_ambushed |= has_ambush;
        has_ambush || std::mem::take(&mut self.is_primed)
    }

    /// Whether it is hidden, and may still thrust for a moment without that warming it.
    pub(super) fn has_nudge(&self, rules: &Rules) -> bool {
        self.hiding != Hiding::Seen && self.nudged < ticks(rules.sensors.nudge)
    }

    /// Notes that the ship has just thrust or fired.
    pub fn warm(&mut self, now: u64) {
        self.cold_from = now + 1 + u64::from(ticks(COOLING));
    }

    pub(super) fn is_cold(&self, now: u64) -> bool {
        !self.stealth.is_never_cold && now >= self.cold_from
    }

    /// The distance within which an enemy with a clear line sees the ship.
    pub fn seen_within(&self, range: &SensorRange, now: u64) -> f32 {
        self.stealth.size
            * if self.is_cold(now) {
                range.cold
            } else {
                range.warm
            }
    }
}
