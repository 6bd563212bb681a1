//! The rules that every mode shares.

mod asteroids;
mod collisions;
mod controls;
mod describe;
mod dice;
mod digest;
mod hyperspace;
mod missiles;
mod player;
mod saucer_visits;
mod saucers;
mod score;
mod script;
mod ship;
mod spawner;
mod stages;
mod start;
mod thoughts;
mod trigger;
mod waves;

use bevy::prelude::*;

pub(crate) use self::{
    asteroids::{Asteroid, EdgeSpawner},
    collisions::{Harmless, Wreck},
    controls::{Piloting, TickInputs},
    describe::{Describe, Detail, body_states},
    dice::{Chance, Dice},
    digest::end_event,
    missiles::Expires,
    player::{Owner, Player},
    saucer_visits::plugin as saucer_visits,
    ship::Ship,
    spawner::{Log, Spawner},
    stages::Stage,
    thoughts::Thinker,
    trigger::Trigger,
    waves::plugin as asteroid_waves,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        (stages::plugin, dice::plugin, spawner::plugin, start::plugin),
        (controls::plugin, script::plugin),
        (
            player::plugin,
            ship::plugin,
            hyperspace::plugin,
            score::plugin,
        ),
        (missiles::plugin, asteroids::plugin, collisions::plugin),
        (saucers::plugin, trigger::plugin),
        (describe::plugin, thoughts::plugin),
    ));
}
