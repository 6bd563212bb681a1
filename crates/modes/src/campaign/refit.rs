//! What a player can do to a ship between two sectors.

use deflection_rules::run::{ForSale, Offer, Pick, Run, RunShip};
use deflection_world::prelude::*;

use super::progress::Purpose;

/// So many of the components that were captured last are always on sale.
const NEWEST: usize = 2;

/// The keys of the components that can be offered.
pub(super) fn available(run: &Run, rules: &Rules) -> impl Iterator<Item = String> {
    (rules.components.iter())
        .filter(|(key, component)| !component.must_be_captured() || run.captured.contains(key))
        .map(|(key, _)| key.clone())
}

/// What is on sale to one player: the prize, what was captured last, and a few more at random, for as
/// many slots as may be.
pub(super) fn draw_stock(run: &Run, player: usize, seed: u64, rules: &Rules) -> Vec<ForSale> {
    let mut chance = Purpose::Stock(player).chance(seed, run.sector);
    let is_new = |key: &String| !run.ships[player].components.contains(key);
    let prize = run.prize.clone().filter(is_new);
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
    for _ in 0..rules.campaign().stock {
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
            rules.components[&component].price
        },
        component,
    };
    stock.into_iter().map(priced).collect()
}

/// All that a player can pay for.
pub(super) fn offer(ship: &RunShip, player: usize, rules: &Rules) -> Offer {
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
    let options = [Pick::Launch].into_iter().chain(repair);
    Offer {
        player,
        options: options.chain(fits).chain(removals).collect(),
        stock,
    }
}

/// Carries out an option of [`offer`].
pub(super) fn apply(ship: &mut RunShip, pick: &Pick, rules: &Rules) {
    match pick {
        Pick::Route(_) => {}
        Pick::Launch => ship.ready = true,
        Pick::Repair { price } => {
            ship.salvage -= price;
            ship.damage -= 1;
        }
        Pick::Fit { component, price } => {
            ship.salvage -= price;
            ship.fit(component, rules);
            if let Some(stock) = &mut ship.stock {
                stock.retain(|sale| sale.component != *component);
            }
        }
        Pick::Remove { component } => ship.components.retain(|key| key != component),
    }
    // Taking armour off never destroys a ship.
    ship.damage = ship.damage.min(rules.full_hull(ship) - 1);
}
