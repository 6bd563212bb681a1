//! Times each tick of each boss fight at its busiest, against Orbit with 20 raiders.
//!
//! `cargo speed bosses` builds this as a package of its own, with no renderer. The four games take turns
//! a second at a time, so that whatever else the machine is doing slows all alike.

#![allow(clippy::disallowed_methods, reason = "a benchmark measures wall time")]

use std::time::Instant;

use deflection_game::{
    Event, Game, Inputs, Setup, Source,
    run::{ACT_LENGTH, SectorKind},
};

/// The autopilot's gun is off, so that the raiders stay in play.
const RAIDERS: &str = "mode = 'orbit'\nwaves = true\npilot = 'auto'\nreserve = 100000
    rules = { orbit = { raiders = [20], grace = [0], rockets_from = 1 }, autopilot.shoots = false }";
/// The guns that put the most shots in flight, the costliest aimers and laws, and the busiest defences.
const SHIPS: [&str; 4] = [
    "'repeater', 'sweep-turret', 'predictive-torpedoes', 'lead-marker', 'point-defence'",
    "'scatter', 'deadeye-turret', 'pn3d-torpedoes', 'plotter', 'jammer'",
    "'beam', 'deadeye-turret', 'mines', 'radar', 'decoys'",
    "'scatter', 'sweep-turret', 'predictive-torpedoes', 'lead-marker', 'shield'",
];
const SEEDS: u64 = 7;
const SECONDS: u32 = 40;
const TURN: u32 = 60;

/// Four autopilots against a boss at the highest threat, with hulls that last on both sides.
fn boss_fight(boss: SectorKind, act: u32) -> String {
    let ships =
        SHIPS.map(|it| format!("[[player]]\npilot = 'auto'\n[[run.ship]]\ncomponents = [{it}]"));
    format!(
        "mode = 'campaign'\nwaves = true\ndifficulty = 'hard'
        rules = {{ ship.hull = 1000, campaign.boss.{boss} = {{ hull = 1000, part_hull = 1000 }} }}
        [run]\nsector = {}\nroute = {{ kind = '{boss}', threat = 3 }}\n{}",
        act * ACT_LENGTH,
        ships.join("\n"),
    )
}

/// A game, and the microseconds that each of its ticks took.
struct Timed {
    game: Game,
    ticks: Vec<f64>,
    /// Once a boss has lost a part it is less busy, and is timed no more.
    is_whole: bool,
}

impl Timed {
    fn new(scenario: &str) -> Self {
        let setup = Setup::load(Source::new("bench", scenario.as_bytes()), None).unwrap();
        Self {
            game: Game::new(&setup),
            ticks: Vec::new(),
            is_whole: true,
        }
    }

    fn take_turn(&mut self) {
        let is_part_lost = |event: &Event| matches!(event, Event::Destroyed { kind, .. } if ["turret", "bay"].contains(&kind.name()));
        for _ in 0..TURN {
            if !self.is_whole {
                return;
            }
            let start = Instant::now();
            self.game.step(&Inputs::default());
            let events = self.game.take_events();
            self.ticks.push(start.elapsed().as_secs_f64() * 1e6);
            self.is_whole = !events.iter().any(|it| is_part_lost(&it.event));
        }
    }
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

fn main() {
    let mut games = vec![("Orbit with 20 raiders".to_owned(), RAIDERS.to_owned())];
    games.extend(
        (SectorKind::BOSSES.into_iter().zip(1..))
            .map(|(boss, act)| (boss.to_string(), boss_fight(boss, act))),
    );
    let round = |seed| {
        let start = |(_, scenario): &(_, _)| Timed::new(&format!("seed = {seed}\n{scenario}"));
        let mut timed: Vec<_> = games.iter().map(start).collect();
        (0..SECONDS).for_each(|_| timed.iter_mut().for_each(Timed::take_turn));
        timed.into_iter().map(|it| it.ticks).collect::<Vec<_>>()
    };
    let rounds: Vec<_> = (0..SEEDS).map(round).collect();

    for (index, (name, _)) in games.iter().enumerate() {
        let ticks: usize = rounds.iter().map(|round| round[index].len()).sum();
        println!("{name}, {ticks} ticks");
        for (row, share) in [("median", 0.5), ("99th percentile", 0.99)] {
            let of = |index: usize| {
                rounds
                    .iter()
                    .map(move |it| quantile(it[index].clone(), share))
            };
            let micros = quantile(of(index).collect(), 0.5);
            let ratios: Vec<_> = of(index)
                .zip(of(0))
                .map(|(own, orbit)| own / orbit)
                .collect();
            let [least, ratio, most] = [0.0, 0.5, 1.0].map(|it| quantile(ratios.clone(), it));
            println!("  {row}: {micros:.0} µs, {ratio:.2} times Orbit's ({least:.2} to {most:.2})");
        }
    }
}
