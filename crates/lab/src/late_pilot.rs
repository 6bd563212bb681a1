//! The autopilot, held to what a person can do.

use deflection_game::{LoadError, Source, rules::RuleSheet};

/// About a person's reaction time, in seconds.
pub(crate) const REACTION: f32 = 0.25;

/// Makes the autopilot react late and know only what the screen shows, and then applies these keys.
pub(crate) fn with_late_pilot(sheet: RuleSheet, rules: &str) -> Result<RuleSheet, LoadError> {
    let rules = format!("autopilot.screen_only = true\nautopilot.reaction = {REACTION}\n{rules}");
    sheet.with_file(Source::new("the study's rules", rules.as_bytes()))
}
