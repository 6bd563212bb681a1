//! Which game the frame on screen comes from.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_catalogue::HELP;
use deflection_game::{Kind, Mode, Setup, rules::Rules, scenario::Station};
use deflection_input::Prompts;
use deflection_play::{Facts, ShownFrame};
use deflection_store::{Action, Settings};

use crate::view::{GizmoSet, Hud, Overlays, View};

/// The frame that is shown, and all that decides how it is drawn.
#[derive(SystemParam)]
pub(crate) struct Scene<'w> {
    pub shown: Res<'w, ShownFrame>,
    pub setup: Res<'w, ShownSetup>,
    pub mode: Res<'w, ShownMode>,
    pub view: Res<'w, View>,
    pub overlays: Res<'w, Overlays>,
    pub settings: Res<'w, Settings>,
    pub prompts: Prompts<'w>,
}

impl Scene<'_> {
    /// Whether the game is being played now, with its whole display.
    pub fn is_live(&self) -> bool {
        self.view.hud == Hud::Live
    }

    /// Whether this player is alone at the controls, and so has their stores at the foot of the
    /// screen, with their keys.
    pub fn shows_keys(&self, player: usize) -> bool {
        self.is_live() && self.shown.viewer == Some(player)
    }

    /// An aimer's or a law's own name on the range and among gizmos, and otherwise its plain one.
    pub fn name_of<'a>(&self, name: &'a str) -> &'a str {
        let has_gizmos = self.overlays.gizmos || self.view.gizmos != GizmoSet::AsChosen;
        if has_gizmos || self.shown.frame.range.is_some() {
            name
        } else {
            HELP.plain_name(name)
        }
    }

    /// The name of the key or button for an action.
    pub fn key(&self, action: Action) -> String {
        self.prompts.action(action, &self.settings.bindings)
    }
}

/// What the game on show was built from. In a replay that is not the current game.
#[derive(Resource, Default)]
pub struct ShownSetup(pub Option<Arc<Setup>>);

impl ShownSetup {
    /// Its rules, unless it is a replay whose rules this release cannot read.
    pub(crate) fn rules(&self) -> Option<&Rules> {
        self.0.as_deref().map(Setup::rules)
    }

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
