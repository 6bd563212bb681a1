//! Which game the frame on screen comes from.

use std::sync::Arc;

use bevy::prelude::*;
use deflection_game::{Kind, Mode, Setup, scenario::Station};
use deflection_play::ShownFrame;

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
pub struct ShownMode(pub Mode, HasPlanet);

/// Whether the frame has a planet whatever its mode: it has moons, or is a campaign's with gravity.
#[derive(Debug, Default, Clone, Copy)]
struct HasPlanet(bool);

pub(crate) fn note_planet(mut mode: ResMut<ShownMode>, shown: Res<ShownFrame>) {
    let is_campaign = mode.is_campaign();
    let is_sign =
        |kind| kind == Kind::MOON || is_campaign && [Kind::PLANET, Kind::STAR].contains(&kind);
    mode.1 = HasPlanet(shown.frame.bodies.iter().any(|it| is_sign(it.kind)));
}

pub(crate) fn is_campaign(mode: Res<ShownMode>) -> bool {
    mode.is_campaign()
}

impl ShownMode {
    pub(crate) fn is_campaign(self) -> bool {
        self.0 == Mode::Campaign
    }

    /// What a wave is called.
    pub fn round(self) -> &'static str {
        match self.0 {
            Mode::Orbit => "System",
            Mode::Campaign => "Sector",
            Mode::Versus => "Round",
            _ => "Wave",
        }
    }

    /// Whether what pulls at the centre is a planet. Otherwise it is a sun.
    pub fn has_planet(self) -> bool {
        self.0 == Mode::Orbit || self.1.0
    }

    /// What a kind of body is called.
    pub fn name(self, kind: Kind) -> String {
        match kind == Kind::PLANET && !self.has_planet() {
            true => "sun".to_owned(),
            false => kind.to_string(),
        }
    }
}
