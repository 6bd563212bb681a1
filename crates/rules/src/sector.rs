//! The campaign's sectors and acts.

use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::files::names::read_by_name;

/// The sectors in an act, of which the last is its boss.
pub const ACT_LENGTH: u32 = 5;
/// The sectors in a whole run.
pub const SECTORS: u32 = 3 * ACT_LENGTH;

/// The act of a sector, both counted from 1.
pub fn act_of(sector: u32) -> u32 {
    sector.div_ceil(ACT_LENGTH)
}

/// What there is to do in a sector.
#[derive(Save, Serialize, Deserialize, strum::Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SectorKind {
    /// Destroy the squads among the asteroids.
    #[default]
    Belt,
    /// Destroy the carriers.
    Picket,
    /// Destroy the raiders round a planet with moons.
    Moons,
    /// Collect the pods that orbit twin stars.
    TwinStars,
    /// Find the beacons, nearly blind.
    Nebula,
    /// Destroy the freighters before they get away.
    Convoy,
    /// Guard a freighter until it has crossed.
    Escort,
    /// The first boss, with a turret for each aimer.
    Fortress,
    /// The second, which launches every law.
    Mothership,
    /// The third, which has learned the players' habits.
    Warlord,
}

read_by_name!(SectorKind, "kind of sector");

impl SectorKind {
    /// The bosses, in the order of the acts.
    pub const BOSSES: [Self; 3] = [Self::Fortress, Self::Mothership, Self::Warlord];

    /// Whether it ends an act.
    pub fn is_boss(self) -> bool {
        Self::BOSSES.contains(&self)
    }

    /// The boss of this sector, if it has one.
    pub fn boss_of(sector: u32) -> Option<Self> {
        let boss = Self::BOSSES.get(act_of(sector).checked_sub(1)? as usize);
        boss.copied().filter(|_| sector.is_multiple_of(ACT_LENGTH))
    }
}
