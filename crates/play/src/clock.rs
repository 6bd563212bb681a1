//! Turns the display's time into whole ticks.

use deflection_physics::TICK_RATE;

/// Counts the ticks that are due.
#[derive(Debug, Default, Clone, Copy)]
pub struct TickClock {
    /// The share of a tick that has passed and not been played.
    carry: f32,
}

impl TickClock {
    /// Lets time pass, and says how many ticks are due.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        self.carry += seconds * TICK_RATE as f32;
        let due = self.carry.floor();
        self.carry -= due;
        due as u32
    }

    /// How far behind the last tick to draw, in ticks, so that motion is smooth at any frame rate.
    pub fn lag(&self) -> f32 {
        1.0 - self.carry
    }
}
