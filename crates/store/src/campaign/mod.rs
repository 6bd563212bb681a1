//! The salvage in the Dyson sphere, and the runs that can be continued.
//!
//! Several copies of the game may each have a save of one run, so two rules hold throughout. A save is
//! replaced only by one that is further on. A run adds to the sphere the most that it has ended with.

mod file;
mod run;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use deflection_rules::{rules::Rules, run::LAST_SECTOR};
use serde::{Deserialize, Serialize};

pub use self::run::{SavedRun, salvage_home};

/// The most online runs that are kept. To make room, the one that was played longest ago is given up.
const MOST_ONLINE: usize = 10;

/// All that the campaign keeps.
#[derive(Resource, Debug, Default, Clone, PartialEq)]
pub struct SavedCampaign {
    /// The salvage that has built the Dyson sphere.
    pub brought_home: u32,
    /// How each run has ended, by its id. For a run that is still saved, it holds only the salvage brought home.
    endings: BTreeMap<String, Ending>,
    /// The feats that runs have done. A feat for building the sphere is judged by `brought_home` instead.
    pub feats: BTreeSet<String>,
    /// The highest level that is open.
    pub level: u32,
    /// The run that can be continued.
    pub current: Option<SavedRun>,
    /// The online runs that can be hosted again. The last is the one that was played last.
    pub online: Vec<SavedRun>,
}

/// How a run ended.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ending {
    /// What it brought home.
    pub salvage: u32,
    /// No save of it from this sector or an earlier one goes on. With 0, it has only brought salvage home.
    pub sector: u32,
    /// Its points, unless it was given up or is unranked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub won: bool,
}

impl Ending {
    /// Format 1 says only that a run has ended, and that its salvage is in the sphere.
    const UNKNOWN: Self = Self {
        salvage: 0,
        sector: LAST_SECTOR + 1,
        score: Some(0),
        won: false,
    };

    /// The ending of a run that has brought this salvage home, and may yet go on.
    pub fn of_salvage(salvage: u32) -> Self {
        Self {
            salvage,
            ..default()
        }
    }

    /// Whether the run was played to its end in this sector.
    pub fn is_result_in(&self, sector: u32) -> bool {
        self.score.is_some() && [sector, Self::UNKNOWN.sector].contains(&self.sector)
    }
}

/// Why a run cannot be the one to continue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Ended,
    AnotherRun,
    /// Another copy of the game has taken it further.
    Overtaken,
}

impl SavedCampaign {
    /// The keys of the feats that have not been done.
    pub fn closed(&self, rules: &Rules) -> Vec<String> {
        let left = (rules.feats.iter()).filter(|(key, feat)| {
            !self.feats.contains(*key) && !(1..=self.brought_home).contains(&feat.sphere)
        });
        left.map(|(key, _)| key.clone()).collect()
    }

    /// The save of the run with this id.
    pub fn saved(&self, id: &str) -> Option<&SavedRun> {
        self.current
            .iter()
            .chain(&self.online)
            .find(|saved| saved.id == id)
    }

    /// Why this run cannot be saved by a copy of the game that last saved or loaded it as `known`.
    pub fn refusal(&self, run: &SavedRun, known: &SavedRun) -> Option<Refusal> {
        match &self.current {
            _ if self.has_ended(run) => Some(Refusal::Ended),
            _ if run.is_online() => (self.saved(&run.id))
                .filter(|saved| *saved != known && saved.is_past(run))
                .map(|_| Refusal::Overtaken),
            Some(saved) if saved.id != run.id => Some(Refusal::AnotherRun),
            Some(saved) if saved != run && saved.is_past(known) => {
                (run.run.sector <= saved.run.sector).then_some(Refusal::Overtaken)
            }
            _ => None,
        }
    }

    /// Saves this run, unless there is a [`refusal`](Self::refusal).
    pub fn keep(&mut self, run: &SavedRun, known: &SavedRun) -> Option<Refusal> {
        let refusal = self.refusal(run, known);
        match refusal {
            Some(_) => {}
            None if run.is_online() => {
                self.online.retain(|saved| saved.id != run.id);
                self.online.push(run.clone());
            }
            None => self.current = Some(run.clone()),
        }
        if self.online.len() > MOST_ONLINE {
            self.give_up(&self.online[0].clone());
        }
        self.reopen_saved();
        refusal
    }

