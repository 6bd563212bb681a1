//! The wall clock.

#![expect(
    clippy::disallowed_methods,
    reason = "it dates scores, picks seeds and times frames; no game reads it"
)]

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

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
    humantime::format_rfc3339_seconds(SystemTime::now().max(UNIX_EPOCH)).to_string()
}

/// A seed that differs from one game to the next.
pub fn seed_from_clock() -> u64 {
    let since = SystemTime::now().duration_since(UNIX_EPOCH);
    since.map_or(0, |since| since.as_micros() as u64)
}
