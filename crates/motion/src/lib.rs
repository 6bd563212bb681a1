#![doc = include_str!("../README.md")]

mod flight;
mod gravity;
mod path;
mod time;
mod torus;

pub use flight::{Engine, Flight, Heading, Intent, MAX_SPEED, turn_between};
pub use gravity::{Gravity, Weightless, Well};
pub use path::Path;
pub use time::{DT, TICK_RATE, ticks};
pub use torus::Torus;
