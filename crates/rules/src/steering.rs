//! What steers a torpedo.

use deflection_guidance::Law;
use deflection_orbit::Planner;
use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};

use crate::files::names::{by_name, parse};
use crate::{Kind, rules::Rules};

/// What steers a torpedo.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Save, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Steered {
    /// It flies at a constant speed, and a law turns it.
    Law(#[serde(with = "by_name")] Law),
    /// It is a rocket, and a planner flies it.
    Planner(#[serde(with = "by_name")] Planner),
}

impl Steered {
    /// By the best law or, where the rules make torpedoes rockets, the best planner.
    pub fn best(rules: &Rules) -> Self {
        if rules.torpedo.rocket {
            Self::Planner(Planner::Predictive)
        } else {
            Self::Law(Law::Predictive)
        }
    }

    /// By the law or, where the rules make torpedoes rockets, the planner of this name.
    pub(super) fn named(name: &str, rules: &Rules) -> Result<Self, String> {
        if rules.torpedo.rocket {
            parse(name).map(Self::Planner)
        } else {
            parse(name).map(Self::Law)
        }
    }

    /// The name of the law or planner.
    pub fn name(self) -> &'static str {
        match self {
            Self::Law(law) => law.name(),
            Self::Planner(planner) => planner.name(),
        }
    }

    /// The `owner` in the `spawned` event of a torpedo that a scenario or the range has placed.
    pub fn owner(self) -> Kind {
        match self {
            Self::Law(_) => Kind::CARRIER,
            Self::Planner(_) => Kind::RAIDER,
        }
    }
}
