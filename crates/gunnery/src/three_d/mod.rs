//! Aiming in 3D, with y up as in Bevy.

mod plugin;
mod request;

pub use plugin::{CustomAimer3d, Gun3d, Gunnery3dPlugin};
pub use request::AimRequest3d;
