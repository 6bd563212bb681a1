//! Deflection's studies. This crate is internal to the `deflection` binary, and its
//! interface may change in any release.
//!
//! Each study has `Options`, which are its flags, and `run`, which writes its files and returns
//! the text to print. The same seed gives the same results on any number of cores.

pub mod aim;
pub mod campaign;
pub mod fair;
mod late_pilot;
pub mod orbit;
mod output;
mod plot;
mod prelude;
mod sky;
mod stages;
mod statistics;
mod table;
pub mod torpedo;
mod trials;
pub mod versus;

use std::{fmt::Display, ops::RangeInclusive};

pub use output::Error;

/// The items of `all` that a flag lists, or every item if it lists none.
fn chosen<T: Copy + PartialEq>(all: &[T], listed: &[T]) -> impl Iterator<Item = T> {
    (all.iter().copied()).filter(|item| listed.is_empty() || listed.contains(item))
}

/// Refuses a flag whose value is out of its range.
fn within<T: PartialOrd + Display>(
    flag: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    let message = format!("{flag} must be from {least} to {most}, not {value}");
    Err(Error::Usage(message))
}
