//! The laws' names.

use deflection_snapshot::Save;
use std::{error::Error, fmt, str::FromStr};

/// A rule for steering a torpedo at a target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Save)]
#[non_exhaustive]
pub enum Law {
    /// Points at where the target is now.
    Naive,
    /// Points at where the target will be if it keeps its velocity.
    Leading,
    /// Points at where the target will be if it keeps its acceleration. Beyond a range of 303 it
    /// is [`Leading`](Self::Leading).
    Intercept,
    /// Turns as the target's compass bearing turns, and matches its depth separately.
    Pn2d,
    /// Proportional navigation: pushes sideways by the zero-effort miss over the square of the
    /// time to go.
    Pn3d,
    /// As [`Pn3d`](Self::Pn3d) without the square, so it corrects its course early.
    Pn3dImproved,
    /// Forecasts the target, tries courses against the forecast and flies the one that hits first.
    /// It chooses among the target's images, and breaks off when it cannot turn tightly enough.
    Predictive,
}

impl Law {
    /// Every law.
    pub const ALL: &'static [Self] = &[
        Self::Naive,
        Self::Leading,
        Self::Intercept,
        Self::Pn2d,
        Self::Pn3d,
        Self::Pn3dImproved,
        Self::Predictive,
    ];

    /// The name that it is printed as and parsed from, such as `pn3d-improved`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Leading => "leading",
            Self::Intercept => "intercept",
            Self::Pn2d => "pn2d",
            Self::Pn3d => "pn3d",
            Self::Pn3dImproved => "pn3d-improved",
            Self::Predictive => "predictive",
        }
    }
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Ignores case, and spaces at either end.
impl FromStr for Law {
    type Err = UnknownLaw;

    fn from_str(name: &str) -> Result<Self, UnknownLaw> {
        let mut laws = Self::ALL.iter().copied();
        laws.find(|law| law.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| UnknownLaw(name.to_owned()))
    }
}

/// No [`Law`] has that name. The message lists the names that exist.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownLaw(String);

impl fmt::Display for UnknownLaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let known: Vec<_> = Law::ALL.iter().map(|law| law.name()).collect();
        let (name, known) = (&self.0, known.join(", "));
        write!(f, "unknown law {name:?}; the laws are {known}")
    }
}

impl Error for UnknownLaw {}
