//! What can be played, and how each is set up.

use std::time::{SystemTime, UNIX_EPOCH};

use bevy::prelude::*;
use deflection_game::{LoadError, Mode, Setup, rules::RuleSheet, scenario::Pilot};

use crate::{
    assets::{CHALLENGES, RULES, SUN},
    store::{Board, File, Settings},
};

#[derive(Debug, Default, Clone)]
pub enum Plan {
    /// The autopilot, behind the title.
    #[default]
    Attract,
    Solo(Mode),
    /// Two players take turns at the same game.
    Pair(Mode),
    /// Classic, the same for everyone on one UTC date.
    Daily,
    /// By its place in the list.
    Challenge(usize),
    Scenario(Box<Setup>),
}

/// Why a game's scores stay off the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Cheats,
    ChangedRules,
    Slowed,
}

impl std::fmt::Display for Mark {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Cheats => "cheats",
            Self::ChangedRules => "changed rules",
            Self::Slowed => "slowed",
        })
    }
}

/// What the command line asks of every game.
#[derive(Resource, Debug, Default)]
pub struct House {
    pub seed: Option<u64>,
    pub rules: Option<File>,
}

impl House {
    pub fn sheet(&self, mode: Mode) -> Result<RuleSheet, LoadError> {
        self.over(RULES.sheet(mode)?)
    }

    fn over(&self, sheet: RuleSheet) -> Result<RuleSheet, LoadError> {
        self.rules
            .iter()
            .try_fold(sheet, |sheet, file| sheet.with_file(file.source()))
    }
}

#[expect(
    clippy::disallowed_methods,
    reason = "it dates scores and picks seeds; no game reads it"
)]
fn now() -> SystemTime {
    SystemTime::now().max(UNIX_EPOCH)
}

/// The UTC date and time, as RFC 3339.
pub fn timestamp() -> String {
    humantime::format_rfc3339_seconds(now()).to_string()
}

/// The date of a timestamp as a number: 2026-12-25 is 20261225.
pub fn daily_seed(timestamp: &str) -> u64 {
    let digits = timestamp
        .chars()
        .filter_map(|digit| digit.to_digit(10))
        .take(8);
    digits.fold(0, |seed, digit| seed * 10 + u64::from(digit))
}

impl Plan {
    /// The setup, and why its scores would stay off the table.
    pub fn set_up(
        &self,
        house: &House,
        settings: &Settings,
    ) -> Result<(Setup, Option<Mark>), LoadError> {
        let any_seed = || {
            now()
                .duration_since(UNIX_EPOCH)
                .map_or(0, |since| since.as_micros() as u64)
        };
        let (mode, seed) = match self {
            Self::Scenario(setup) => return Ok(((**setup).clone(), None)),
            Self::Challenge(index) => {
                return Ok((Setup::load(&RULES, CHALLENGES[*index], None)?, None));
            }
            Self::Attract => {
                let mut setup =
                    Setup::whole_game(Mode::Classic, RULES.sheet(Mode::Classic)?, any_seed());
                setup.scenario.pilot = Pilot::Auto;
                return Ok((setup, None));
            }
            Self::Daily => (Mode::Classic, daily_seed(&timestamp())),
            Self::Solo(mode) | Self::Pair(mode) => (*mode, house.seed.unwrap_or_else(any_seed)),
        };
        let usual = RULES.sheet(mode)?;
        let has_sun = settings.sun && mode == Mode::Classic && !matches!(self, Self::Daily);
        let sheet = house.over(if has_sun {
            usual.clone().with_file(SUN)?
        } else {
            usual.clone()
        })?;
        let mark = (sheet.rules() != usual.rules()).then_some(Mark::ChangedRules);
        Ok((Setup::whole_game(mode, sheet, seed), mark))
    }

    pub fn players(&self) -> usize {
        if matches!(self, Self::Pair(_)) { 2 } else { 1 }
    }

    /// Where its scores go.
    pub fn board(&self) -> Option<Board> {
        match self {
            Self::Daily => Some(Board::Daily),
            Self::Solo(mode) | Self::Pair(mode) => match mode {
                Mode::Classic => Some(Board::Classic),
                Mode::Hunter => Some(Board::Hunter),
                Mode::Orbit => Some(Board::Orbit),
                Mode::Range => None,
            },
            Self::Attract | Self::Challenge(_) | Self::Scenario(_) => None,
        }
    }
}
