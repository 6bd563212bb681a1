//! Times each tick of the campaign's busiest fights, against Orbit with 20 raiders.
//!
//! The games take turns a second at a time, so that whatever else the machine is doing slows all alike.

mod timing;

use deflection_game::{
    Game,
    enemies::Boss,
    run::SectorKind::{self, *},
    world::{Champion, Hull},
};
use timing::{RAIDERS, SEEDS, micros, quantile, report, start, step};

/// The guns that put the most shots in flight, the costliest aimers and laws, and the busiest defences.
const SHIPS: [&str; 4] = [
    "'repeater', 'sweep-turret', 'predictive-torpedoes', 'lead-marker', 'point-defence'",
    "'scatter', 'deadeye-turret', 'pn3d-torpedoes', 'plotter', 'jammer'",
    "'beam', 'deadeye-turret', 'mines', 'radar', 'decoys'",
    "'scatter', 'sweep-turret', 'harpoon', 'lead-marker', 'shield'",
];
/// Ten mods for each, as a ship has in the last act, from the families that make the most bodies.
const MODS: [&str; 4] = [
    "'wingman', 'press-gang', 'retort', 'squadron', 'bomber-wing', 'heavy-rounds', 'needle', 'twist-the-knife', 'hair-trigger', 'second-opinion'",
    "'fools-gold', 'small-change', 'ricochet', 'turncoat', 'gold-rush', 'counter-battery', 'stowaway', 'warhead', 'time-on-target', 'litter'",
    "'attraction', 'pothole', 'slingshot', 'sinkhole', 'event-horizon', 'sling', 'moonlets', 'shrapnel', 'belt', 'avalanche'",
    "'parting-gift', 'false-ghost', 'poltergeist', 'vanishing-act', 'haunting', 'prism', 'wide-ring', 'shock-ring', 'return-to-sender', 'chain-letter'",
];
const FIGHTS: [SectorKind; 7] = [Belt, Moons, Fortress, Serpent, Mothership, Twins, Warlord];
const SECONDS: u32 = 40;
const TURN: u32 = 60;

/// Four autopilots at the highest threat, as late in a run as the sector can come. The hulls last on both sides.
fn fight(kind: SectorKind) -> String {
    let ship = |(components, mods)| {
        format!(
            "[[player]]\npilot = 'auto'\n[[run.ship]]\ncomponents = [{components}]\nmods = [{mods}]"
        )
    };
    let ships = Vec::from_iter(SHIPS.into_iter().zip(MODS).map(ship));
    let hulls = if kind.is_boss() {
        format!("campaign.boss.{kind} = {{ hull = 1000, part_hull = 1000 }}")
    } else {
        format!("campaign.sector.{kind}.enemies = [100]")
    };
    format!(
        "mode = 'campaign'\nwaves = true\ndifficulty = 'hard'\nrules = {{ ship.hull = 1000, {hulls} }}
        [run]\nsector = {}\nroute = {{ kind = '{kind}', threat = 3 }}\n{}",
        kind.numbers().last().unwrap_or(1),
        ships.join("\n"),
    )
}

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
