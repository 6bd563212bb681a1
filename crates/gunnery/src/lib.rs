#![doc = include_str!("../README.md")]

mod aimers;
mod aiming;
mod curved;
#[cfg(feature = "gizmos")]
mod gizmos;
mod gun;
mod intercept;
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
mod weapon;

pub use aimers::{Aimer, CustomAimer, UnknownAimer};
pub use deflection_host::prelude::*;
pub use gun::{AimedFrom, Gun};
pub use learner::{Guess, Habit, Habits, Learner, Reaction, Routine};
pub use mount::Mount;
pub use plugin::{GunneryPlugin, GunnerySystems};
pub use request::AimRequest;
pub use solution::FiringSolution;
pub use solution_3d::FiringSolution3d;
pub use three_d::{AimRequest3d, CustomAimer3d, Gun3d, Gunnery3dPlugin};
pub use weapon::{Trajectory, Weapon};
