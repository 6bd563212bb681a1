//! The pilot's routes and refits. They are inputs, as a player's are.

use deflection_rules::{
    run::{Pick, RunShip},
    scenario::Pilot,
};
use deflection_world::prelude::*;

use super::{offers::Offers, progress::Progress};

/// It mends the hull to this share before it buys anything, and takes the safest route below that.
const SOUND: f32 = 0.75;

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
        let is_sound = ship.damage as f32 <= (1.0 - SOUND) * rules.full_hull(ship) as f32;
        let mut whim = Chance::of(
            !scenario.seed,
            u64::from(run.sector) << 8 | offer.player as u64,
        );
        let wishes = offer.options.iter().enumerate().map(|(index, pick)| {
            let whim = whim.between([0.0, 1.0]);
            let wish = match pick {
                Pick::Route(_) if is_sound => whim,
                Pick::Route(_) => -(index as f32),
                Pick::Launch => 0.0,
                Pick::Repair { .. } if is_sound => 1.0,
                Pick::Repair { .. } => 3.0,
                Pick::Fit { component, price } if is_better(component, ship, &rules) => {
                    whim + if *price == 0 { 4.0 } else { 2.0 }
                }
                Pick::Fit { .. } | Pick::Remove { .. } => -1.0,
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

/// It goes by price, as a newcomer might.
fn is_better(component: &str, ship: &RunShip, rules: &Rules) -> bool {
    rules.components.get(component).is_some_and(|new| {
        (rules.fitted(ship)).all(|old| old.slot() != new.slot() || old.price < new.price)
    })
}
