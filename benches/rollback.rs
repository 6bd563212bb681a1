//! Times a rollback of eight ticks against a plain tick, in Orbit with four players and 20 raiders.
//!
//! `cargo speed rollback` builds this as a package of its own, with no renderer. Each rollback covers the
//! eight ticks that have just been timed, so whatever else the machine is doing slows both alike.

#![allow(clippy::disallowed_methods, reason = "a benchmark measures wall time")]

use std::{hint::black_box, time::Instant};

use deflection_game::{Game, Inputs, Kind, Setup, Source};

/// The autopilots' guns are off, so that the raiders stay in play.
const GAME: &str = "mode = 'orbit'\nwaves = true\nreserve = 100000
    player = [{ pilot = 'auto' }, { pilot = 'auto' }, { pilot = 'auto' }, { pilot = 'auto' }]
    [rules]\norbit = { raiders = [20], grace = [0], rockets_from = 1 }\nautopilot.shoots = false";
const RAIDERS: usize = 20;
const DEPTH: u32 = 8;
const SEEDS: u64 = 7;
const ROLLBACKS: u32 = 200;

fn micros(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

fn step(game: &mut Game) {
    game.step(&Inputs::default());
    black_box(game.take_events());
}

/// The microseconds of a plain tick, of a rollback with one save and hash, and of one with a save and
/// a hash in every tick. Only the times with at least 20 raiders in play count.
fn round(seed: u64) -> [f64; 3] {
    let text = format!("seed = {seed}\n{GAME}");
    let mut game = Game::new(&Setup::load(Source::new("bench", text.as_bytes()), None).unwrap());
    let (mut sums, mut counted) = ([0.0; 3], 0);
    for _ in 0..ROLLBACKS {
        let raiders = game
            .frame()
            .bodies
            .iter()
            .filter(|it| it.kind == Kind::RAIDER)
            .count();
        let saved = game.snapshot();
        let plain = micros(|| (0..DEPTH).for_each(|_| step(&mut game))) / f64::from(DEPTH);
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
        if raiders >= RAIDERS {
            (sums.iter_mut().zip([plain, once, always])).for_each(|(sum, time)| *sum += time);
            counted += 1;
        }
    }
    assert!(counted > 0, "there were never {RAIDERS} raiders");
    sums.map(|sum| sum / f64::from(counted))
}

fn main() {
    let rounds: Vec<_> = (0..SEEDS).map(round).collect();
    let rows = [
        "a plain tick",
        "a rollback, as played",
        "a rollback that saves and hashes every tick",
    ];
    for (index, name) in rows.into_iter().enumerate() {
        let mut times: Vec<_> = rounds.iter().map(|it| it[index]).collect();
        let mut ratios: Vec<_> = rounds.iter().map(|it| it[index] / it[0]).collect();
        times.sort_by(f64::total_cmp);
        ratios.sort_by(f64::total_cmp);
        let (middle, last) = (times.len() / 2, times.len() - 1);
        println!(
            "{name}: {:.0} µs, {:.1} plain ticks ({:.1} to {:.1})",
            times[middle], ratios[middle], ratios[0], ratios[last]
        );
    }
}
