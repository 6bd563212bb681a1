//! What a player can do to a ship between two sectors.

use deflection_rules::run::{ForSale, MOST_SALVAGE, Offer, Pick, Run, RunShip, Stop, TOP_RANK};
use deflection_world::prelude::*;

use super::{draft::mods_on_offer, progress::Purpose};

/// This many of the components that were captured last are always on sale.
const NEWEST: usize = 2;
/// A trader has this many more components on sale, at this share of their prices.
const TRADERS_STOCK: u32 = 3;
const TRADERS_PRICES: f32 = 0.7;
/// The most times that mods can be drawn again in one refit.
const MOST_REROLLS: u32 = 20;

/// The keys of the components that can be offered.
pub(super) fn available(run: &Run, rules: &Rules) -> impl Iterator<Item = String> {
    (rules.components.iter())
        .filter(|(key, component)| !component.must_be_captured() || run.captured.contains(key))
        .map(|(key, _)| key.clone())
}

fn stop(run: &Run) -> Option<Stop> {
    run.route.as_ref()?.stop
}

fn pay(ship: &mut RunShip, salvage: u32) {
    ship.salvage = ship.salvage.saturating_add(salvage).min(MOST_SALVAGE);
}

/// Opens one player's refit, with a mod to choose and whatever lies on the route.
pub(super) fn begin(run: &mut Run, player: usize, seed: u64, rules: &Rules) {
    let (stock, stop) = (draw_stock(run, player, seed, rules), stop(run));
    let spare_prize = run.price_of_spare_prize(player, rules);
    let mut bargains: Vec<_> = (rules.bargains.keys())
        .filter(|key| !run.bargains.contains(key))
        .collect();
    let bargain = Purpose::Bargain
        .chance(seed, run.sector)
        .take(&mut bargains);
    let ship = &mut run.ships[player];
    pay(ship, spare_prize.unwrap_or(0));
    (ship.stock, ship.picks) = (Some(stock), (ship.picks + 1).min(100));
    match stop {
        Some(Stop::Derelict) => ship.damage = ship.damage.saturating_sub(Stop::PLATING),
        Some(Stop::Bargain) => ship.bargain = bargain.cloned(),
        Some(Stop::Trader) | None => {}
    }
}

/// What is on sale to one player: the prize, what was captured last, and a few more at random, for as
/// many slots as may be.
fn draw_stock(run: &Run, player: usize, seed: u64, rules: &Rules) -> Vec<ForSale> {
    let mut chance = Purpose::Stock(player).chance(seed, run.sector);
    let is_lacking = |key: &String| !run.ships[player].components.contains(key);
    let prize = run.prize.clone().filter(is_lacking);
    // The next prize is not for sale, so that it is never something that the ship has.
    let next_prize = run
        .route
        .as_ref()
        .and_then(|route| route.component.as_ref());
    let is_new = |key: &String| is_lacking(key) && Some(key) != next_prize;
    let (more, share) = match stop(run) {
        Some(Stop::Trader) => (TRADERS_STOCK, TRADERS_PRICES),
        _ => (0, 1.0),
    };
    let mut stock: Vec<_> = prize.iter().cloned().collect();
    let newest = run.captured.iter().rev().take(NEWEST);
    for key in newest.filter(|key| is_new(key)) {
        if !stock.contains(key) {
            stock.push(key.clone());
        }
    }
    let mut rest: Vec<_> = (available(run, rules))
        .filter(|key| is_new(key) && !stock.contains(key))
        .collect();
    let mut later = Vec::new();
    for _ in 0..rules.campaign().stock + more {
        if rest.is_empty() {
            rest.append(&mut later);
        }
        let Some(key) = chance.take(&mut rest) else {
            break;
        };
        later.extend(rest.extract_if(.., |other| rules.slot_of(other) == rules.slot_of(&key)));
        stock.push(key);
    }
    let priced = |component: String| ForSale {
        price: if prize.as_ref() == Some(&component) {
            0
        } else {
            (rules.components[&component].price as f32 * share).ceil() as u32
        },
        component,
    };
    stock.into_iter().map(priced).collect()
}

