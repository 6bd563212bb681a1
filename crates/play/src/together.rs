//! A game for several ships, as it is chosen in the menus.

use deflection_game::{ArenaKind, LoadError, rules::RuleSheet};

use crate::{Facts, Overrides, prelude::*};

/// A game of co-op or Versus for players at one machine.
#[derive(Debug, Clone)]
pub struct Together {
    pub mode: Mode,
    pub difficulty: Difficulty,
    pub people: usize,
    /// Versus: the computer pilots, who come after the people.
    pub computers: Vec<Difficulty>,
    /// Versus: the rounds that win, and the only arena, where those are not left to the rules.
    pub wins: Option<u32>,
    pub arena: Option<ArenaKind>,
}

impl Together {
    /// Its rules, with the command line's laid over them.
    pub fn sheet(&self, overrides: &Overrides) -> Result<RuleSheet, LoadError> {
        let sheet = overrides.apply(RuleSheet::at(self.mode, self.difficulty))?;
        if Facts::of(self.mode).has_rounds {
            sheet.with_match(self.wins, self.arena)
        } else {
            Ok(sheet)
        }
    }

    pub(super) fn set_up(&self, overrides: &Overrides) -> Result<Setup, LoadError> {
        let (sheet, seed) = (self.sheet(overrides)?, overrides.seed());
        let setup = Setup::with_seats(self.mode, sheet, seed, self.people, &self.computers);
        Ok(setup)
    }
}
