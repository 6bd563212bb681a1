//! What the benchmarks of whole games share.

use std::{hint::black_box, time::Instant};

use deflection_game::{Game, Inputs, Setup, Source, Stamped};

/// Each benchmark plays the seeds below this one.
pub const SEEDS: u64 = 7;
/// Orbit with 20 raiders. The autopilot's gun is off, so that they stay in play.
pub const RAIDERS: &str = "mode = 'orbit'\nwaves = true\nreserve = 100000
    rules = { orbit = { raiders = [20], grace = [0], rockets_from = 1 }, autopilot.shoots = false }";

pub fn start(seed: u64, scenario: &str) -> Game {
    let text = format!("seed = {seed}\n{scenario}");
    Game::new(&Setup::load(Source::new("bench", text.as_bytes()), None).unwrap())
}

/// Plays a tick, and returns its events.
pub fn step(game: &mut Game) -> Vec<Stamped> {
    game.step(&Inputs::default());
    black_box(game.take_events())
}

/// The microseconds that some work takes.
#[expect(clippy::disallowed_methods, reason = "a benchmark measures wall time")]
pub fn micros<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e6
}

/// The value that this share of the sample is below.
pub fn quantile(sample: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut sample = Vec::from_iter(sample);
    sample.sort_by(f64::total_cmp);
    sample[((sample.len() - 1) as f64 * share).round() as usize]
}

/// Prints a line for each name: the median of its time over the rounds, and the median and the range of
/// that time's ratio to the first name's.
pub fn report<const N: usize>(names: [&str; N], rounds: &[[f64; N]]) {
    for (index, name) in names.into_iter().enumerate() {
        let time = quantile(rounds.iter().map(|times| times[index]), 0.5);
        let ratios = || rounds.iter().map(|times| times[index] / times[0]);
        let [least, ratio, most] = [0.0, 0.5, 1.0].map(|share| quantile(ratios(), share));
        println!("  {name}: {time:.1} µs, {ratio:.2} times ({least:.2} to {most:.2})");
    }
}
