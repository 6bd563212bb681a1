//! The saved run, and the generators that each of its sectors is drawn from.

use std::sync::Arc;

use deflection_rules::run::Run;
use deflection_snapshot::StateHasher;
use deflection_world::prelude::*;

/// The run as it stood at the start of this sector, or stands now between two.
#[derive(Resource, Clone, Deref)]
pub(super) struct Progress(pub Arc<Run>);

impl Progress {
    pub fn edit(&mut self) -> &mut Run {
        Arc::make_mut(&mut self.0)
    }
}

impl Save for Progress {
    fn digest(&self, hasher: &mut StateHasher) {
        Run::digest(&self.0, hasher);
    }
}

/// What a generator is for. Each has its own in each sector, so that a run that is continued from its
/// saved data draws what it would have drawn.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Routes,
    Layout,
    Splits,
    Enemies,
    Hyperspace,
    Salvage,
    Stock(usize),
    Gear(usize),
    Search(usize),
    Dodges(usize),
    Map,
    Doctrine,
    Bargain,
    Mods(usize),
    Effects(usize),
}

impl Purpose {
    pub fn chance(self, seed: u64, sector: u32) -> Chance {
        let (purpose, player) = match self {
            Self::Routes => (0, 0),
            Self::Layout => (1, 0),
            Self::Splits => (2, 0),
            Self::Enemies => (3, 0),
            Self::Hyperspace => (4, 0),
            Self::Salvage => (5, 0),
            Self::Stock(player) => (6, player),
            Self::Gear(player) => (7, player),
            Self::Search(player) => (8, player),
            Self::Dodges(player) => (9, player),
            Self::Map => (10, 0),
            Self::Doctrine => (11, 0),
            Self::Bargain => (12, 0),
            Self::Mods(player) => (13, player),
            Self::Effects(player) => (14, player),
        };
        Chance::of(seed, u64::from(sector) << 16 | purpose << 8 | player as u64)
    }
}
