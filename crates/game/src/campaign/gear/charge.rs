//! The wait between two uses of a component.

use deflection_physics::ticks;
use deflection_snapshot::Save;

/// Something that is ready again a while after each use.
#[derive(Debug, Clone, Copy, Save)]
pub(super) struct Charge {
    pub ticks: u32,
    pub ready: u64,
}

impl Charge {
    pub fn new(seconds: f32) -> Self {
        Self {
            ticks: ticks(seconds).max(1),
            ready: 0,
        }
    }

    pub fn is_ready(&self, now: u64) -> bool {
        now >= self.ready
    }

    pub fn spend(&mut self, now: u64) {
        self.ready = now + u64::from(self.ticks);
    }

    /// From 0 to 1.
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
