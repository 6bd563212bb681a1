#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! Read the [`guide`], and see [`SpawnSafetyPlugin`], [`ShipMaker`], [`Site`], [`BlocksSpawn`], [`SpotVeto`] and [`ShipReady`]. The plain
//! functions are on [`Survey`].

#[cfg(feature = "gizmos")]
mod gizmos;
mod maker;
pub mod marks;
mod survey;

pub use deflection_host::prelude::*;
pub use deflection_motion::Flight;
pub use maker::{BlocksSpawn, Hold, ShipMaker, ShipReady, SpawnSafetyPlugin, SpotVeto};
pub use survey::{Hazard, Site, Spot, Survey};
