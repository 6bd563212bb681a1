//! The wait between two uses of a component.

use deflection_world::prelude::*;

/// Something that is ready again a while after each use.
#[derive(Debug, Clone, Copy, Save)]
pub struct Charge {
    ticks: u32,
    ready: u64,
}

impl Charge {
    /// One that is ready now, and this many seconds after each use.
    pub fn new(seconds: f32) -> Self {
        Self {
            ticks: ticks(seconds).max(1),
            ready: 0,
        }
    }

    /// Whether it can be used at this tick.
    pub fn is_ready(&self, now: u64) -> bool {
        now >= self.ready
    }

    /// Notes a use.
    pub fn spend(&mut self, now: u64) {
        self.ready = now + u64::from(self.ticks);
    }

    /// Notes a use, after which it is ready in half the usual time.
    pub fn spend_half(&mut self, now: u64) {
        self.ready = now + u64::from(self.ticks.div_ceil(2));
    }

    /// The share of its charge that it has, from 0 to 1.
    pub fn share(&self, now: u64) -> f32 {
        1.0 - self.ready.saturating_sub(now) as f32 / self.ticks as f32
    }

    /// Adds one to a stock that is short of `full` each time that the charge has built up.
    pub fn rebuild(&mut self, stock: &mut u32, full: u32, now: u64) {
        if *stock >= full || self.is_ready(now) {
            *stock += u32::from(*stock < full);
            self.spend(now);
        }
    }
}
