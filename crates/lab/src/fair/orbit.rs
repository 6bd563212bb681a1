//! Whole games of Orbit, played by the autopilot with and without its engine.

use deflection_physics::ticks;

use super::{Figure, setups};
use crate::prelude::*;

const PILOTS: [(&str, bool); 2] = [("coasts", false), ("flies", true)];
/// A game stops when it has cleared this many systems, or has lasted this many seconds.
const SYSTEMS: u32 = 8;
const LONGEST: f32 = 600.0;

pub(super) fn study(seed: u64, games: usize) -> Result<Vec<Figure>, LoadError> {
    let mut results = Vec::new();
    for (pilot, evades) in PILOTS {
        let setup = setups::orbit(evades)?;
        let play = |rng: &mut trials::TrialRng| systems_cleared(&setup, rng.random());
        results.push((pilot, trials::seeded(pilot, seed, games, play)));
    }
    let figures = (1..=SYSTEMS).flat_map(|system| {
        results.iter().map(move |(pilot, cleared)| Figure {
            test: "cleared",
            enemy: format!("system {system}"),
            pilot,
            cases: games,
            count: cleared.iter().filter(|cleared| **cleared >= system).count(),
        })
    });
    Ok(figures.collect())
}

fn systems_cleared(setup: &Setup, seed: u64) -> u32 {
    let mut setup = setup.clone().piloted_by(Pilot::Auto);
    setup.scenario.seed = seed;
    let (mut game, mut cleared) = (Game::new(&setup), 0);
    while cleared < SYSTEMS && game.tick() < ticks(LONGEST).into() {
        game.step(&Inputs::default());
        for stamped in game.take_events() {
            match stamped.event {
                Event::Wave { number } => cleared = number - 1,
                Event::GameOver => return cleared,
                _ => {}
            }
        }
    }
    cleared
}
