//! The length of a step.

/// The number of ticks in a second.
pub const TICK_RATE: u32 = 60;

/// The length of a tick, in seconds.
pub const DT: f32 = 1.0 / TICK_RATE as f32;

/// Seconds as ticks, rounded up. A negative time is no ticks.
pub fn ticks(seconds: impl Into<f64>) -> u32 {
    // A decimal such as 1.2 is stored slightly too high, which must not cost a whole tick.
    const ROUNDING: f64 = 1.0 - 1e-7;
    (seconds.into() * f64::from(TICK_RATE) * ROUNDING).ceil() as u32
}
