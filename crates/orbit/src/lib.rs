#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! Read the [`guide`], and see [`OrbitPlugin`], [`Navigator`], [`Planner`], [`Forecast`] and [`Conflicts`]. The plain functions take a
//! [`PathRequest`] or a [`PlanRequest`].

mod approach;
mod closing_speed;
mod conflicts;
mod decision;
mod forecast;
#[cfg(feature = "gizmos")]
mod gizmos;
pub mod marks;
mod navigator;
mod planner;
mod plugin;
mod predictive;
mod request;
mod sweep;
mod systems;
mod trace;

pub use approach::Approach;
pub use conflicts::{Conflict, Conflicts};
pub use decision::Decision;
pub use deflection_host::prelude::*;
pub use deflection_motion::{Engine, Flight, Intent, Weightless};
pub use forecast::{Forecast, PathPoint};
pub use navigator::{Navigator, Obstacle};
pub use planner::{CustomPlanner, Planner, UnknownPlanner};
pub use plugin::{OrbitPlugin, OrbitSystems};
pub use request::{Goal, PlanRequest};
pub use trace::PathRequest;
