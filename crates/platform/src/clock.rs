//! The wall clock.

#![allow(
    clippy::disallowed_methods,
    reason = "it dates scores, picks seeds and times frames; no game reads it"
)]

use std::time::{Duration, UNIX_EPOCH};

use bevy::platform::time::Instant;

use crate::since_1970;

/// Measures real time.
pub struct Stopwatch(Instant);

impl Stopwatch {
    /// Starts at zero.
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// The time since it was started.
    pub fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}

/// The UTC date and time, as RFC 3339.
pub fn timestamp() -> String {
    humantime::format_rfc3339_seconds(UNIX_EPOCH + since_1970()).to_string()
}

/// A seed that differs from one game to the next.
pub fn seed_from_clock() -> u64 {
    since_1970().as_micros() as u64
}
