#![doc = include_str!("../README.md")]

mod estimate;
mod flight;
mod gravity;
mod identity;
#[doc(hidden)]
pub mod lanes;
mod moon;
mod observation;
mod path;
mod plane;
mod schedule;
mod time;
mod torus;
mod tracker;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod unlimited;
mod vector;

pub use estimate::Estimate;
pub use flight::{Engine, Flight, Heading, Intent, MAX_SPEED, turn_between};
pub use gravity::{Gravity, Weightless, Well};
pub use identity::{BodyId, Target};
pub use moon::Moon;
pub use observation::Observation;
pub use path::Path;
pub use plane::Plane;
pub use schedule::{SolverSystems, TickSet, headless_app};
pub use time::{DT, TICK_RATE, ticks};
pub use torus::Torus;
pub use tracker::Tracker;
pub use vector::Vector;
