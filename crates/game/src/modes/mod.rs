//! The modes. Each is a rules file and a plugin that decides what arrives when.

mod classic;
mod hunter;
mod orbit;
mod range;

use bevy::prelude::*;

use crate::{files::names::named, scenario::Scenario};

named! {
    /// A way to play.
    pub enum Mode ("mode") {
        /// Asteroids, with saucers that lead their shots.
        Classic = "classic",
        /// Classic, with carriers that launch torpedoes.
        Hunter = "hunter",
        /// Raiders round a planet.
        Orbit = "orbit",
        /// Practice against each aimer and each law.
        Range = "range",
    }
}

impl Mode {
    pub(crate) fn install(self, app: &mut App) {
        let has_waves = app.world().resource::<Scenario>().waves;
        match self {
            Self::Range => app.add_plugins(range::plugin),
            _ if !has_waves => app,
            Self::Classic => app.add_plugins(classic::plugin),
            Self::Hunter => app.add_plugins(hunter::plugin),
            Self::Orbit => app.add_plugins(orbit::plugin),
        };
    }

    pub(crate) fn has_endless_ships(self) -> bool {
        self == Self::Range
    }

    /// Whether its plugin brings torpedoes.
    pub(crate) fn has_torpedoes(self) -> bool {
        self != Self::Classic
    }

    /// Whether its plugin brings raiders.
    pub(crate) fn has_raiders(self) -> bool {
        self == Self::Orbit
    }
}