/// The mods that a player may take, and a reroll if they can pay for one.
pub(super) fn mod_options(run: &Run, player: usize, seed: u64, rules: &Rules) -> Vec<Pick> {
    let ship = &run.ships[player];
    let mods = if ship.picks > 0 {
        mods_on_offer(run, player, seed, rules)
    } else {
        Vec::new()
    };
    let price = rules.reroll_price(ship);
    let can_reroll = !mods.is_empty() && price <= ship.salvage && ship.rerolls < MOST_REROLLS;
    let mods = mods.into_iter().map(|key| Pick::Mod { key });
    mods.chain(can_reroll.then_some(Pick::Reroll { price }))
        .collect()
}

/// All that a player can pay for.
pub(super) fn offer(run: &Run, player: usize, seed: u64, rules: &Rules) -> Offer {
    let ship = &run.ships[player];
    let stock = ship.stock.iter().flatten();
    let stock: Vec<_> = stock
        .map(|sale| (sale.component.clone(), sale.price))
        .collect();
    let price = rules.campaign().repair;
    let repair = (ship.damage > 0 && price <= ship.salvage).then_some(Pick::Repair { price });
    let fits = (stock.iter())
        .filter(|(_, price)| *price <= ship.salvage)
        .cloned()
        .map(|(component, price)| Pick::Fit { component, price });
    let removals = (ship.components.iter())
        .filter(|key| rules.slot_of(key).is_some_and(|slot| !slot.is_needed()))
        .cloned()
        .map(|component| Pick::Remove { component });
    let ranks = ship.components.iter().filter_map(|component| {
        let (component, rank) = (component.clone(), ship.rank(component) + 1);
        let price = rules.rank_price(rank);
        (rank <= TOP_RANK && price <= ship.salvage).then_some(Pick::Rank {
            component,
            rank,
            price,
        })
    });
    let survives = |key: &String| ship.damage + rules.bargains[key].damage < rules.full_hull(ship);
    let bargain = ship
        .bargain
        .clone()
        .filter(survives)
        .map(|bargain| Pick::Bargain { bargain });
    let options = [Pick::Launch]
        .into_iter()
        .chain(repair)
        .chain(fits)
        .chain(removals);
    let options = options.chain(mod_options(run, player, seed, rules));
    Offer {
        player,
        options: options
            .chain(ranks)
            .chain(bargain)
            .take(u8::MAX.into())
            .collect(),
        stock,
    }
}

/// Carries out what an option of [`offer`] does to the ship and its salvage.
pub(super) fn apply(ship: &mut RunShip, pick: &Pick, rules: &Rules) {
    match pick {
        Pick::Route(_) | Pick::Mod { .. } => {}
        Pick::Launch => ship.ready = true,
        Pick::Repair { price } => {
            ship.salvage -= price;
            ship.damage -= 1;
        }
        Pick::Fit { component, price } => {
            ship.salvage -= price;
            let replaced =
                (ship.components.iter()).find(|key| rules.slot_of(key) == rules.slot_of(component));
            let resale = replaced.map_or(0, |key| rules.resale(ship, key));
            pay(ship, resale);
            ship.fit(component, rules);
            if let Some(stock) = &mut ship.stock {
                stock.retain(|sale| sale.component != *component);
            }
        }
        Pick::Remove { component } => {
            let resale = rules.resale(ship, component);
            pay(ship, resale);
            ship.components.retain(|key| key != component);
            ship.ranks.remove(component);
        }
        Pick::Reroll { price } => {
            (ship.salvage, ship.rerolls) = (ship.salvage - price, ship.rerolls + 1)
        }
        Pick::Rank {
            component,
            rank,
            price,
        } => {
            ship.salvage -= price;
            ship.ranks.insert(component.clone(), *rank);
        }
        Pick::Bargain { bargain } => {
            let terms = &rules.bargains[bargain];
            pay(ship, terms.salvage);
            ship.picks = (ship.picks + terms.mods).min(100);
            (ship.damage, ship.bargain) = (ship.damage + terms.damage, None);
        }
    }
    // Taking armour off never destroys a ship.
    ship.damage = ship.damage.min(rules.full_hull(ship) - 1);
}
