//! Times each tick of each boss fight at its busiest, against Orbit with 20 raiders.
//!
//! The four games take turns a second at a time, so that whatever else the machine is doing slows all alike.

mod timing;

use deflection_game::{
    Event, Game,
    run::{ACT_LENGTH, SectorKind},
};
use timing::{RAIDERS, SEEDS, micros, quantile, report, start, step};

/// The guns that put the most shots in flight, the costliest aimers and laws, and the busiest defences.
const SHIPS: [&str; 4] = [
    "'repeater', 'sweep-turret', 'predictive-torpedoes', 'lead-marker', 'point-defence'",
    "'scatter', 'deadeye-turret', 'pn3d-torpedoes', 'plotter', 'jammer'",
    "'beam', 'deadeye-turret', 'mines', 'radar', 'decoys'",
    "'scatter', 'sweep-turret', 'predictive-torpedoes', 'lead-marker', 'shield'",
];
const SECONDS: u32 = 40;
const TURN: u32 = 60;

/// Four autopilots against a boss at the highest threat, with hulls that last on both sides.
fn boss_fight(boss: SectorKind, act: u32) -> String {
    let ships = SHIPS
        .map(|ship| format!("[[player]]\npilot = 'auto'\n[[run.ship]]\ncomponents = [{ship}]"));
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
    fn take_turn(&mut self) {
        let is_part_lost = |event: &Event| matches!(event, Event::Destroyed { kind, .. } if ["turret", "bay"].contains(&kind.name()));
        for _ in 0..TURN {
            if !self.is_whole {
                return;
            }
            let mut events = Vec::new();
            self.ticks.push(micros(|| events = step(&mut self.game)));
            self.is_whole = !events.iter().any(|stamped| is_part_lost(&stamped.event));
        }
    }
}

/// The microseconds of each tick of Orbit, and of each boss fight.
fn round(seed: u64) -> [Vec<f64>; 4] {
    let [first, second, third] =
        [1, 2, 3].map(|act| boss_fight(SectorKind::BOSSES[act as usize - 1], act));
    let orbit = format!("pilot = 'auto'\n{RAIDERS}");
    let mut games = [orbit, first, second, third].map(|scenario| Timed {
        game: start(seed, &scenario),
        ticks: Vec::new(),
        is_whole: true,
    });
    for _ in 0..SECONDS {
        games.iter_mut().for_each(Timed::take_turn);
    }
    games.map(|timed| timed.ticks)
}

fn main() {
    let [first, second, third] = SectorKind::BOSSES.map(SectorKind::name);
    let names = ["Orbit with 20 raiders", first, second, third];
    let rounds = Vec::from_iter((0..SEEDS).map(round));
    let counts =
        [0, 1, 2, 3].map(|game| rounds.iter().map(|round| round[game].len()).sum::<usize>());
    for (title, share) in [("The median", 0.5), ("The 99th percentile", 0.99)] {
        let of_round = |round: &[Vec<f64>; 4]| round.clone().map(|ticks| quantile(ticks, share));
        println!("{title}, of {counts:?} ticks");
        report(names, &Vec::from_iter(rounds.iter().map(of_round)));
    }
}
