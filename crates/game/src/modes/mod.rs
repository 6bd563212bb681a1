//! The modes. Each is a rules file and a plugin that decides what arrives when.

mod range;

use bevy::prelude::*;

use crate::{files::names::named, play, scenario::Scenario};

named! {
    /// A way to play.
    pub enum Mode ("mode") {
        /// Asteroids, with saucers that lead their shots.
        Classic = "classic",
        /// Practice against each aimer.
        Range = "range",
    }
}

impl Mode {
    pub(crate) fn install(self, app: &mut App) {
        let has_waves = app.world().resource::<Scenario>().waves;
        match self {
            Self::Range => app.add_plugins(range::plugin),
            _ if !has_waves => app,
            Self::Classic => app.add_plugins((play::asteroid_waves, play::saucer_visits)),
        };
    }

    pub(crate) fn has_endless_ships(self) -> bool {
        self == Self::Range
    }
}
