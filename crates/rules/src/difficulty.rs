//! How hard a game is.

use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::files::names::variant;

/// A layer of rules over a mode's own.
#[derive(Save, Serialize, Deserialize, strum::Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// A ship that takes several hits, and slower enemies.
    Easy,
    /// The mode's own rules.
    #[default]
    Normal,
    /// Squads, guns that learn, and enemies that keep getting quicker.
    Hard,
}

impl Difficulty {
    /// Every difficulty.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name in files, flags and events.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl std::str::FromStr for Difficulty {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        variant("difficulty", name)
    }
}

impl TryFrom<String> for Difficulty {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
