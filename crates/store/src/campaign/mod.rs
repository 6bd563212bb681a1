//! `campaign.toml`: the salvage in the Dyson sphere, and the run that can be continued.

#[cfg(test)]
mod tests;

use bevy::prelude::*;
use deflection_platform::Folder;
use deflection_rules::{Difficulty, Source, read_seed, run::Run};
use serde::{Deserialize, Serialize, Serializer};

use crate::{
    Saved, Store, Unranked,
    store::{Opened, Unusable, parse_versioned},
};

/// The newest format that this release knows.
const VERSION: u64 = 1;
/// How many runs are remembered as ended.
const ENDED: usize = 20;

/// All that the campaign keeps.
#[derive(Resource, Debug, Default, Clone, PartialEq)]
pub struct SavedCampaign {
    /// The salvage that has built the Dyson sphere.
    pub brought_home: u32,
    /// The ids of the last runs to end, so that none comes back or is brought home twice.
    ended: Vec<String>,
    /// The run that can be continued.
    pub current: Option<SavedRun>,
}

/// A run, and what it takes to go on with it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedRun {
    /// No other run has it.
    pub id: String,
    #[serde(serialize_with = "write_seed", deserialize_with = "read_seed")]
    pub seed: u64,
    pub difficulty: Difficulty,
    #[serde(default, rename = "daily")]
    pub is_daily: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unranked: Option<Unranked>,
    pub run: Run,
}

/// In quotes if it is too large for a number in TOML.
fn write_seed<S: Serializer>(seed: &u64, to: S) -> Result<S::Ok, S::Error> {
    match i64::try_from(*seed) {
        Ok(seed) => to.serialize_i64(seed),
        Err(_) => to.collect_str(seed),
    }
}

impl SavedRun {
    /// The salvage that it would bring home if it ended now.
    pub fn salvage(&self) -> u32 {
        salvage_home(self.run.collected, self.unranked)
    }
}

/// How much of a run's salvage goes into the sphere: all of it, unless a cheat was used.
pub fn salvage_home(collected: u32, unranked: Option<Unranked>) -> u32 {
    match unranked {
        Some(Unranked::Cheats) => 0,
        _ => collected,
    }
}

impl SavedCampaign {
    /// Makes this the run to continue, unless it has ended or another is saved.
    pub fn keep(&mut self, run: &SavedRun) {
        let current = self.current.as_ref();
        if !self.has_ended(&run.id) && current.is_none_or(|current| current.id == run.id) {
            self.current = Some(run.clone());
        }
    }

    /// Ends the run with this id and brings its salvage home, unless that has been done.
    pub fn end(&mut self, id: &str, salvage: u32) {
        self.current.take_if(|current| current.id == id);
        if !self.has_ended(id) {
            self.brought_home = self.brought_home.saturating_add(salvage);
            self.ended.push(id.to_owned());
            self.ended.drain(..self.ended.len().saturating_sub(ENDED));
        }
    }

    /// Takes the larger sphere of the two, and another's run unless one is under way here. Of two saves
    /// of one run it takes the later. Says whether no run was left out.
    pub(super) fn merge(&mut self, other: Self) -> bool {
        self.brought_home = self.brought_home.max(other.brought_home);
        other.ended.iter().for_each(|id| self.end(id, 0));
        let Some(theirs) = other.current.filter(|run| !self.has_ended(&run.id)) else {
            return true;
        };
        let ours = self.current.as_ref();
        let fits = ours.is_none_or(|ours| ours.id == theirs.id);
        if ours.is_none_or(|ours| ours.run.sector < theirs.run.sector) {
            self.keep(&theirs);
        }
        fits
    }

    /// Whether the run with this id has been won, lost or given up.
    pub fn has_ended(&self, id: &str) -> bool {
        self.ended.iter().any(|ended| ended == id)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u64,
    brought_home: u32,
    #[serde(default)]
    ended: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    current: Option<SavedRun>,
    /// The last line. A file that is cut short before it may still be TOML, and a run.
    end: Option<End>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct End {}

impl Saved for SavedCampaign {
    const NAME: &'static str = "campaign.toml";

    fn folder(store: &Store) -> &Folder {
        &store.data
    }

    fn read(source: Source) -> Result<Opened<Self>, Unusable> {
        let file: File = parse_versioned(source, VERSION)?;
        if file.end.is_none() {
            return Err(Unusable::Damaged("its last line is not [end]".to_owned()));
        }
        let value = Self {
            brought_home: file.brought_home,
            ended: file.ended,
            current: file.current,
        };
        let warnings = Vec::new();
        Ok(Opened { value, warnings })
    }

    fn write(&self, _: &[u8]) -> Result<String, String> {
        let file = File {
            version: VERSION,
            brought_home: self.brought_home,
            ended: self.ended.clone(),
            current: self.current.clone(),
            end: Some(End {}),
        };
        toml::to_string(&file).map_err(|error| error.to_string())
    }
}
