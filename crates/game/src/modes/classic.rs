//! The waves of Classic and Hunter: large asteroids that come in from the edges.

use bevy::prelude::*;

use crate::{
    Size,
    play::{Asteroid, EdgeCourses, Wave, WaveMember, spawn_asteroid},
    players::Roster,
    rules::for_wave,
    world::{AddToPhase, Dice, Phase, Spawner},
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Arrive, next_wave);
}

fn next_wave(
    mut spawner: Spawner,
    (mut wave, mut dice): (ResMut<Wave>, ResMut<Dice>),
    (edges, roster): (EdgeCourses, Roster),
    (asteroids, enemies): (Query<(), With<Asteroid>>, Query<&WaveMember>),
) {
    let is_clear = asteroids.is_empty()
        && !enemies.iter().any(|enemy| enemy.is_awaited)
        && (!wave.bans_asteroids || wave.is_ending());
    if !wave.is_due(is_clear, &spawner) {
        return;
    }
    let count =
        roster.scaled_for_players(*for_wave(&spawner.rules.wave.asteroids, wave.number + 1));
    let Some(courses) = edges.find(count, &mut dice.waves) else {
        return;
    };
    wave.begin(&mut spawner);
    for course in courses {
        spawn_asteroid(&mut spawner, Size::Large, course);
    }
}
