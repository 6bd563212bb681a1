//! The arenas of Versus.

use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::files::names::variant;

/// What a round of Versus is fought among.
#[derive(Save, Serialize, Deserialize, strum::Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ArenaKind {
    /// Nothing.
    #[default]
    Open,
    /// Drifting asteroids.
    Rocks,
    /// The pull of a sun.
    Sun,
    /// A planet and its moons.
    Moons,
}

impl ArenaKind {
    /// Every arena.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name in files, flags and events.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl std::str::FromStr for ArenaKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        variant("arena", name)
    }
}

impl TryFrom<String> for ArenaKind {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
