//! A run as it is saved, and which of two saves is further on.

use std::cmp::Reverse;

use deflection_rules::{
    Difficulty, read_seed,
    run::{Run, RunShip, Stage},
};
use serde::{Deserialize, Serialize, Serializer};

use crate::Unranked;

/// A run, and what it takes to go on with it. Each key has a default, so that one bad line loses no other.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedRun {
    /// An id that no other run has.
    pub id: String,
    #[serde(serialize_with = "write_seed", deserialize_with = "read_seed")]
    pub seed: u64,
    pub difficulty: Difficulty,
    #[serde(rename = "daily")]
    pub is_daily: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unranked: Option<Unranked>,
    /// In an online run, the players who fly from this machine. Any other run has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<usize>,
    pub run: Run,
}

/// Writes a seed as a number, or as a string if it is too large for a number in TOML.
fn write_seed<S: Serializer>(seed: &u64, to: S) -> Result<S::Ok, S::Error> {
    match i64::try_from(*seed) {
        Ok(seed) => to.serialize_i64(seed),
        Err(_) => to.collect_str(seed),
    }
}

impl SavedRun {
    /// Whether it is played online, and so is saved beside the solo run.
    pub fn is_online(&self) -> bool {
        !self.players.is_empty()
    }

    /// The salvage that it would bring home if it ended now.
    pub fn salvage(&self) -> u32 {
        salvage_home(self.run.collected, self.unranked)
    }

    /// Gives a run from before there were mods one pick for each that it would have had by now.
    pub(super) fn owe_mods(&mut self) {
        let run = &mut self.run;
        for ship in &mut run.ships {
            // A refit brings its own when it begins.
            let is_to_come = run.stage < Stage::Sector && ship.stock.is_none();
            ship.picks = run.sector - u32::from(is_to_come);
        }
    }

    /// Whether it is further on than another save of the same run.
    pub fn is_past(&self, other: &Self) -> bool {
        self.progress() > other.progress()
    }

    /// This never falls as a run goes on, and each choice and each hit raises it. Format 1 counted no
    /// choices, but its refit draws its stock, spends salvage, takes from the stock, removes components and launches.
    fn progress(&self) -> impl Ord + use<> {
        let run = &self.run;
        let total = |of: fn(&RunShip) -> u64| run.ships.iter().map(of).fold(0, u64::saturating_add);
        let won = (run.collected, total(|ship| ship.score), run.captured.len());
        let refit = (
            total(|ship| u64::from(ship.ready) + u64::from(ship.stock.is_some())),
            Reverse(total(|ship| ship.salvage.into())),
            Reverse(total(|ship| ship.stock.iter().flatten().count() as u64)),
            Reverse(total(|ship| ship.components.len() as u64)),
        );
        let mark = (
            self.unranked == Some(Unranked::Cheats),
            self.unranked.is_some(),
        );
        let hits = (
            total(|ship| ship.mods.len() as u64),
            total(|ship| ship.damage.into()),
        );
        (run.sector, run.stage, won, run.choices, refit, hits, mark)
    }
}

/// How much of a run's salvage goes into the sphere: all of it, unless a cheat was used.
pub fn salvage_home(collected: u32, unranked: Option<Unranked>) -> u32 {
    match unranked {
        Some(Unranked::Cheats) => 0,
        _ => collected,
    }
}
