//! Aiming in 3D, with y up as in Bevy.

mod plugin;
mod request;
mod solution;

pub use plugin::{CustomAimer3d, Gun3d, Gunnery3dPlugin};
pub use request::AimRequest3d;
pub use solution::FiringSolution3d;
