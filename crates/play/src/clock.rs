//! Whether the game runs, and how the display's time is turned into whole ticks.

use std::time::Duration;

use crate::prelude::*;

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

/// Whether the current game runs.
#[derive(Resource, Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    /// It runs, with the player at the controls.
    Live,
    /// It is behind a menu, and waits for the player. The demo and a game that has ended run on.
    #[default]
    Background,
    /// It stands still, and leaves the [`ShownFrame`](crate::ShownFrame) to something else.
    Hidden,
}

/// The range's control of time.
#[derive(Debug, Default, Clone, Copy)]
pub struct TimeControl {
    pub is_slow: bool,
    pub is_frozen: bool,
    /// Ticks to play even though the game is frozen or paused.
    pub steps: u32,
}

/// A frame stops playing ticks when they have taken this long, so that the window still answers.
#[derive(Resource)]
pub struct TickBudget(pub Duration);
