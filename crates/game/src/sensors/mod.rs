//! What each side can see, and where it reckons the rest is. With `sensors.range` at 0 everyone sees
//! everything, except in a nebula. Outside the campaign none of this then runs.
//!
//! An enemy must never read a player's body that is [`Unseen`]. It finds the ships through [`Known`],
//! which gives a ghost in place of each one that is hidden.

mod describe;
mod known;
mod reckoning;
mod sight;

use bevy::prelude::*;
use deflection_physics::ticks;
use deflection_snapshot::{RegisterState, Save};

pub use self::known::{Known, KnownShip};
pub(crate) use self::{reckoning::Reckoning, sight::LastSeen};
use crate::{Mode, players::Player, rules::Rules, scenario::Scenario, world::Owner};

/// A ship is cold once it has not thrust or fired for this many seconds.
const COOLING: f32 = 1.0;

pub(crate) fn plugin(app: &mut App) {
    let sensors = app.world().resource::<Rules>().sensors.clone();
    // A nebula blinds whatever the rules say.
    if sensors.range == 0.0 && app.world().resource::<Scenario>().mode != Mode::Campaign {
        return;
    }
    app.insert_resource(SensorRange::new(sensors.range, sensors.cold_range))
        .register_resource_state::<SensorRange>()
        .register_component_state::<Signature>()
        .register_component_state::<Unseen>()
        .register_component_state::<Conspicuous>()
        .register_required_components::<Player, Signature>()
        .register_required_components::<Owner, Unseen>()
        .add_plugins((sight::plugin, reckoning::plugin, describe::plugin));
}

/// How far sensors reach in this part of space.
#[derive(Resource, Debug, Clone, Copy, Save)]
pub(crate) struct SensorRange {
    warm: f32,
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

    fn sees_all(&self) -> bool {
        self.warm == 0.0
    }
}

/// Marks a body that the other side cannot see. Whatever is a player's has it until the first look.
#[derive(Component, Debug, Default, Clone, Copy, Save)]
pub struct Unseen;

/// Marks an enemy that is too large to hide.
#[derive(Component, Debug, Clone, Copy, Save)]
pub(crate) struct Conspicuous;

/// How well a player's ship sees, and how easily it is seen.
#[derive(Component, Debug, Clone, Save)]
pub(crate) struct Signature {
    /// How many times the usual range it sees.
    pub sight: f32,
    /// From how many times the usual range it is seen.
    pub size: f32,
    /// Whether thrust leaves it cold.
    pub has_cold_engine: bool,
    /// Whether something aboard always gives it away.
    pub is_never_cold: bool,
    /// Before this tick, enemies know where it is from anywhere.
    pub revealed_until: u64,
    /// The tick from which it is cold.
    pub cold_from: u64,
}

impl Default for Signature {
    fn default() -> Self {
        Self {
            sight: 1.0,
            size: 1.0,
            has_cold_engine: false,
            is_never_cold: false,
            revealed_until: 0,
            cold_from: 0,
        }
    }
}

impl Signature {
    /// Notes that the ship has just thrust or fired.
    pub fn warm(&mut self, now: u64) {
        self.cold_from = now + 1 + u64::from(ticks(COOLING));
    }

    fn is_cold(&self, now: u64) -> bool {
        !self.is_never_cold && now >= self.cold_from
    }

    /// The distance within which an enemy with a clear line sees the ship.
    fn seen_within(&self, range: &SensorRange, now: u64) -> f32 {
        self.size
            * if self.is_cold(now) {
                range.cold
            } else {
                range.warm
            }
    }
}
