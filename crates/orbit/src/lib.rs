//! Paths under gravity, and craft that plan their burns.
//!
//! A [`Forecast`] is a body's future as evenly spaced points. A [`Planner`] turns a
//! [`PlanRequest`] into a [`Decision`]: a heading, and how long to thrust along it. Both work with
//! no `App`. [`OrbitPlugin`] updates forecasts, lists their [`Conflicts`], and flies each
//! [`Navigator`] by writing its `Intent`.
//!
//! ```
//! use bevy::prelude::*;
//! use deflection_orbit::{Forecast, Goal, PathRequest, PlanRequest, Planner};
//! use deflection_physics::{Engine, Flight, Gravity, Intent, Torus, Well};
//!
//! let torus = Torus::new(Vec2::new(2048.0, 1152.0));
//! let gravity = Gravity::new(torus, [Well::central(torus, 3e6, 70.0)]);
//! let orbiting = |offset: Vec2| {
//!     let position = torus.centre() + offset;
//!     Flight::new(position, gravity.circular_velocity(position))
//! };
//!
//! let ship = PathRequest::new(orbiting(Vec2::X * 200.0), 12.0, torus, &gravity);
//! let ship = Forecast::predict(&ship);
//! assert_eq!(ship.points().count(), 100);
//! assert!(ship.impact().is_none());
//!
//! // From the far side of the planet, it takes a burn to come within 150 of the ship.
//! let escort = orbiting(Vec2::X * -300.0).piloted(Engine::new(120.0, 3.5), 0.0, Intent::default());
//! let request = PlanRequest::new(escort, 12.0, Goal::escort(150.0), torus, &gravity);
//! assert!(Planner::Predictive.plan(&request.with_target(&ship)).burn > 0.0);
//! ```

mod approach;
mod closing_speed;
mod conflicts;
mod decision;
mod forecast;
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
pub use forecast::{Forecast, PathPoint};
pub use navigator::{Navigator, Obstacle};
pub use planner::{Planner, UnknownPlanner};
pub use plugin::{OrbitPlugin, OrbitSystems};
pub use request::{Goal, PlanRequest};
pub use trace::PathRequest;
