//! The arenas of Versus.

use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::files::names::read_by_name;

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

read_by_name!(ArenaKind, "arena");
