//! Times a snapshot, a restore and a hash against a tick.
//!
//! They take turns, a second of play at a time, so that whatever else the machine is doing slows all alike.

mod timing;

use timing::{RAIDERS, SEEDS, micros, report, start, step};

const TURN: u32 = 60;

/// The mean microseconds of a tick; of a snapshot, a restore and a tick; and of a hash.
fn round(seed: u64, scenario: &str, seconds: u32) -> [f64; 3] {
    let [mut plain, mut rolled] =
        [(); 2].map(|()| start(seed, &format!("pilot = 'auto'\n{scenario}")));
    let [mut tick, mut rollback, mut hash] = [0.0; 3];
    for _ in 0..seconds {
        tick += micros(|| (0..TURN).for_each(|_| drop(step(&mut plain))));
        // A restore has a tick to undo, as it would in play. That tick's time is taken off below.
        rollback += micros(|| {
            for _ in 0..TURN {
                let snapshot = rolled.snapshot();
                step(&mut rolled);
                rolled.restore(&snapshot);
                step(&mut rolled);
            }
        });
        hash += (0..TURN).map(|_| micros(|| plain.hash())).sum::<f64>();
    }
    assert_eq!(plain.hash(), rolled.hash());
    [tick, rollback - tick, hash].map(|sum| sum / f64::from(seconds * TURN))
}

fn main() {
    for (name, scenario, seconds) in [
        ("Classic", "waves = true\nreserve = 100000", 300),
        ("Orbit with 20 raiders", RAIDERS, 30),
    ] {
        let rounds = Vec::from_iter((0..SEEDS).map(|seed| round(seed, scenario, seconds)));
        println!("{name}");
        report(
            ["a tick", "a snapshot, a restore and a tick", "a hash"],
            &rounds,
        );
    }
}
