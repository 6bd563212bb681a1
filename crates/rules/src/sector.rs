//! The campaign's sectors and acts.

use crate::files::names::named;

/// The sectors in an act, of which the last is its boss.
pub const ACT_LENGTH: u32 = 5;
/// The sectors in a whole run.
pub const SECTORS: u32 = 3 * ACT_LENGTH;

/// The act of a sector, both counted from 1.
pub fn act_of(sector: u32) -> u32 {
    sector.div_ceil(ACT_LENGTH)
}

named! {
    /// What there is to do in a sector.
    #[derive(Default)]
    pub enum SectorKind ("kind of sector") {
        /// Destroy the squads among the asteroids.
        #[default]
        Belt = "belt",
        /// Destroy the carriers.
        Picket = "picket",
        /// Destroy the raiders round a planet with moons.
        Moons = "moons",
        /// Collect the pods that orbit twin stars.
        TwinStars = "twin-stars",
        /// Find the beacons, nearly blind.
        Nebula = "nebula",
        /// Destroy the freighters before they get away.
        Convoy = "convoy",
        /// Guard a freighter until it has crossed.
        Escort = "escort",
        /// The first boss, with a turret for each aimer.
        Fortress = "fortress",
        /// The second, which launches every law.
        Mothership = "mothership",
        /// The third, which has learned the players' habits.
        Warlord = "warlord",
    }
}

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
