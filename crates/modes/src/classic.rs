//! The waves of Classic and Hunter: large asteroids that come in from the edges.

use deflection_world::prelude::*;

use crate::{edges::EdgeCourses, visits};

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Scenario>().waves {
        app.add_to_phase(Phase::Advance, next_wave)
            .add_plugins(visits::plugin);
    }
}

/// Marks an enemy that the next wave waits for.
#[derive(Component, Clone, Save)]
pub(super) struct HoldsWave;

fn next_wave(
    mut spawner: Spawner,
    mut wave: ResMut<Wave>,
    mut dice: ResMut<Dice>,
    edges: EdgeCourses,
    roster: Roster,
    asteroids: Query<(), With<Asteroid>>,
    enemies: Query<(), With<HoldsWave>>,
) {
    let is_clear =
        asteroids.is_empty() && enemies.is_empty() && (!wave.bans_asteroids || wave.is_ending());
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
