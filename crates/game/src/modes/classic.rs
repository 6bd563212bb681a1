//! Classic: waves of asteroids, and saucers.

use bevy::prelude::*;

use crate::{
    Size, Thing,
    play::{self, Dice, EdgeSpawner, Spawner, Stage, Wave},
    rules::for_wave,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(play::saucer_visits)
        .add_systems(FixedUpdate, next_wave.in_set(Stage::Waves));
}

/// Marks what must be destroyed before the next wave comes.
#[derive(Component, Default)]
pub(crate) struct InTheWave;

fn next_wave(
    mut spawner: Spawner,
    (mut wave, mut dice): (ResMut<Wave>, ResMut<Dice>),
    edges: EdgeSpawner,
    left: Query<(), Or<(With<play::Asteroid>, With<InTheWave>)>>,
) {
    let is_clear = left.is_empty() && (!wave.bans_asteroids || wave.is_ending());
    if !wave.is_due(is_clear, &spawner) {
        return;
    }
    let count = *for_wave(&spawner.rules.wave.asteroids, wave.number + 1);
    let Some(courses) = edges.courses(count, &mut dice.waves) else {
        return;
    };
    wave.begin(&mut spawner);
    for (position, velocity) in courses {
        spawner.spawn(Thing::Asteroid(Size::Large), position, velocity);
    }
}
