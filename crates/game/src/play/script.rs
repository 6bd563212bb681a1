//! Plays a scenario's `[[input]]` tables.

use bevy::prelude::*;
use deflection_physics::{Tick, ticks};

use super::{Piloting, Stage};
use crate::{
    Button, Controls,
    scenario::{Key, Pilot, Scenario},
};

pub(super) fn plugin(app: &mut App) {
    let scenario = app.world().resource::<Scenario>();
    if scenario.pilot != Pilot::Script || scenario.input.is_empty() {
        return;
    }
    let mut changes = Vec::new();
    for input in &scenario.input {
        for key in &input.hold {
            changes.push((ticks(input.from), *key, 1));
            changes.extend(input.to.map(|to| (ticks(to), *key, -1)));
        }
    }
    changes.sort_unstable_by(|a, b| b.cmp(a));
    app.insert_resource(Script {
        changes,
        held: default(),
    })
    .add_systems(FixedUpdate, follow.in_set(Stage::Pilot));
}

#[derive(Resource)]
struct Script {
    /// When each hold begins (1) and ends (−1), the latest first.
    changes: Vec<(u32, Key, i32)>,
    /// How many inputs hold each key.
    held: [i32; Key::ALL.len()],
}

fn follow(mut script: ResMut<Script>, tick: Res<Tick>, mut pilots: Query<&mut Piloting>) {
    let before = script.held;
    while let Some((_, key, change)) = script.changes.pop_if(|(at, ..)| u64::from(*at) <= tick.0) {
        script.held[key as usize] += change;
    }
    let is_held = |key: Key| script.held[key as usize] > 0;
    let pressed = |key: Key| is_held(key) && before[key as usize] == 0;
    let turn = f32::from(is_held(Key::Left)) - f32::from(is_held(Key::Right));
    for mut piloting in &mut pilots {
        piloting.0 = Controls::new(turn, is_held(Key::Thrust).into())
            .with(Button::Fire, pressed(Key::Fire))
            .with(Button::Hyperspace, pressed(Key::Hyperspace))
            .with(Button::Decoy, pressed(Key::Decoy))
            .with(Button::Torpedo, pressed(Key::Torpedo));
    }
}
