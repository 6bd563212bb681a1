//! The rules that every mode shares.

mod asteroids;
mod cheats;
mod collisions;
mod controls;
mod describe;
mod dice;
mod digest;
mod goal;
mod harmless;
mod hyperspace;
mod missiles;
mod orbits;
mod player;
mod raiders;
mod saucer_visits;
mod saucers;
mod score;
mod script;
mod ship;
mod spawner;
mod stages;
mod start;
mod stores;
mod thoughts;
mod torpedoes;
mod trigger;
mod wave;

use bevy::prelude::*;
use deflection_guidance::GuidancePlugin;
use deflection_orbit::OrbitPlugin;

pub(crate) use self::{
    asteroids::{Asteroid, EdgeSpawner},
    collisions::Wreck,
    controls::{Piloting, TickInputs},
    describe::{Describe, Detail, body_states},
    dice::{Chance, Dice},
    digest::end_event,
    harmless::plugin as harmless,
    missiles::Expires,
    player::{Owner, Player},
    raiders::{Arms, Raider, spawn as spawn_raider},
    saucer_visits::plugin as saucer_visits,
    saucers::nearest,
    ship::{Ship, spawn as spawn_ship},
    spawner::{Log, Spawner},
    stages::Stage,
    stores::Stores,
    thoughts::Thinker,
    torpedoes::{Launcher, Steered, spawn as spawn_torpedo},
    trigger::Trigger,
    wave::Wave,
};
use crate::{rules::Rules, scenario::Scenario};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        (stages::plugin, dice::plugin, spawner::plugin, start::plugin),
        (controls::plugin, script::plugin, cheats::plugin),
        (player::plugin, ship::plugin, hyperspace::plugin),
        (wave::plugin, score::plugin, goal::plugin),
        (missiles::plugin, asteroids::plugin, collisions::plugin),
        (saucers::plugin, trigger::plugin),
        (describe::plugin, thoughts::plugin, orbits::plugin),
    ));

    // Any mode can have these, but a game without them does not pay for their systems.
    let (rules, scenario) = (
        app.world().resource::<Rules>(),
        app.world().resource::<Scenario>(),
    );
    let own = &rules.ship.torpedo;
    let has_raiders =
        scenario.mode.has_raiders() || !scenario.raider.is_empty() || rules.torpedo.rocket;
    let has_stores = rules.decoy.stock > 0 || own.stock > 0 || own.every > 0;
    let has_torpedoes =
        has_raiders || has_stores || scenario.mode.has_torpedoes() || !scenario.torpedo.is_empty();
    let paths = OrbitPlugin::default()
        .with_spacing(rules.prediction.spacing)
        .with_points(rules.prediction.points as usize)
        .with_batch(rules.prediction.batch as usize);
    if has_torpedoes {
        app.add_plugins((GuidancePlugin, torpedoes::plugin, stores::plugin));
    }
    if has_raiders {
        app.add_plugins((paths, raiders::plugin));
    }
}
