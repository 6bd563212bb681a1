//! The campaign: a run of sectors, with a choice of route and a refit between them.
//!
//! The [`Progress`] changes only between sectors, so it is what the window saves. All that happens
//! within a sector is in [`Sector`], in each player's [`Tally`] and in the bodies, and is generated
//! from the seed and the sector's number.

mod bosses;
mod crashes;
mod cruising;
mod dodges;
mod foes;
mod freighters;
pub(crate) mod gear;
mod offers;
mod refit;
mod routes;
mod salvage;
mod sector;
mod tally;

use std::sync::Arc;

use bevy::prelude::*;
use deflection_snapshot::{RegisterState, Save, StateHasher};

pub(crate) use self::offers::Offers;
use self::{sector::Sector, tally::Tally};
use crate::{
    frame::Frame,
    rules::{Campaign, Rules},
    run::Run,
    scenario::Scenario,
    world::{AddToPhase, Chance, Phase, collide_by_outlines},
};

pub(crate) fn plugin(app: &mut App) {
    let scenario = app.world().resource::<Scenario>();
    let (Some(run), has_sectors) = (scenario.run.clone(), scenario.waves) else {
        return;
    };
    app.insert_resource(Progress(Arc::new(run)))
        .register_resource_state::<Progress>()
        .add_plugins((tally::plugin, gear::plugin))
        .add_to_phase(Phase::Describe, describe);
    if has_sectors {
        app.add_plugins((
            (offers::plugin, crashes::plugin, dodges::plugin),
            (
                foes::plugin,
                cruising::plugin,
                freighters::plugin,
                bosses::plugin,
            ),
            (salvage::plugin, sector::plugin),
        ));
    }
    app.add_plugins((gear::appearance_plugin, collide_by_outlines));
}

/// The run as it stood at the start of this sector, or stands now between two.
#[derive(Resource, Clone, Deref)]
pub(crate) struct Progress(Arc<Run>);

impl Progress {
    fn edit(&mut self) -> &mut Run {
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
enum Purpose {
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
}

impl Purpose {
    fn chance(self, seed: u64, sector: u32) -> Chance {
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
        };
        Chance::of(seed, u64::from(sector) << 16 | purpose << 8 | player as u64)
    }
}

/// The campaign's own keys.
fn keys(rules: &Rules) -> &Campaign {
    const PRESENT: &str = "the mode's own rules give them, and no file can take a key away";
    rules.campaign.as_ref().expect(PRESENT)
}

fn describe(progress: Res<Progress>, mut frame: ResMut<Frame>) {
    frame.run = Some(progress.0.clone());
}
