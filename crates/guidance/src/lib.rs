#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! Read the [`guide`], and see [`GuidancePlugin`], [`Guidance`], [`Law`] and [`Steering`]; in 3D, [`Guidance3dPlugin`], [`Guidance3d`] and
//! [`Steering3d`]. Beside a missile go [`Airframe`], [`ChoosesTarget`] and [`CustomLaw`]. The plain function takes a [`Request`].

mod classic;
mod custom;
mod dynamics;
mod finite;
mod law;
pub mod marks;
mod plugin;
mod predictive;
mod request;
mod steer;

pub use custom::CustomLaw;
pub use deflection_host::prelude::*;
pub use deflection_motion::Heading;
pub use dynamics::Dynamics;
pub use law::{Law, UnknownLaw};
pub use plugin::{
    Airframe, Guidance, Guidance3d, Guidance3dPlugin, GuidancePlugin, GuidanceSystems, Steering,
    Steering3d,
};
pub use request::Request;
pub use steer::{Advice, Memory};
