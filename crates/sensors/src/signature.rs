//! How far sensors reach, and how easily each body is seen.

use deflection_rules::run::Stealth;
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

    pub(super) fn sees_all(&self) -> bool {
        self.warm == 0.0
    }
}

/// Marks a body that the other side cannot see. Whatever is a player's has it until the first look.
#[derive(Component, Debug, Default, Clone, Copy, Save)]
pub struct Unseen;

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
}

impl Signature {
    /// That of a cold ship.
    pub fn new(stealth: Stealth) -> Self {
        Self {
            stealth,
            revealed_until: 0,
            cold_from: 0,
        }
    }

    /// Notes that the ship has just thrust or fired.
    pub fn warm(&mut self, now: u64) {
        self.cold_from = now + 1 + u64::from(ticks(COOLING));
    }

    pub(super) fn is_cold(&self, now: u64) -> bool {
        !self.stealth.is_never_cold && now >= self.cold_from
    }

    /// The distance within which an enemy with a clear line sees the ship.
    pub(super) fn seen_within(&self, range: &SensorRange, now: u64) -> f32 {
        self.stealth.size
            * if self.is_cold(now) {
                range.cold
            } else {
                range.warm
            }
    }
}
