//! A scenario's `[[input]]` tables. What they hold depends only on the tick, so they are not state.

use deflection_rules::{
    Controls, Keys,
    scenario::{Input, Key, Pilot},
};
use deflection_world::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let scenario = app.world().resource::<Scenario>();
    let scripts = scenario.players.iter().enumerate().map(|(number, player)| {
        let is_own = |input: &&Input| input.player == number && player.pilot == Pilot::Script;
        timeline(scenario.inputs.iter().filter(is_own))
    });
    let scripts = Scripts(scripts.collect());
    app.insert_resource(scripts);
}

/// For each player, the ticks at which the held keys change, and what is held from then on.
#[derive(Resource)]
pub(super) struct Scripts(Vec<Vec<(u64, Keys)>>);

impl Scripts {
    pub fn controls(&self, player: usize, tick: u64) -> Controls {
        let Some(changes) = self.0.get(player) else {
            return Controls::default();
        };
        let held_before = |tick: u64| {
            let past = &changes[..changes.partition_point(|(at, _)| *at < tick)];
            past.last().map_or(Keys::default(), |(_, keys)| *keys)
        };
        held_before(tick + 1).controls(held_before(tick))
    }
}

fn timeline<'a>(inputs: impl Iterator<Item = &'a Input>) -> Vec<(u64, Keys)> {
    // When each hold begins (1) and ends (−1).
    let mut edges = Vec::new();
    for input in inputs {
        for key in &input.hold {
            edges.push((ticks(input.from), *key, 1));
            edges.extend(input.to.map(|to| (ticks(to), *key, -1)));
        }
    }
    edges.sort_unstable();
    let mut holds = [0; Key::ALL.len()];
    let changes = edges.into_iter().map(|(tick, key, change)| {
        holds[key as usize] += change;
        let held = Key::ALL.iter().filter(|key| holds[**key as usize] > 0);
        (tick.into(), held.copied().collect())
    });
    changes.collect()
}
