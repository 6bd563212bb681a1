//! How hard a game is.

use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::files::names::read_by_name;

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

read_by_name!(Difficulty, "difficulty");
