//! Waves of asteroids.

use bevy::prelude::*;

use super::{Asteroid, Dice, EdgeSpawner, Spawner, Stage, score::Wave};
use crate::{Size, Thing, rules::for_wave};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, next_wave.in_set(Stage::Waves));
}

fn next_wave(
    mut spawner: Spawner,
    (mut wave, mut dice): (ResMut<Wave>, ResMut<Dice>),
    edges: EdgeSpawner,
    asteroids: Query<(), With<Asteroid>>,
) {
    if !wave.is_due(asteroids.is_empty(), &spawner) {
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
