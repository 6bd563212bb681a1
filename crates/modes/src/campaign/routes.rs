//! Draws the routes that lead to the next sector.

use deflection_rules::run::{Route, Run, SECTORS, SectorKind, act_of};
use deflection_world::prelude::*;

use super::{progress::Purpose, refit};

/// What each later act adds to a route's salvage, as a share.
const ACT_BONUS: f32 = 0.25;
/// The chance that a route pays half its salvage and a component.
const WITH_PRIZE: f32 = 0.45;

/// Two or three routes, the least threatening first.
pub(super) fn draw(run: &Run, seed: u64, rules: &Rules) -> Vec<Route> {
    let mut chance = Purpose::Routes.chance(seed, run.sector);
    let last = run.route.as_ref().map(|route| route.kind);
    let mut kinds: Vec<_> = (SectorKind::ALL.iter().copied())
        .filter(|kind| !kind.is_boss() && Some(*kind) != last)
        .collect();
    let boss = SectorKind::boss_of(run.sector, seed);
    let threats: &[u32] = match boss {
        Some(_) => &[1, 2],
        None if run.sector <= 2 => &[1, 2],
        None => &[1, 2, 3],
    };
    let is_new = |key: &String| run.ships.iter().any(|ship| !ship.components.contains(key));
    let mut prizes: Vec<_> = refit::available(run, rules).filter(is_new).collect();
    // The cheapest are what ships start with, and no prize.
    let cheapest = rules
        .components
        .values()
        .map(|component| component.price)
        .min();
    prizes.retain(|key| Some(rules.components[key].price) != cheapest);
    prizes.retain(|key| run.prize.as_ref() != Some(key));

    let act = 1.0 + ACT_BONUS * (act_of(run.sector) - 1) as f32;
    let route = |&threat: &u32| {
        let has_prize = match boss {
            Some(_) => threat > 1 && run.sector < SECTORS,
            None => chance.happens(WITH_PRIZE),
        };
        let component = has_prize.then(|| chance.take(&mut prizes)).flatten();
        let share = if component.is_some() { 0.5 } else { 1.0 };
        Route {
            kind: boss.or_else(|| chance.take(&mut kinds)).unwrap_or_default(),
            threat,
            salvage: (rules.campaign().reward as f32 * act * share * threat as f32).min(1e6) as u32,
            component,
        }
    };
    threats.iter().map(route).collect()
}
