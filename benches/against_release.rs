//! Times a tick, a snapshot and a restore against a tick of the first release, `a960ee0`.
//!
//! `cargo speed release` builds this as a package of its own, since it needs both versions of the
//! game. The two play the same games, and take turns a second at a time, so that whatever else the
//! machine is doing slows both alike.

use std::{hint::black_box, time::Instant};

use deflection_game::{Game, Inputs, Setup, Source};

/// The release's own rules, which the game of that release does not embed.
const RELEASED_RULES: released::rules::RuleBook = released::rules::RuleBook {
    base: &[released::Source::new(
        "classic",
        include_bytes!("../tests/fixtures/v1/rules.toml"),
    )],
    modes: &[(
        released::Mode::Orbit,
        released::Source::new("orbit", include_bytes!("released_orbit.toml")),
    )],
};

const GAME: &str = "waves = true\npilot = 'auto'\nreserve = 100000\n";
/// The autopilot's gun is off, so that the raiders stay in play.
const RAIDERS: &str = "mode = 'orbit'
    rules = { orbit = { raiders = [20], grace = [0], rockets_from = 1 }, autopilot.shoots = false }";
const SEEDS: u64 = 7;
const TURN: u32 = 60;

/// Microseconds for each call.
fn time(mut work: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..TURN).for_each(|_| work());
    start.elapsed().as_secs_f64() * 1e6 / f64::from(TURN)
}

/// The mean times of: the release's tick; today's; a snapshot, a restore and a tick; and a hash.
fn round(scenario: &str, seconds: u32) -> [f64; 4] {
    let source = released::Source::new("bench", scenario.as_bytes());
    let old_setup = released::Setup::load(&RELEASED_RULES, source, None).unwrap();
    let setup = Setup::load(Source::new("bench", scenario.as_bytes()), None).unwrap();
    let mut old = released::Game::new(&old_setup);
    let [mut plain, mut rolled] = [(); 2].map(|()| Game::new(&setup));
    let (old_idle, idle) = (released::Inputs::default(), Inputs::default());

    let mut sums = [0.0; 4];
    for _ in 0..seconds {
        sums[0] += time(|| {
            old.step(&old_idle);
            black_box(old.take_events());
        });
        sums[1] += time(|| {
            plain.step(&idle);
            black_box(plain.take_events());
        });
        // A restore has a tick to undo, as it would in play. That tick is taken off again below.
        sums[2] += time(|| {
            let snapshot = rolled.snapshot();
            rolled.step(&idle);
            rolled.restore(&snapshot);
            rolled.step(&idle);
            black_box(rolled.take_events());
        });
        sums[3] += time(|| {
            black_box(plain.hash());
        });
    }
    let bodies = |state: String| state.matches("position").count();
    assert_eq!(
        bodies(format!("{:?}", old.state(false))),
        bodies(format!("{:?}", plain.state(false)))
    );
    assert_eq!(plain.hash(), rolled.hash());
    sums[2] -= sums[1];
    sums.map(|sum| sum / f64::from(seconds))
}

fn main() {
    for (name, mode, seconds) in [("Classic", "", 300), ("Orbit with 20 raiders", RAIDERS, 30)] {
        let rounds: Vec<_> = (0..SEEDS)
            .map(|seed| round(&format!("seed = {seed}\n{GAME}{mode}"), seconds))
            .collect();
        let spread = |figure: &dyn Fn(&[f64; 4]) -> f64| {
            let mut figures: Vec<_> = rounds.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            [0, figures.len() / 2, figures.len() - 1].map(|index| figures[index])
        };
        println!("{name}");
        let rows = [
            "a tick of a960ee0",
            "a tick",
            "a snapshot, a restore and a tick",
            "a hash",
        ];
        for (index, row) in rows.iter().enumerate() {
            let [_, micros, _] = spread(&|times| times[index]);
            let [least, ratio, most] = spread(&|times| times[index] / times[0]);
            println!("  {row}: {micros:.1} µs, {ratio:.2} times ({least:.2} to {most:.2})");
        }
    }
}
