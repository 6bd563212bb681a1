//! Times a rollback of eight ticks against a plain tick, in Orbit with four players and 20 raiders.
//!
//! Each rollback covers the eight ticks that have just been timed, so whatever else the machine is doing
//! slows both alike.

mod timing;

use std::hint::black_box;

use deflection_game::Kind;
use timing::{RAIDERS, SEEDS, micros, report, start, step};

const DEPTH: u32 = 8;
const ROLLBACKS: u32 = 200;

/// The mean microseconds of a plain tick, of a rollback with one save and hash, and of one with a save
/// and a hash in every tick. Only the times with at least 20 raiders in play count.
fn round(seed: u64) -> [f64; 3] {
    let players = "\n[[player]]\npilot = 'auto'".repeat(4);
    let mut game = start(seed, &format!("{RAIDERS}{players}"));
    let mut counted = Vec::new();
    for _ in 0..ROLLBACKS {
        let bodies = game.frame().bodies;
        let raiders = bodies.iter().filter(|body| body.kind == Kind::RAIDER);
        let saved = game.snapshot();
        let plain = micros(|| (0..DEPTH).for_each(|_| drop(step(&mut game)))) / f64::from(DEPTH);
        let [once, always] = [DEPTH, 1].map(|saves_every| {
            micros(|| {
                game.restore(&saved);
                for tick in 1..=DEPTH {
                    step(&mut game);
                    if tick % saves_every == 0 {
                        black_box((game.snapshot(), game.hash()));
                    }
                }
            })
        });
        if raiders.count() >= 20 {
            counted.push([plain, once, always]);
        }
    }
    assert!(!counted.is_empty(), "there were never 20 raiders");
    [0, 1, 2]
        .map(|index| counted.iter().map(|times| times[index]).sum::<f64>() / counted.len() as f64)
}

fn main() {
    let names = [
        "a plain tick",
        "a rollback, as played",
        "a rollback that saves and hashes every tick",
    ];
    println!("Orbit with four players and 20 raiders");
    report(names, &Vec::from_iter((0..SEEDS).map(round)));
}
