//! The campaign's sectors and acts.

use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::files::names::read_by_name;

/// The sectors in an act, of which the last is its boss.
pub const ACT_LENGTH: u32 = 5;
/// The sectors in a whole run.
pub const SECTORS: u32 = 3 * ACT_LENGTH;
/// A run that goes on after it has been won stays in the sector with this number, if it ever gets there.
pub const LAST_SECTOR: u32 = 10_000;

/// The act of a sector, both counted from 1.
pub fn act_of(sector: u32) -> u32 {
    sector.div_ceil(ACT_LENGTH)
}

/// "Sector 4 of 15", or past the last, "Sector 17".
pub fn sector_in_words(sector: u32) -> String {
    match sector {
        ..=SECTORS => format!("Sector {sector} of {SECTORS}"),
        _ => format!("Sector {sector}"),
    }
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
    /// A boss of the first act, with a turret for each aimer.
    Fortress,
    /// The other boss of the first act: a chain of guns.
    Serpent,
    /// A boss of the second act, which launches every law.
    Mothership,
    /// The other boss of the second act: two guns that share one hull.
    Twins,
    /// The last boss, which has learned the players' habits.
    Warlord,
}

read_by_name!(SectorKind, "kind of sector");

impl SectorKind {
    /// The bosses that can end each act.
    const BOSSES: [&[Self]; 3] = [
        &[Self::Fortress, Self::Serpent],
        &[Self::Mothership, Self::Twins],
        &[Self::Warlord],
    ];

    /// Every boss, with the number of its sector.
    pub fn bosses() -> impl Iterator<Item = (Self, u32)> {
        let acts = Self::BOSSES.into_iter().zip(1..);
        acts.flat_map(|(bosses, act)| bosses.iter().map(move |boss| (*boss, act * ACT_LENGTH)))
    }

    /// Whether it ends an act.
    pub fn is_boss(self) -> bool {
        Self::bosses().any(|(boss, _)| boss == self)
    }

    /// The numbers that a sector of this kind can have.
    pub fn numbers(self) -> impl Iterator<Item = u32> {
        let own = Self::bosses().find(|(boss, _)| *boss == self);
        (1..=SECTORS).filter(move |number| match own {
            Some((_, own)) => *number == own,
            None => !number.is_multiple_of(ACT_LENGTH),
        })
    }

    /// The boss that the run with this seed meets in this sector, if it has one. With the seed 0
    /// that is the first of its act. After the last act they come round again.
    pub fn boss_of(sector: u32, seed: u64) -> Option<Self> {
        let act = act_of(sector).checked_sub(1)?;
        let bosses = Self::BOSSES[act as usize % Self::BOSSES.len()];
        let boss = bosses[seed.rotate_right(act) as usize % bosses.len()];
        sector.is_multiple_of(ACT_LENGTH).then_some(boss)
    }
}
