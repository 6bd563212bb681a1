#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! Read the [`guide`], and see [`GunneryPlugin`], [`Gun`], [`Weapon`], [`Aimer`] and [`FiringSolution`]; in 3D, [`Gunnery3dPlugin`], [`Gun3d`] and
//! [`FiringSolution3d`]. Beside a gun go [`FirePolicy`], [`Skill`], [`Mount`], [`ChoosesTarget`] and [`CustomAimer`], and on a target
//! [`Radius`], [`KnownVelocity`], [`Waypoints`] and [`Movements`]. The plain functions are [`AimRequest`] and [`AimRequest3d`].

mod aimers;
mod aiming;
mod air;
mod conduct;
mod curved;
mod flat;
#[cfg(feature = "gizmos")]
mod gizmos;
mod gun;
mod hold_fire;
mod intercept;
mod judging;
mod learner;
pub mod marks;
mod mount;
mod plugin;
mod quartic;
mod request;
mod shot;
mod solution;
mod solution_3d;
mod three_d;
mod trial_shots;
mod view;
mod weapon;

pub use aimers::{Aimer, CustomAimer, UnknownAimer};
pub use conduct::{FirePolicy, Skill};
pub use deflection_host::prelude::*;
pub use gun::{AimedFrom, Gun};
pub use hold_fire::HoldFirePlugin;
pub use learner::{Guess, Habit, Habits, Learner, Movements, Reaction, Routine};
pub use mount::Mount;
pub use plugin::{GunneryPlugin, GunnerySystems};
pub use request::AimRequest;
pub use solution::FiringSolution;
pub use solution_3d::FiringSolution3d;
pub use three_d::{AimRequest3d, CustomAimer3d, Gun3d, Gunnery3dPlugin};
pub use weapon::{Trajectory, Weapon};
