//! All that differs between a desktop and a browser: the clock, files, the display, the keyboard's
//! layout, sound and the process. The rest of the window reaches those only through this crate.
//!
//! One of `desktop` and `browser` is compiled. They export the same names for what the window needs,
//! and each has a few more for `commands` or `page`.

#![allow(missing_docs, reason = "a plain field needs no comment")]

mod arrival;
#[cfg(target_family = "wasm")]
mod browser;
mod clock;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod file;
mod names;
mod schedule;
mod shared;
mod stopwatch;
mod typing_keys;

#[cfg(target_family = "wasm")]
pub use self::browser::*;
#[cfg(not(target_family = "wasm"))]
pub use self::desktop::*;
pub use self::{
    arrival::Arrival,
    clock::{seed_from_clock, timestamp},
    file::File,
    schedule::{Phase, plugin},
    shared::Shared,
    stopwatch::Stopwatch,
    typing_keys::TYPING_KEYS,
};

/// Whether this is the browser's build, which has no sockets, no clips and nothing to quit.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");
