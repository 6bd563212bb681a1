//! The games that the study plays. In each the autopilot reacts late, and knows only what the screen shows.

use crate::{late_pilot::with_late_pilot, prelude::*};

/// The modes whose difficulties are measured.
pub(super) const ARCADE: [Mode; 3] = [Mode::Classic, Mode::Hunter, Mode::Orbit];

fn whole_game(mode: Mode, rules: &str) -> Result<Setup, LoadError> {
    let sheet = with_late_pilot(RuleSheet::of(mode), rules)?;
    Ok(Setup::whole_game(mode, sheet, 0, 1))
}

/// An empty arena for a duel with one of Classic's saucers, with these keys over its rules.
pub(super) fn saucer_duel(rules: &str) -> Result<Setup, LoadError> {
    duel(Mode::Classic, rules)
}

/// An empty arena for a duel with one of Hunter's torpedoes, with these keys over its rules.
pub(super) fn torpedo_duel(rules: &str) -> Result<Setup, LoadError> {
    duel(Mode::Hunter, rules)
}

fn duel(mode: Mode, rules: &str) -> Result<Setup, LoadError> {
    let mut setup = whole_game(mode, rules)?;
    setup.scenario.waves = false;
    Ok(setup)
}

/// A whole game of Orbit, in which the autopilot may or may not use its engine.
pub(super) fn orbit(evades: bool) -> Result<Setup, LoadError> {
    whole_game(Mode::Orbit, &format!("autopilot.evades = {evades}"))
}
