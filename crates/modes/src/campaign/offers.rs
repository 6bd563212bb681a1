//! The choices between two sectors: a route, and then each player's refit.

use deflection_rules::run::{MOST_SALVAGE, Offer, Pick, Stage};
use deflection_world::prelude::*;

use super::{progress::Progress, refit, routes, sector::Sector};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Offers>()
        .register_resource_state::<Offers>()
        .add_to_phase(Phase::Command, choose)
        .add_to_phase(Phase::Describe, describe);
}

/// The offers that wait for a choice, oldest first. A player has at most one.
#[derive(Resource, Default, Clone, Save)]
pub struct Offers(pub Vec<Offer>);

/// Carries out this tick's choices. One for which there is no such option does nothing.
fn choose(
    mut spawner: Spawner,
    inputs: Res<TickInputs>,
    mut offers: ResMut<Offers>,
    mut progress: ResMut<Progress>,
) {
    for command in &inputs.commands {
        if let Command::Leave { player } = *command {
            offers.0.retain(|offer| offer.player != usize::from(player));
        }
        let Command::Choose { player, option } = *command else {
            continue;
        };
        let (player, option) = (usize::from(player), usize::from(option));
        let is_meant = |offer: &mut Offer| offer.player == player && option < offer.options.len();
        let Some(mut offer) = offers.0.extract_if(.., is_meant).next() else {
            continue;
        };
        let (run, pick) = (progress.edit(), offer.options.swap_remove(option));
        refit::apply(&mut run.ships[player], &pick, &spawner.rules);
        match pick {
            Pick::Route(route) => (run.route, run.stage) = (Some(route), Stage::Refit),
            Pick::Fit { component, .. } => spawner.log(Event::Fitted { component, player }),
            _ => {}
        }
    }
}

/// Makes the offers that the run is waiting for, and moves it on to its sector once all are ready.
pub(super) fn offer(
    mut spawner: Spawner,
    mut offers: ResMut<Offers>,
    mut progress: ResMut<Progress>,
    scenario: Res<Scenario>,
    sector: Res<Sector>,
    roster: Query<&Player>,
) {
    if sector.is_open() || progress.stage == Stage::Sector {
        return;
    }
    let present = roster.iter().filter(|player| !player.has_left());
    let mut present: Vec<_> = present.map(|player| player.number).collect();
    present.sort_unstable();
    let (players, waiting) = (present.len(), offers.0.len());
    if progress.stage == Stage::Route && waiting == 0 && players > 0 {
        let routes = routes::draw(&progress, scenario.seed, &spawner.rules);
        offers.0.push(Offer {
            // The first choice is of the second sector.
            player: present[(progress.sector as usize + 2 * players - 2) % players],
            options: routes.into_iter().map(Pick::Route).collect(),
            stock: Vec::new(),
        });
    } else if progress.stage == Stage::Refit {
        for player in present {
            if progress.ships[player].ready || offers.0.iter().any(|offer| offer.player == player) {
                continue;
            }
            if progress.ships[player].stock.is_none() {
                let stock = refit::draw_stock(&progress, player, scenario.seed, &spawner.rules);
                let amends = progress.price_of_spare_prize(player, &spawner.rules);
                let ship = &mut progress.edit().ships[player];
                ship.salvage = (ship.salvage + amends.unwrap_or(0)).min(MOST_SALVAGE);
                ship.stock = Some(stock);
            }
            (offers.0).push(refit::offer(
                &progress.ships[player],
                player,
                &spawner.rules,
            ));
        }
        if offers.0.is_empty() {
            let run = progress.edit();
            (run.stage, run.prize) = (Stage::Sector, None);
            for ship in &mut run.ships {
                (ship.ready, ship.stock) = (false, None);
            }
        }
    }
    for offer in &offers.0[waiting..] {
        spawner.log(Event::Offered {
            options: offer.options.clone(),
            player: offer.player,
        });
    }
}

fn describe(offers: Res<Offers>, mut frame: ResMut<Frame>) {
    frame.offers.clone_from(&offers.0);
}
