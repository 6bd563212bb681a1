//! The choice of planner.

use std::{error::Error, fmt, str::FromStr};

use crate::{Decision, PlanRequest, closing_speed, predictive};
use deflection_snapshot::Save;

/// A way of choosing burns.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Save)]
#[non_exhaustive]
pub enum Planner {
    /// Guesses when it will meet the target, and burns along the line between where the two will
    /// be then. It allows for neither gravity during the burn nor its own turn, and avoids nothing.
    ClosingSpeed,
    /// Tries burns under gravity, turn included, and takes the one that best reaches the goal while
    /// clearing wells and obstacles.
    #[default]
    Predictive,
}

impl Planner {
    /// Every planner, simplest first.
    pub const ALL: &'static [Self] = &[Self::ClosingSpeed, Self::Predictive];

    /// The name by which it is printed and parsed.
    pub const fn name(self) -> &'static str {
        match self {
            Self::ClosingSpeed => "closing-speed",
            Self::Predictive => "predictive",
        }
    }

    /// The next burn. Ask again about four times a second, or ten for a strike, well before a long
    /// burn is over. A craft with no thrust coasts.
    pub fn plan(self, request: &PlanRequest) -> Decision {
        let thrust = request.flight.engine.thrust;
        if !(thrust.is_normal() && thrust > 0.0) {
            return Decision::default();
        }
        match self {
            Self::ClosingSpeed => closing_speed::plan(request),
            Self::Predictive => predictive::plan(request),
        }
    }
}

impl fmt::Display for Planner {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Planner {
    type Err = UnknownPlanner;

    /// Parses a [`name`](Self::name), in any case.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let mut all = Self::ALL.iter().copied();
        all.find(|planner| planner.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownPlanner(name.to_owned()))
    }
}

/// A name that is no [`Planner`]'s. Its message lists those that are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownPlanner(String);

impl fmt::Display for UnknownPlanner {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let known: Vec<_> = Planner::ALL.iter().map(|planner| planner.name()).collect();
        let (name, known) = (&self.0, known.join(", "));
        write!(
            formatter,
            "unknown planner {name:?}; the planners are {known}"
        )
    }
}

impl Error for UnknownPlanner {}
