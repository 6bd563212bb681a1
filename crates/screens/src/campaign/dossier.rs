//! What is said of a run at its end: the build, what did the damage, and what the enemy learned.

use std::{cmp::Reverse, collections::BTreeMap};

use deflection_game::{
    Setup,
    rules::Rules,
    run::{Run, RunShip},
};
use deflection_platform::own_address;

use crate::prelude::*;

/// How many sources of damage are named.
const SOURCES: usize = 5;

/// The names of a ship's mods and combinations.
pub(super) fn mod_names(rules: &Rules, ship: &RunShip) -> String {
    let mods = ship.mods.iter().filter_map(|key| rules.mods.get(key));
    let all = mods.chain(rules.combinations_of(&ship.mods).map(|(_, own)| own));
    all.map(|own| own.name.as_str())
        .collect::<Vec<_>>()
        .join(", ")
}

/// "Bait: Ricochet, Gold rush · Graze: Static", with the largest family first.
pub(super) fn mods_by_family(rules: &Rules, ship: &RunShip) -> String {
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for own in ship.mods.iter().filter_map(|key| rules.mods.get(key)) {
        families.entry(&own.family).or_default().push(&*own.name);
    }
    let mut families = Vec::from_iter(families);
    families.sort_by_key(|(_, names)| Reverse(names.len()));
    let lists = (families.iter()).map(|(family, names)| format!("{family}: {}", names.join(", ")));
    Vec::from_iter(lists).join(" · ")
}

/// "Combinations: Lightning rod", or nothing if the ship has none.
pub(super) fn combinations(rules: &Rules, ship: &RunShip) -> String {
    match Vec::from_iter(rules.combinations_of(&ship.mods).map(|(_, own)| &*own.name)) {
        none if none.is_empty() => String::new(),
        names => format!("Combinations: {}", names.join(", ")),
    }
}

fn per_cent(part: u32, all: u64) -> u64 {
    (100 * u64::from(part) + all / 2) / all.max(1)
}

/// "Damage dealt: the gun 40%, Static 22%, Deflect 15%."
pub(super) fn damage(rules: &Rules, ship: &RunShip) -> String {
    let mut dealt: Vec<_> = ship.log.dealt.iter().collect();
    dealt.sort_by_key(|(_, damage)| Reverse(**damage));
    let all = dealt.iter().map(|(_, damage)| u64::from(**damage)).sum();
    let shares = dealt.iter().take(SOURCES).map(|(key, damage)| {
        let name = rules.mod_or_combination(key).map_or(*key, |own| &own.name);
        format!("{name} {}%", per_cent(**damage, all))
    });
    match shares.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => "You did no damage at all.".to_owned(),
        shares => format!("Damage dealt: {shares}."),
    }
}

/// How often the player outwitted the enemy, or else how to.
pub(super) fn wits(ship: &RunShip) -> String {
    match (ship.log.returns, ship.log.baits) {
        (0, _) => "You sent nothing back. A Deflect hits far harder than your gun.".to_owned(),
        (_, 0) => "No enemy fell to a bait. Dodge when one is behind you.".to_owned(),
        (returns, baits) => format!("Sent back: {returns}. Destroyed by baits: {baits}."),
    }
}

/// "You broke left 71% of the time."
pub(super) fn habit(ship: &RunShip) -> String {
    let ways = [
        "broke left",
        "broke right",
        "dodged by thrust alone",
        "ignored their signals",
    ];
    let all = ship.log.answers.iter().copied().map(u64::from).sum();
    match ship
        .log
        .answers
        .into_iter()
        .zip(ways)
        .max_by_key(|(times, _)| *times)
    {
        Some((times @ 1.., way)) => {
            let share = per_cent(times, all);
            let advice = if share > 60 {
                " The learners count on it."
            } else {
                ""
            };
            format!("You {way} {share}% of the time.{advice}")
        }
        _ => "They learned nothing about you.".to_owned(),
    }
}

/// The dossier as one line, which ends with the way to play the same run: a link, or a command from a
/// build that knows of no page.
pub(super) fn line(setup: &Setup, run: &Run, player: usize, result: &str) -> String {
    let (rules, ship) = (setup.rules(), &run.ships[player]);
    let keys = [
        ("mode", setup.scenario.mode.to_string()),
        ("seed", setup.scenario.seed.to_string()),
        ("difficulty", setup.sheet.difficulty().to_string()),
        ("level", run.level.to_string()),
        ("closed", run.closed.join(",")),
    ];
    let keys = keys.iter().filter(|(_, value)| !value.is_empty());
    let way = match own_address() {
        Some(address) => format!(
            "{address}?{}",
            Vec::from_iter(keys.map(|(key, value)| format!("{key}={value}"))).join("&")
        ),
        None => format!(
            "deflection {}",
            Vec::from_iter(keys.map(|(key, value)| format!("--{key} {value}"))).join(" ")
        ),
    };
    let mods = Some(mod_names(rules, ship)).filter(|names| !names.is_empty());
    let mods = mods.unwrap_or_else(|| "no mods".to_owned());
    format!(
        "Deflection: {result}, with {mods}. {} {} Play it: {way}",
        damage(rules, ship),
        habit(ship)
    )
}
