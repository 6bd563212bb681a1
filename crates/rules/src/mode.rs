//! The ways to play.

use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::files::names::variant;

/// A way to play.
#[derive(Save, Serialize, Deserialize, strum::Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    /// Asteroids, with saucers that lead their shots.
    #[default]
    Classic,
    /// Classic, with carriers that launch torpedoes.
    Hunter,
    /// Raiders round a planet.
    Orbit,
    /// Practice against each aimer and each law.
    Range,
    /// A run through generated sectors, with a ship that is refitted between them.
    Campaign,
    /// Two to four ships against each other, in rounds.
    Versus,
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name in files, flags and events.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it can be hosted and joined. The range is for practice alone.
    pub fn can_be_played_online(self) -> bool {
        self != Self::Range
    }
}

impl std::str::FromStr for Mode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        variant("mode", name)
    }
}

impl TryFrom<String> for Mode {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
