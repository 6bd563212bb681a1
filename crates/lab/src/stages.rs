//! The games in which the studies of aiming and of orbits place their own bodies.

use deflection_game::{LoadError, Mode, Setup, Source, rules::RuleSheet};

use crate::sky::ARENA;

/// The rules that give both studies their planet, and the study of orbits its craft.
pub(crate) fn orbit_rules() -> RuleSheet {
    RuleSheet::of(Mode::Orbit)
}

/// Classic with no waves and nothing harmed, with these keys over its rules.
pub(crate) fn duel(rules: &str) -> Result<Setup, LoadError> {
    let sheet = RuleSheet::of(Mode::Classic).with_file(Source::new("--arena", rules.as_bytes()))?;
    let mut setup = Setup::whole_game(Mode::Classic, sheet, 0, 1);
    (setup.scenario.waves, setup.scenario.harmless) = (false, true);
    Ok(setup)
}

/// Orbit, with one ship to come. Its place is on the widest orbit that lasts, which is in the way of
/// the innermost moon.
pub(crate) fn new_ship() -> Result<Setup, LoadError> {
    let text = format!(
        "mode = 'orbit'\nreserve = 1\n[rules]\narena.size = {ARENA:?}\nspawn = {{ delay = 0, orbit = 1000 }}"
    );
    Setup::load(Source::new("the study's scenario", text.as_bytes()), None)
}
