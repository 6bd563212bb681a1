//! Times the deepest rollback that online play can ask for, in the busiest fights of four players.
//!
//! `ggrs` saves only ticks that are confirmed, and goes back to its last save, which may be 30 ticks old. Each
//! rollback covers the ticks that have just been timed, so whatever else the machine is doing slows both alike.

mod fights;
mod timing;

use std::hint::black_box;

use deflection_game::run::SectorKind;
use timing::{RAIDERS, SEEDS, micros, quantile, report, start, step};

const DEPTH: u32 = 30;
const ROLLBACKS: u32 = 80;

/// The microseconds of a plain tick, of the median rollback, and of the one at the 95th percentile.
fn round(seed: u64, scenario: &str) -> [f64; 3] {
    let mut game = start(seed, scenario);
    let times = Vec::from_iter((0..ROLLBACKS).map(|_| {
        let saved = game.snapshot();
        let plain = micros(|| (0..DEPTH).for_each(|_| drop(step(&mut game))));
        let rollback = micros(|| {
            game.restore(&saved);
            (0..DEPTH).for_each(|_| drop(step(&mut game)));
            black_box((game.snapshot(), game.hash()))
        });
        [plain / f64::from(DEPTH), rollback]
    }));
    [(0, 0.5), (1, 0.5), (1, 0.95)]
        .map(|(index, share)| quantile(times.iter().map(|pair| pair[index]), share))
}

fn main() {
    let orbit = format!("{RAIDERS}{}", "\n[[player]]\npilot = 'auto'".repeat(4));
    for (name, scenario) in [
        (
            "The densest fight, in a belt",
            fights::fight(SectorKind::Belt),
        ),
        ("Among moons", fights::fight(SectorKind::Moons)),
        ("Orbit with 20 raiders", orbit),
    ] {
        println!("{name}");
        let rounds = Vec::from_iter((0..SEEDS).map(|seed| round(seed, &scenario)));
        report(
            ["a plain tick", "a rollback", "at the 95th percentile"],
            &rounds,
        );
    }
}
