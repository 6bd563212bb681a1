//! Every tick's inputs, as runs.

use serde::{Deserialize, Serialize};

use super::MAX_TICKS;
use crate::{Inputs, MAX_SECONDS};

/// The most controls or commands that one tick may have.
const MOST_IN_A_TICK: usize = 256;

/// How many ticks in a row had which inputs.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct InputLog(Vec<(u32, Inputs)>);

impl InputLog {
    /// Adds the next tick's inputs.
    pub fn push(&mut self, inputs: &Inputs) {
        match self.0.last_mut() {
            Some((ticks, last)) if last == inputs && *ticks < u32::MAX => *ticks += 1,
            _ => self.0.push((1, inputs.clone())),
        }
    }

    /// Each tick's inputs, in order.
    pub fn ticks(&self) -> impl Iterator<Item = &Inputs> {
        (self.0.iter()).flat_map(|(ticks, inputs)| std::iter::repeat_n(inputs, *ticks as usize))
    }

    /// Finds what a file could hold that a game which ended at this tick could not.
    pub(super) fn check(&self, end: u64) -> Result<(), String> {
        let ticks: u64 = self.0.iter().map(|(ticks, _)| u64::from(*ticks)).sum();
        let is_crowded =
            |inputs: &Inputs| inputs.players.len().max(inputs.commands.len()) > MOST_IN_A_TICK;
        if ticks > MAX_TICKS {
            Err(format!(
                "it lasts longer than the limit of {MAX_SECONDS} seconds"
            ))
        } else if ticks != end {
            Err(format!(
                "it has inputs for {ticks} ticks, but ends at tick {end}"
            ))
        } else if self.0.iter().any(|(_, inputs)| is_crowded(inputs)) {
            Err(format!("one tick has more than {MOST_IN_A_TICK} inputs"))
        } else {
            Ok(())
        }
    }
}
