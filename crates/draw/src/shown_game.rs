//! Which game the frame on screen comes from.

use std::sync::Arc;

use bevy::prelude::*;
use deflection_game::{Kind, Mode, Setup, scenario::Station};
use deflection_play::{Facts, ShownFrame};

/// What the game on show was built from. In a replay that is not the current game.
#[derive(Resource, Default)]
pub struct ShownSetup(pub Option<Arc<Setup>>);

impl ShownSetup {
    /// Where its goal asks the ship to stay.
    pub(crate) fn station(&self) -> Option<&Station> {
        self.0.as_ref()?.scenario.goal.as_ref()?.station.as_ref()
    }
}

/// The mode of the frame that is shown, which decides what some things are called.
#[derive(Resource, Debug, Default, Clone, Copy)]
pub struct ShownMode {
    /// The mode, which is known even for a replay whose setup cannot be read.
    pub mode: Mode,
    /// Whether the frame has moons, or is of a sector with gravity.
    shows_planet: bool,
}

pub(crate) fn note_planet(mut mode: ResMut<ShownMode>, shown: Res<ShownFrame>) {
    let has_sectors = mode.facts().has_sectors;
    let is_sign =
        |kind| kind == Kind::MOON || has_sectors && [Kind::PLANET, Kind::STAR].contains(&kind);
    mode.shows_planet = shown.frame.bodies.iter().any(|body| is_sign(body.kind));
}

pub(crate) fn has_sectors(mode: Res<ShownMode>) -> bool {
    mode.facts().has_sectors
}

impl ShownMode {
    pub(crate) fn facts(self) -> Facts {
        Facts::of(self.mode)
    }

    /// Whether what pulls at the centre is a planet. Otherwise it is a sun.
    pub fn has_planet(self) -> bool {
        self.facts().has_planet || self.shows_planet
    }
}
