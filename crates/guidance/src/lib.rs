//! Homing laws for torpedoes, in open 3D water or on a wrapping 2D arena.
//!
//! There are seven [`Law`]s, each written once over 3D vectors with z up. Six are classics that
//! react to the present instant. [`Law::Predictive`] forecasts the target and flies trial courses
//! against the forecast.
//!
//! In a Bevy game, add [`GuidancePlugin`] and put [`Guidance`] on a body. Anywhere else, describe
//! each step with a [`Request`] and call [`Law::steer`]:
//!
//! ```
//! use bevy::math::Vec3;
//! use deflection_guidance::{Dynamics, Law, Memory, Request};
//!
//! // The torpedo heads along +x. The target is dead ahead and crossing to the left.
//! let dynamics = Dynamics::constant_speed(220.0, 60_f32.to_radians());
//! let request = Request::new(dynamics, Vec3::X, 1.0 / 60.0)
//!     .chasing(Vec3::new(400.0, 0.0, 0.0), Vec3::new(0.0, 90.0, 0.0));
//!
//! assert_eq!(Law::Naive.steer(&request, &mut Memory::default()).turn.z, 0.0);
//! assert!(Law::Predictive.steer(&request, &mut Memory::default()).turn.z > 0.0);
//! ```
//!
//! Times are seconds and angles are radians. Every result is finite and takes bounded time,
//! whatever the input: NaN is read as zero, and sizes are capped at 10⁹.

mod classic;
mod dynamics;
mod finite;
mod law;
mod plugin;
mod predictive;
mod request;
mod steer;

pub use dynamics::Dynamics;
pub use law::{Law, UnknownLaw};
pub use plugin::{Guidance, GuidancePlugin, GuidanceSystems, Steering};
pub use request::Request;
pub use steer::{Advice, Memory};
