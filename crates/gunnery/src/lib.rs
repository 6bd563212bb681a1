//! Leading a moving target, in open space or across the edges of a wrapping arena.
//!
//! Each [`Aimer`] is a plain function from an [`AimRequest`] to a [`FiringSolution`], with no
//! `App` and no allocation:
//!
//! ```
//! use bevy::math::Vec2;
//! use deflection_gunnery::{AimRequest, Aimer, Weapon};
//!
//! let (gun, target, velocity) = (Vec2::ZERO, Vec2::new(4.0, 4.0), Vec2::new(1.0, -2.0));
//! let request = AimRequest::new(Weapon::new(3.0, 10.0), gun, target, velocity);
//! let solution = Aimer::Deadeye.aim(&request.with_target_radius(0.5));
//! assert!(solution.expects_hit);
//! assert!(solution.aim_point.distance(Vec2::new(6.0, 0.0)) < 0.01);
//! ```
//!
//! In a game, add [`GunneryPlugin`] after `deflection_physics`' plugin, and give a body a [`Gun`]
//! and a `Target`. Its [`FiringSolution`] is then updated in every tick; firing is up to you.

mod aimer;
mod ballistic;
mod deadeye;
mod gun;
mod plugin;
mod request;
mod solution;

pub use aimer::{Aimer, UnknownAimer};
pub use gun::{AimedFrom, Gun};
pub use plugin::{GunneryPlugin, GunnerySystems};
pub use request::{AimRequest, Weapon};
pub use solution::FiringSolution;
