//! The challenges' medals, from `assets/medals.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use deflection_game::assets::CHALLENGES;
use deflection_physics::TICK_RATE;
use deflection_store::{Record, Scores};
use serde::Deserialize;

static PARS: LazyLock<BTreeMap<String, Par>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../assets/medals.toml"))
        .expect("the embedded medals are valid")
});

/// How well a challenge was won.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

/// What a challenge's medals are for.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// The time to the win.
    #[default]
    Time,
    /// The time for which the engine ran.
    Engine,
}

/// The most that each medal of a challenge allows, in seconds. Any win is bronze.
#[derive(Debug, Default, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Par {
    #[serde(default)]
    pub by: Measure,
    pub gold: f32,
    pub silver: f32,
}

impl Par {
    /// The par of the challenge with this place in the list.
    pub fn of(index: usize) -> Self {
        let par = CHALLENGES
            .get(index)
            .and_then(|challenge| PARS.get(challenge.name));
        par.copied().unwrap_or_default()
    }

    /// What it measures of a record, in seconds, rounded up to the tenth that is shown.
    pub fn seconds(&self, record: Record) -> f32 {
        let ticks = match self.by {
            Measure::Time => record.ticks,
            Measure::Engine => record.engine,
        };
        (10 * u64::from(ticks)).div_ceil(TICK_RATE as u64) as f32 / 10.0
    }

    /// The medal that a win earns.
    pub fn medal(&self, record: Record) -> Medal {
        match self.seconds(record) {
            seconds if seconds <= self.gold => Medal::Gold,
            seconds if seconds <= self.silver => Medal::Silver,
            _ => Medal::Bronze,
        }
    }

    /// Writes a result with its unit, such as "4.5 s" or "4.5 s of thrust".
    pub fn words(&self, seconds: f32) -> String {
        match self.by {
            Measure::Time => format!("{seconds:.1} s"),
            Measure::Engine => format!("{seconds:.1} s of thrust"),
        }
    }
}

/// The saved record of the challenge with this place in the list.
pub fn record(scores: &Scores, index: usize) -> Option<Record> {
    scores.records.get(CHALLENGES.get(index)?.name).copied()
}

/// The medal of the challenge with this place in the list. A win from before records were kept has bronze.
pub fn medal(scores: &Scores, index: usize) -> Option<Medal> {
    let is_won = scores.challenges.contains(CHALLENGES.get(index)?.name);
    let earned = record(scores, index).map(|record| Par::of(index).medal(record));
    earned.or(is_won.then_some(Medal::Bronze))
}

#[cfg(test)]
mod tests;
