//! Whether any generated sector harms an idle ship before its player can get their bearings.

use deflection_game::run::{RunShip, SectorKind};
use rand::seq::IndexedRandom;

use super::{
    Campaign, Options, Place,
    play::{Ending, play},
};
use crate::prelude::*;

/// For how many seconds a ship must be safe.
const SAFE: f32 = 3.0;
/// Every sector is tried on one seed for each this many of `--runs`.
const RUNS_A_SEED: u32 = 25;

/// A line of `openings.csv`.
#[derive(Serialize)]
struct Row {
    difficulty: Difficulty,
    kind: SectorKind,
    sector: u32,
    threat: u32,
    seed: u64,
    ship: String,
    hull_lost: u32,
    destroyed: bool,
}

pub(super) fn study(
    campaigns: &[Campaign],
    options: &Options,
    folder: &Folder,
) -> Result<String, Error> {
    let mut places = Vec::new();
    for &kind in SectorKind::ALL {
        for number in kind.numbers() {
            places.extend((0..=3).map(|threat| Place {
                kind,
                number,
                threat,
            }));
        }
    }
    let each = places.len() * options.runs.div_ceil(RUNS_A_SEED) as usize;
    let rows = trials::run("openings", each * campaigns.len(), |case| {
        let (campaign, place) = (&campaigns[case / each], places[case % places.len()]);
        open(campaign, place, trials::rng(options.seed, case))
    });
    let text = format!(
        "Of {} sectors of every kind, number and threat, {} harm an idle ship in their first {SAFE} s, and {} end its run.\n",
        rows.len(),
        rows.iter().filter(|row| row.hull_lost > 0).count(),
        rows.iter().filter(|row| row.destroyed).count(),
    );
    folder.csv("openings.csv", rows)?;
    Ok(text)
}

fn open(campaign: &Campaign, place: Place, mut rng: trials::TrialRng) -> Row {
    let models = campaign.sheet.rules().ship_models();
    let ship = (models.choose(&mut rng)).map_or_else(RunShip::default, |(key, model)| RunShip {
        model: (*key).to_owned(),
        components: model.components.clone(),
        ..RunShip::default()
    });
    let setup = campaign.setup(&mut rng, |run| {
        place.enter(run);
        run.ships.fill(ship.clone());
    });
    let record = play(&setup, None, SAFE, |_| Inputs::default());
    Row {
        difficulty: campaign.difficulty(),
        kind: place.kind,
        sector: place.number,
        threat: place.threat,
        seed: setup.scenario.seed,
        ship: ship.model,
        hull_lost: record.last().hull_lost(),
        destroyed: record.ending == Ending::Destroyed,
    }
}
