//! The choices that a run waits for: each player's first mod, and between two sectors a route and then
//! each player's refit.

use deflection_rules::run::{Offer, Pick, Run, Stage};
use deflection_world::prelude::*;

use super::{
    draft,
    progress::{Progress, Purpose},
    refit, routes,
    sector::Sector,
};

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
    scenario: Res<Scenario>,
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
        run.choices = (run.choices + 1).min(1_000_000);
        refit::apply(&mut run.ships[player], &pick, &spawner.rules);
        match pick {
            Pick::Route(route) => (run.route, run.stage) = (Some(route), Stage::Refit),
            Pick::Fit { component, .. } => spawner.log(Event::Fitted { component, player }),
            Pick::Mod { key } => draft::take(&mut spawner, &mut run.ships[player], player, key),
            Pick::Launch => draft::take_the_rest(&mut spawner, run, player, scenario.seed),
            Pick::Bargain { bargain } if !run.bargains.contains(&bargain) => {
                run.bargains.push(bargain)
            }
            _ => {}
        }
    }
}

/// Draws what a new run has not been given: its doctrine, its first sector, and a mod for each player to choose.
fn set_out(run: &mut Run, seed: u64, rules: &Rules) {
    let open = (rules.doctrines.iter()).filter(|(_, doctrine)| run.is_open(&doctrine.opened_by));
    let drawn = Purpose::Doctrine.chance(seed, 0).take(&mut open.collect());
    run.doctrine = run.doctrine.take().or(drawn.map(|(key, _)| key.clone()));
    run.route = run
        .route
        .take()
        .or_else(|| Some(routes::first(run, seed, rules)));
    for ship in &mut run.ships {
        ship.stock = Some(Vec::new());
        ship.picks += 1;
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
    if sector.is_open() {
        return;
    }
    let present = roster.iter().filter(|player| !player.has_left());
    let mut present: Vec<_> = present.map(|player| player.number).collect();
    present.sort_unstable();
    let (players, waiting, seed) = (present.len(), offers.0.len(), scenario.seed);
    present.retain(|player| offers.0.iter().all(|offer| offer.player != *player));
    let rules = &spawner.rules;
    match progress.stage {
        Stage::Start => {
            if progress.ships.iter().any(|ship| ship.stock.is_none()) {
                set_out(progress.edit(), seed, rules);
            }
            let choosing = present
                .into_iter()
                .filter(|player| progress.ships[*player].picks > 0);
            let each = choosing.map(|player| Offer {
                player,
                options: refit::mod_options(&progress, player, seed, rules),
                stock: Vec::new(),
            });
            offers
                .0
                .extend(each.filter(|offer| !offer.options.is_empty()));
        }
        Stage::Route if waiting == 0 && players > 0 => offers.0.push(Offer {
            // The first choice is of the second sector.
            player: present[(progress.sector as usize + 2 * players - 2) % players],
            options: routes::draw(&progress, seed, rules)
                .into_iter()
                .map(Pick::Route)
                .collect(),
            stock: Vec::new(),
        }),
        Stage::Refit => {
            for player in present {
                if progress.ships[player].stock.is_none() && !progress.ships[player].ready {
                    refit::begin(progress.edit(), player, seed, rules);
                }
                if !progress.ships[player].ready {
                    offers.0.push(refit::offer(&progress, player, seed, rules));
                }
            }
        }
        Stage::Route | Stage::Sector => {}
    }
    if matches!(progress.stage, Stage::Start | Stage::Refit) && offers.0.is_empty() {
        let run = progress.edit();
        (run.stage, run.prize) = (Stage::Sector, None);
        for ship in &mut run.ships {
            (ship.ready, ship.stock, ship.rerolls, ship.bargain) = default();
        }
    }
    for player in 0..progress.ships.len() {
        if progress.stage == Stage::Sector && progress.ships[player].picks > 0 {
            draft::take_the_rest(&mut spawner, progress.edit(), player, seed);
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
