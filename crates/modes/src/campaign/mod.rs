//! The campaign: a run of sectors, with a choice of route and a refit between them.
//!
//! The [`Progress`] changes only between sectors, so it is what the window saves. All that happens
//! within a sector is in `Sector`, in each player's `Tally` and in the bodies, and is generated
//! from the seed and the sector's number.

mod approaches;
mod arrivals;
mod choices;
mod crashes;
mod cunning;
mod dodges;
mod draft;
mod foes;
mod freighters;
mod jobs;
mod layout;
mod logbook;
mod map;
mod offers;
mod overtime;
mod passage;
mod progress;
mod refit;
mod routes;
mod salvage;
mod sector;
mod takings;
mod tally;

use std::sync::Arc;

use deflection_enemies::enable_campaign_enemies;
use deflection_pilot::{Briefing, Briefings, Goal, Skill};
use deflection_ships::enable_wingmen;
use deflection_weapons::Pace;
use deflection_world::prelude::*;

use self::progress::Progress;
pub use self::{
    draft::mods_on_offer,
    map::{LANES, Place, map_of_act},
    offers::Offers,
};

pub(super) fn plugin(app: &mut App) {
    let (scenario, rules) = (
        app.world().resource::<Scenario>(),
        app.world().resource::<Rules>(),
    );
    let (run, has_sectors) = (scenario.run.clone().unwrap_or_default(), scenario.waves);
    let has_enemies = !scenario.enemies.is_empty();
    let skill = Skill {
        judges_by_eye: rules.autopilot.screen_only,
        fire_every: 0.0,
        ..Skill::standard(rules)
    };
    let briefing = Briefing {
        skill,
        goal: Goal::Hunt { distance: None },
    };
    app.insert_resource(Briefings(vec![briefing; MAX_PLAYERS]))
        .insert_resource(Policies {
            changes_sight: true,
            auto_fire: true,
            real_shapes: true,
            fair_warning: true,
            ..default()
        })
        .insert_resource(Pace(1.0))
        .register_resource_state::<Pace>()
        .insert_resource(Progress(Arc::new(run)))
        .register_resource_state::<Progress>()
        .add_plugins((tally::plugin, deflection_mods::plugin))
        .add_to_phase(Phase::Describe, describe);
    enable_wingmen(app);
    if has_sectors || has_enemies {
        enable_campaign_enemies(app);
        app.add_plugins(foes::plugin);
    }
    if has_sectors {
        app.add_to_phase(
            Phase::Advance,
            (passage::end, offers::offer, passage::begin),
        )
        .add_plugins((
            (
                sector::plugin,
                arrivals::plugin,
                jobs::plugin,
                freighters::plugin,
            ),
            (
                salvage::plugin,
                overtime::plugin,
                crashes::plugin,
                dodges::plugin,
            ),
            (
                offers::plugin,
                choices::plugin,
                takings::plugin,
                cunning::plugin,
                logbook::plugin,
            ),
        ));
    }
}

fn describe(progress: Res<Progress>, mut frame: ResMut<Frame>) {
    frame.run = Some(progress.0.clone());
}
