//! Times each tick of the campaign's busiest fights, against Orbit with 20 raiders.
//!
//! The games take turns a second at a time, so that whatever else the machine is doing slows all alike.

mod fights;
mod timing;

use deflection_game::{
    Game,
    enemies::Boss,
    run::SectorKind::{self, *},
    world::{Champion, Hull},
};
use fights::fight;
use timing::{RAIDERS, SEEDS, micros, quantile, report, start, step};

const FIGHTS: [SectorKind; 7] = [Belt, Moons, Fortress, Serpent, Mothership, Twins, Warlord];
const SECONDS: u32 = 40;
const TURN: u32 = 60;

/// Takes a boss to its last phase, which is its busiest, and keeps it there.
fn keep_at_peak(game: &mut Game) {
    let world = game.world_mut();
    for (boss, champion, mut hull) in world
        .query::<(&Boss, &Champion, &mut Hull)>()
        .iter_mut(world)
    {
        hull.0 = if boss.phase < 3 { champion.floor } else { 1000 };
    }
}

/// The microseconds of each tick of Orbit, and of each fight.
fn round(seed: u64) -> [Vec<f64>; 8] {
    let scenario = |index: usize| match index.checked_sub(1) {
        Some(index) => fight(FIGHTS[index]),
        None => format!("pilot = 'auto'\n{RAIDERS}"),
    };
    let mut games: [_; 8] =
        std::array::from_fn(|index| (start(seed, &scenario(index)), Vec::new()));
    for _ in 0..SECONDS {
        for (game, ticks) in &mut games {
            keep_at_peak(game);
            ticks.extend((0..TURN).map(|_| micros(|| step(game))));
        }
    }
    games.map(|(_, ticks)| ticks)
}

fn main() {
    let name = |index: usize| {
        index
            .checked_sub(1)
            .map_or("Orbit with 20 raiders", |index| FIGHTS[index].name())
    };
    let rounds = Vec::from_iter((0..SEEDS).map(round));
    for (title, share) in [("The median", 0.5), ("The 99th percentile", 0.99)] {
        let of_round = |round: &[Vec<f64>; 8]| round.clone().map(|ticks| quantile(ticks, share));
        println!("{title}");
        report(
            std::array::from_fn(name),
            &Vec::from_iter(rounds.iter().map(of_round)),
        );
    }
}
