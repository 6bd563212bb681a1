//! The games that the study plays. In each the autopilot reacts late, and knows only what the screen shows.

use deflection_game::{LoadError, Mode, Setup, rules::RuleSheet};

use crate::late_pilot::with_late_pilot;

/// The modes whose difficulties are measured.
pub(super) const ARCADE: [Mode; 3] = [Mode::Classic, Mode::Hunter, Mode::Orbit];

fn whole_game(mode: Mode, rules: &str) -> Result<Setup, LoadError> {
    let sheet = with_late_pilot(RuleSheet::of(mode), rules)?;
    Ok(Setup::whole_game(mode, sheet, 0, 1))
}

/// An empty arena for a duel with a saucer, with these keys over its rules.
pub(super) fn saucer_duel(rules: &str) -> Result<Setup, LoadError> {
    whole_game(Mode::Classic, rules).map(without_waves)
}

/// An empty arena for a duel with a torpedo, with these keys over its rules.
pub(super) fn torpedo_duel(rules: &str) -> Result<Setup, LoadError> {
    whole_game(Mode::Hunter, rules).map(without_waves)
}

/// A whole game of Orbit, in which the autopilot may or may not use its engine.
pub(super) fn orbit(evades: bool) -> Result<Setup, LoadError> {
    whole_game(Mode::Orbit, &format!("autopilot.evades = {evades}"))
}

fn without_waves(mut setup: Setup) -> Setup {
    setup.scenario.waves = false;
    setup
}
