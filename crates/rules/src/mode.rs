//! The ways to play.

use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::files::names::read_by_name;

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

read_by_name!(Mode, "mode");

impl Mode {
    /// Whether it can be hosted and joined. The range is for practice alone.
    pub fn can_be_played_online(self) -> bool {
        self != Self::Range
    }
}