    /// Ends a run, unless it is saved in a later sector. Its salvage comes home, less any that it has
    /// brought before.
    pub fn end(&mut self, id: &str, ending: Ending) {
        if self.ending(id).sector == Ending::UNKNOWN.sector {
            return;
        }
        let ends = |saved: &SavedRun| saved.id == id && saved.run.sector <= ending.sector;
        self.current.take_if(|saved| ends(saved));
        self.online.retain(|saved| !ends(saved));
        self.add_ending(id, ending);
        self.reopen_saved();
    }

    /// Ends a run with no score, unless its save is no longer `run`. Says whether it has ended.
    pub fn give_up(&mut self, run: &SavedRun) -> bool {
        let is_unchanged = self.saved(&run.id) == Some(run);
        if is_unchanged {
            let ending = Ending {
                sector: run.run.sector,
                ..Ending::of_salvage(run.salvage())
            };
            self.end(&run.id, ending);
        }
        is_unchanged
    }

    /// How the run with this id has ended. One that has not has an ending in sector 0.
    pub fn ending(&self, id: &str) -> Ending {
        self.endings.get(id).copied().unwrap_or_default()
    }

    /// Whether this run has been won, lost or given up, here or further on.
    pub fn has_ended(&self, run: &SavedRun) -> bool {
        self.ending(&run.id).sector >= run.run.sector
    }

    /// Adds another copy's sphere, and takes each of its runs if there is room or it is further on. No run that is
    /// here is ended. Says why the other's solo run was left out, unless that is because this is further on.
    pub(crate) fn merge(&mut self, other: &Self) -> Option<Refusal> {
        let mut take = |theirs: &SavedRun| {
            let is_behind = (self.saved(&theirs.id)).is_some_and(|ours| !theirs.is_past(ours));
            if is_behind {
                None
            } else {
                self.keep(theirs, theirs)
            }
        };
        other.online.iter().for_each(|theirs| _ = take(theirs));
        let refusal = other.current.as_ref().and_then(take);
        self.add_endings(other);
        refusal
    }

    /// Adds whatever another's sphere, feats and ladder have that these lack.
    pub(crate) fn add_endings(&mut self, other: &Self) {
        self.feats.extend(other.feats.iter().cloned());
        self.level = self.level.max(other.level);
        let more = other.unattributed().saturating_sub(self.unattributed());
        self.brought_home = self.brought_home.saturating_add(more);
        for (id, ending) in &other.endings {
            self.add_ending(id, *ending);
        }
        self.reopen_saved();
    }

    /// The salvage of the runs that have endings.
    fn attributed(&self) -> u32 {
        let each = self.endings.values().map(|ending| ending.salvage);
        each.fold(0, u32::saturating_add)
    }

    /// The salvage from format 1, which names no run. Two copies may share it, so a merge takes the larger.
    fn unattributed(&self) -> u32 {
        self.brought_home.saturating_sub(self.attributed())
    }

    fn add_ending(&mut self, id: &str, new: Ending) {
        let ending = self.endings.entry(id.to_owned()).or_default();
        let more = new.salvage.saturating_sub(ending.salvage);
        self.brought_home = self.brought_home.saturating_add(more);
        let reached = |ending: &Ending| (ending.sector, ending.won, ending.score);
        let further = if reached(&new) > reached(ending) {
            new
        } else {
            *ending
        };
        *ending = Ending {
            salvage: ending.salvage + more,
            ..further
        };
    }

    /// A run that can be continued has not ended, whatever became of another save of it.
    fn reopen_saved(&mut self) {
        for run in self.current.iter().chain(&self.online) {
            if let Some(ending) = self.endings.get_mut(&run.id) {
                *ending = Ending::of_salvage(ending.salvage);
            }
        }
    }
}
