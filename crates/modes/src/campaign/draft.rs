//! Which mods are offered. They lean toward what a ship has, so that a build can be aimed at.

use deflection_rules::run::{Run, RunShip};
use deflection_world::prelude::*;

use super::progress::Purpose;

const OFFERED: usize = 3;
/// A mod is this many more times as likely for each of its family that the ship has, and if it would make a combination.
const FOR_KIN: usize = 1;
const FOR_COMBINATION: usize = 2;

/// How many of a ship's mods are of this one's family, and whether it would make a combination with them.
pub(super) fn affinity(key: &str, ship: &RunShip, rules: &Rules) -> (usize, bool) {
    let family = |key: &str| rules.mods.get(key).map(|own| &own.family);
    let kin = ship.mods.iter().filter(|held| family(held) == family(key));
    let is_made = |needs: &[String]| {
        needs.iter().any(|need| need == key)
            && needs
                .iter()
                .all(|need| need == key || ship.mods.contains(need))
    };
    (
        kin.count(),
        rules.combinations.values().any(|own| is_made(&own.needs)),
    )
}

/// The keys of the mods that a player may take now. The same run always gives the same.
pub fn mods_on_offer(run: &Run, player: usize, seed: u64, rules: &Rules) -> Vec<String> {
    let ship = &run.ships[player];
    let mut chance =
        Purpose::Mods(player).chance(seed ^ (ship.mods.len() as u64) << 40, run.sector);
    let can_take = rules.mods.iter().filter(|(key, own)| {
        !ship.mods.contains(key)
            && run.is_open(&own.opened_by)
            && own.needs.iter().all(|need| ship.mods.contains(need))
    });
    let tickets = can_take.flat_map(|(key, _)| {
        let (kin, combines) = affinity(key, ship, rules);
        std::iter::repeat_n(
            key,
            1 + FOR_KIN * kin + FOR_COMBINATION * usize::from(combines),
        )
    });
    let tickets: Vec<_> = tickets.collect();
    // A reroll gives none of the last three again, while there are others.
    let mut offered = Vec::new();
    for _ in 0..=ship.rerolls {
        let (mut stale, mut fresh): (Vec<_>, Vec<_>) =
            tickets.iter().partition(|key| offered.contains(*key));
        offered.clear();
        while offered.len() < OFFERED
            && let Some(key) = chance.take(&mut fresh).or_else(|| chance.take(&mut stale))
        {
            fresh.retain(|other| *other != key);
            stale.retain(|other| *other != key);
            offered.push(key);
        }
    }
    offered.into_iter().cloned().collect()
}

/// Gives a player a mod, with an event for it and for each combination that it makes.
pub(super) fn take(spawner: &mut Spawner, ship: &mut RunShip, player: usize, key: String) {
    let rules = &spawner.rules;
    ship.mods.push(key.clone());
    ship.picks = ship.picks.saturating_sub(1);
    let made = rules
        .combinations_of(&ship.mods)
        .filter(|(_, own)| own.needs.contains(&key));
    let made: Vec<_> = made.map(|(key, _)| key.clone()).collect();
    spawner.log(Event::Upgraded { key, player });
    for key in made {
        spawner.log(Event::Combined { key, player });
    }
}

/// Takes the first mod on offer for each pick that a player has left.
pub(super) fn take_the_rest(spawner: &mut Spawner, run: &mut Run, player: usize, seed: u64) {
    while run.ships[player].picks > 0 {
        match mods_on_offer(run, player, seed, &spawner.rules)
            .into_iter()
            .next()
        {
            Some(key) => take(spawner, &mut run.ships[player], player, key),
            None => run.ships[player].picks = 0,
        }
    }
}
