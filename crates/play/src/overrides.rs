//! Where a new game's seed and rules come from.

use deflection_game::{LoadError, rules::RuleSheet, run::Run};
use deflection_platform::{File, seed_from_clock, timestamp};

use crate::{Facts, prelude::*};

/// What the command line asks of every game, or a link of one.
#[derive(Resource, Debug, Default)]
pub struct Overrides {
    pub seed: Option<u64>,
    pub difficulty: Option<Difficulty>,
    pub rules: Option<File>,
    /// The level of a run of the campaign, and the feats whose mods and doctrines it does without.
    pub level: Option<u32>,
    pub closed: Option<Vec<String>>,
    /// Whether they are forgotten once a game has started with them.
    pub is_for_one_game: bool,
}

impl Overrides {
    /// A mode's rules, with the file's laid over them.
    pub fn sheet(&self, mode: Mode) -> Result<RuleSheet, LoadError> {
        self.apply(RuleSheet::at(mode, self.difficulty.unwrap_or_default()))
    }

    /// Says what is wrong with the level and the closed feats, for a game of this mode.
    pub fn check_run(&self, mode: Option<Mode>) -> Result<(), String> {
        let sheet = mode
            .filter(|mode| Facts::of(*mode).has_sectors)
            .map(|mode| self.sheet(mode));
        let sheet = sheet
            .ok_or("they go only with the mode campaign")?
            .map_err(|error| error.to_string())?;
        let run = Run {
            level: self.level.unwrap_or(0),
            closed: self.closed.clone().unwrap_or_default(),
            ..default()
        };
        run.resolve(sheet.rules(), 1)
            .map(drop)
            .map_err(|problem| problem.replacen("run.", "", 1))
    }

    /// The seed of a new game.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(seed_from_clock)
    }

    /// These rules, with the file's laid over them.
    pub fn apply(&self, sheet: RuleSheet) -> Result<RuleSheet, LoadError> {
        self.rules
            .iter()
            .try_fold(sheet, |sheet, file| sheet.with_file(file.source()))
    }
}

/// The UTC date as a number: 2026-12-25 is 20261225.
pub fn daily_seed() -> u64 {
    let timestamp = timestamp();
    let digits = (timestamp.chars().filter_map(|digit| digit.to_digit(10))).take(8);
    digits.fold(0, |seed, digit| seed * 10 + u64::from(digit))
}

/// Gives the reason that a whole game is unranked, if it is scored and its rules are not the usual ones.
pub(crate) fn changed_rules(setup: &Setup) -> Option<Unranked> {
    let (mode, difficulty) = (setup.scenario.mode, setup.sheet.difficulty());
    let is_changed = setup.rules() != RuleSheet::at(mode, difficulty).rules();
    (is_changed && !Facts::of(mode).has_rounds).then_some(Unranked::ChangedRules)
}
