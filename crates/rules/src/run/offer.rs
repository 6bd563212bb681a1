//! The choices that move a run on. `docs/reference/programs.md` explains each.

use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{SectorKind, is_default};
use crate::{files::names::read_by_name, limits::*};

/// What lies on the way to a sector.
#[derive(Save, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// More is on sale in the refit, and it is cheaper.
    Trader,
    /// Some of the hull is repaired for nothing.
    Derelict,
    /// The refit offers a bargain.
    Bargain,
}

read_by_name!(Stop, "stop");

impl Stop {
    /// The hull that a derelict's plating repairs.
    pub const PLATING: u32 = 4;
}

/// A way to the next sector.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Save)]
#[serde(default, deny_unknown_fields, expecting = "a table of keys")]
pub struct Route {
    /// What is there.
    pub kind: SectorKind,
    /// From 0 to 3. More enemies come, and they are quicker.
    #[serde(deserialize_with = "threat")]
    pub threat: u32,
    /// What each player is paid if its job is done.
    #[serde(deserialize_with = "count")]
    pub salvage: u32,
    /// The component that is then free in the next refit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
    /// Its row on the act's map, from 0 to 2, which decides the routes that come after it.
    #[serde(deserialize_with = "lane")]
    pub lane: u32,
    /// Whether every third thinker is an elite, and the job pays one more mod.
    #[serde(skip_serializing_if = "is_default")]
    pub elite: bool,
    /// What lies on the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<Stop>,
}

/// One option of an [`Offer`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Save)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Pick {
    /// Takes this route.
    Route(Route),
    /// Ends the player's refit.
    Launch,
    /// Mends one point of the hull.
    Repair {
        /// In salvage.
        price: u32,
    },
    /// Fits a component, in place of whatever is in its slot.
    Fit {
        /// Its key in the rules.
        component: String,
        /// In salvage.
        price: u32,
    },
    /// Sells a component, to save its mass.
    Remove {
        /// Its key in the rules.
        component: String,
    },
    /// Takes a mod.
    Mod {
        /// Its key in the rules.
        #[serde(rename = "mod")]
        key: String,
    },
    /// Draws other mods to choose from.
    Reroll {
        /// In salvage.
        price: u32,
    },
    /// Raises a component by one rank.
    Rank {
        /// Its key in the rules.
        component: String,
        /// The rank that it then has.
        rank: u32,
        /// In salvage.
        price: u32,
    },
    /// Accepts a bargain.
    Bargain {
        /// Its key in the rules.
        bargain: String,
    },
}

/// A choice that play waits for.
#[derive(Debug, Clone, PartialEq, Save)]
pub struct Offer {
    /// Whose it is.
    pub player: usize,
    /// What can be chosen. The first always moves the run on.
    pub options: Vec<Pick>,
    /// In a refit, each component that is on sale and its price, whether or not the player can pay.
    pub stock: Vec<(String, u32)>,
}
