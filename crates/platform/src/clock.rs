//! The wall clock.

use std::time::UNIX_EPOCH;

#[cfg(target_family = "wasm")]
use crate::browser::since_1970;
#[cfg(not(target_family = "wasm"))]
use crate::desktop::since_1970;

/// The UTC date and time, as RFC 3339.
pub fn timestamp() -> String {
    humantime::format_rfc3339_seconds(UNIX_EPOCH + since_1970()).to_string()
}

/// A seed that differs from one game to the next.
pub fn seed_from_clock() -> u64 {
    since_1970().as_micros() as u64
}
