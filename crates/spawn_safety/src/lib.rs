#![doc = include_str!("../README.md")]

#[cfg(feature = "gizmos")]
mod gizmos;
mod maker;
pub mod marks;
mod survey;

pub use deflection_host::prelude::*;
pub use deflection_motion::Flight;
pub use maker::{BlocksSpawn, Hold, ShipMaker, ShipReady, SpawnSafetyPlugin};
pub use survey::{Hazard, Site, Spot, Survey};
