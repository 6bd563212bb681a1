//! Times a tick of Classic, of Orbit with 20 raiders, and of a campaign sector among 40 rocks.
//!
//! The three games take turns, so that whatever else the machine is doing slows all alike. This file
//! uses nothing but `deflection_game`, so that it can be built against an earlier release too.

use std::{hint::black_box, time::Instant};

use deflection_game::{Game, Inputs, Kind, Setup, Source};

/// A game that the autopilot plays.
struct Scene {
    name: &'static str,
    scenario: &'static str,
    /// The kind of body that makes it busy.
    crowd: Kind,
    /// How many ticks it plays in a turn.
    turn: u32,
}

/// In the last two the autopilot's gun is off, so that the raiders and the rocks stay in play.
const SCENES: [Scene; 3] = [
    Scene {
        name: "Classic",
        scenario: "reserve = 100000",
        crowd: Kind::ASTEROID,
        turn: 600,
    },
    Scene {
        name: "Orbit with 20 raiders",
        scenario: "mode = 'orbit'\nreserve = 100000\n[rules]\nautopilot.shoots = false
            orbit = { raiders = [20], grace = [0], rockets_from = 1 }",
        crowd: Kind::RAIDER,
        turn: 60,
    },
    Scene {
        name: "a campaign sector among 40 rocks",
        scenario: "mode = 'campaign'\nrun = { sector = 2, route = { kind = 'belt' } }
            [rules]\nautopilot.shoots = false\nship.hull = 1000\ncampaign.sector.belt.rocks = 40",
        crowd: Kind::ASTEROID,
        turn: 60,
    },
];
const SEEDS: u64 = 7;
const TURNS: u32 = 30;

/// The mean microseconds of a tick in each scene, and the size of its crowd after each turn.
#[expect(clippy::disallowed_methods, reason = "a benchmark measures wall time")]
fn round(seed: u64) -> [(f64, Vec<usize>); 3] {
    let mut games = SCENES.map(|scene| {
        let text = format!(
            "seed = {seed}\nwaves = true\npilot = 'auto'\n{}",
            scene.scenario
        );
        Game::new(&Setup::load(Source::new("bench", text.as_bytes()), None).unwrap())
    });
    let mut results = SCENES.map(|_| (0.0, Vec::new()));
    for _ in 0..TURNS {
        for ((scene, game), (micros, crowds)) in SCENES.iter().zip(&mut games).zip(&mut results) {
            let start = Instant::now();
            for _ in 0..scene.turn {
                game.step(&Inputs::default());
                black_box(game.take_events());
            }
            *micros += start.elapsed().as_secs_f64() * 1e6 / f64::from(scene.turn * TURNS);
            let bodies = game.frame().bodies;
            crowds.push(
                bodies
                    .iter()
                    .filter(|body| body.kind == scene.crowd)
                    .count(),
            );
        }
    }
    results
}

/// The median of a sample, with its range in brackets.
fn spread(sample: impl Iterator<Item = f64>, places: usize) -> String {
    let mut sample = Vec::from_iter(sample);
    sample.sort_by(f64::total_cmp);
    let [least, median, most] = [0, sample.len() / 2, sample.len() - 1].map(|index| sample[index]);
    format!("{median:.places$} ({least:.places$} to {most:.places$})")
}

fn main() {
    let rounds = Vec::from_iter((0..SEEDS).map(round));
    for (index, Scene { name, crowd, .. }) in SCENES.iter().enumerate() {
        let micros = spread(rounds.iter().map(|round| round[index].0), 1);
        let crowds = rounds.iter().flat_map(|round| &round[index].1);
        let crowds = spread(crowds.map(|count| *count as f64), 0);
        println!("{name}: {micros} µs a tick, with {crowds} of the kind {crowd}");
    }
    let ratios = rounds
        .iter()
        .map(|[_, orbit, campaign]| campaign.0 / orbit.0);
    println!("the campaign's tick over Orbit's: {}", spread(ratios, 2));
}
