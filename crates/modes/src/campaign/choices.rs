//! The pilot's routes and refits. They are inputs, as a player's are.

use deflection_rules::{
    rules::Slot,
    run::{Pick, RunShip},
    scenario::Pilot,
};
use deflection_world::prelude::*;

use super::{draft::affinity, offers::Offers, progress::Progress};

/// It mends the hull to this share before it buys anything, and takes the safest route below that.
const SOUND_HULL: f32 = 0.75;
/// It pays for other mods if it likes none of those on offer this much.
const GOOD_LIKING: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Choose, choose);
}

fn choose(
    rules: Res<Rules>,
    scenario: Res<Scenario>,
    offers: Res<Offers>,
    run: Res<Progress>,
    mut inputs: ResMut<TickInputs>,
) {
    for offer in &offers.0 {
        if scenario.players[offer.player].pilot != Pilot::Auto {
            continue;
        }
        let ship = &run.ships[offer.player];
        let is_sound = ship.damage as f32 <= (1.0 - SOUND_HULL) * rules.full_hull(ship) as f32;
        let mut whim = Chance::of(
            !scenario.seed,
            u64::from(run.sector) << 8 | offer.player as u64,
        );
        let liking = |key: &str| liking(key, ship, scenario.seed, &rules);
        let has_good_mod = (offer.options.iter())
            .any(|pick| matches!(pick, Pick::Mod { key } if liking(key) >= GOOD_LIKING));
        let wishes = offer.options.iter().enumerate().map(|(index, pick)| {
            let whim = whim.between([0.0, 1.0]);
            let wish = match pick {
                Pick::Route(_) if is_sound => whim,
                Pick::Route(_) => -(index as f32),
                Pick::Launch => 0.0,
                Pick::Fit { .. } | Pick::Rank { .. } | Pick::Bargain { .. }
                    if !rules.autopilot.shops =>
                {
                    -1.0
                }
                Pick::Repair { .. } if is_sound => 1.0,
                Pick::Repair { .. } => 3.0,
                Pick::Fit { component, price } if is_better(component, ship, &rules) => {
                    whim + if *price == 0 { 4.0 } else { 2.0 }
                }
                Pick::Mod { key } => 20.0 + whim + liking(key),
                Pick::Reroll { .. }
                    if !has_good_mod && ship.rerolls < 2 && has_a_build(ship, &rules) =>
                {
                    100.0
                }
                Pick::Rank {
                    component, rank, ..
                } => {
                    let is_for_combat = matches!(
                        rules.slot_of(component),
                        Some(Slot::Gun | Slot::Turret | Slot::Defence)
                    );
                    0.9 - 0.2 * *rank as f32 + 0.3 * f32::from(is_for_combat)
                }
                Pick::Bargain { .. } if is_sound && whim > 0.5 => 5.0,
                Pick::Fit { .. }
                | Pick::Remove { .. }
                | Pick::Reroll { .. }
                | Pick::Bargain { .. } => -1.0,
            };
            (wish, index)
        });
        let best = wishes.max_by(|a, b| a.0.total_cmp(&b.0));
        inputs
            .0
            .commands
            .extend(best.map(|(_, option)| Command::Choose {
                player: offer.player as u8,
                option: option as u8,
            }));
    }
}

/// How much it wants a mod, beside the others. Its tastes differ from run to run, and always include a family that needs wits.
fn liking(key: &str, ship: &RunShip, seed: u64, rules: &Rules) -> f32 {
    let (family, (kin, combines)) = (&rules.mods[key].family, affinity(key, ship, rules));
    let for_wits = &rules.campaign().wit_families;
    let favourite = for_wits.get((seed % for_wits.len().max(1) as u64) as usize);
    let place = rules.families().iter().position(|own| own == family);
    let taste = Chance::of(seed, place.unwrap_or(0) as u64).between([-1.5, 1.5]);
    match rules.autopilot.family.as_str() {
        _ if !rules.autopilot.outwits && for_wits.contains(family) => -10.0,
        "random" => 0.0,
        own if own == family => 10.0,
        _ => {
            kin as f32
                + 2.0 * f32::from(combines)
                + taste
                + 3.0 * f32::from(favourite == Some(family))
        }
    }
}

/// Whether it has begun a build, or been told of one.
fn has_a_build(ship: &RunShip, rules: &Rules) -> bool {
    let family = &rules.autopilot.family;
    family != "random" && !(family.is_empty() && ship.mods.is_empty())
}

/// Whether a component is better than the one in its slot. The pilot goes by price, as a newcomer
/// might, and counts each rank as 20 more.
fn is_better(component: &str, ship: &RunShip, rules: &Rules) -> bool {
    rules.components.get(component).is_some_and(|new| {
        (ship.components.iter().zip(rules.fitted(ship))).all(|(key, old)| {
            old.slot() != new.slot() || old.price + 20 * (ship.rank(key) - 1) < new.price
        })
    })
}
