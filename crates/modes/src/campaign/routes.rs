//! The routes that lead to the next sector.

use deflection_rules::run::{Route, Run, SECTORS, act_of};
use deflection_world::prelude::*;

use super::{
    map::{map_of_act, reward},
    progress::Purpose,
    refit,
};

/// The chance that a route pays half its salvage and a component.
const WITH_PRIZE: f32 = 0.45;

/// The way to the sector in which a run starts.
pub(super) fn first(run: &Run, seed: u64, rules: &Rules) -> Route {
    let mut places = map_of_act(act_of(run.sector), seed, rules).into_iter();
    let place = places.find(|place| place.sector == run.sector && place.route.lane == 1);
    let prize =
        Some(&rules.campaign().first_prize).filter(|key| run.sector == 1 && is_new(run, key));
    Route {
        component: prize.cloned(),
        stop: None,
        ..place.map(|place| place.route).unwrap_or_default()
    }
}

fn is_new(run: &Run, component: &String) -> bool {
    (run.ships.iter()).all(|ship| !ship.components.contains(component))
}

/// Two or three routes, the least threatening first. A boss has two, of which the harder has a prize.
pub(super) fn draw(run: &Run, seed: u64, rules: &Rules) -> Vec<Route> {
    let mut chance = Purpose::Routes.chance(seed, run.sector);
    let map = map_of_act(act_of(run.sector), seed, rules);
    let lane = run.route.as_ref().map(|route| route.lane);
    let last =
        (map.iter()).find(|place| place.sector + 1 == run.sector && Some(place.route.lane) == lane);
    let mut routes: Vec<_> = (map.iter())
        .filter(|place| {
            place.sector == run.sector
                && last.is_none_or(|last| last.exits.contains(&place.route.lane))
        })
        .map(|place| place.route.clone())
        .collect();
    if let [boss] = &routes[..] {
        routes.push(Route {
            threat: 2,
            salvage: reward(run.sector, 2, rules),
            ..boss.clone()
        });
    }
    routes.sort_by_key(|route| route.threat);

    // The cheapest are what ships start with, and no prize.
    let cheapest = rules
        .components
        .values()
        .map(|component| component.price)
        .min();
    let mut prizes: Vec<_> = refit::available(run, rules)
        .filter(|key| is_new(run, key) && run.prize.as_ref() != Some(key))
        .filter(|key| Some(rules.components[key].price) != cheapest)
        .collect();
    for route in &mut routes {
        let has_prize = if route.kind.is_boss() {
            route.threat > 1 && run.sector != SECTORS
        } else {
            !route.elite && chance.happens(WITH_PRIZE)
        };
        route.component = has_prize.then(|| chance.take(&mut prizes)).flatten();
        route.salvage /= 1 + u32::from(route.component.is_some());
    }
    routes
}
