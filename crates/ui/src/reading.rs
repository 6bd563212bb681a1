//! A press acts only on what has been on screen for long enough to be read.
//!
//! For a moment after a page comes, or after a press has changed it, nothing can be chosen. So the second
//! half of a double press, or two players who press at once, cannot answer what the first press led to.

use crate::{page::WidgetId, prelude::*};

/// How long a page is shown before anything can be chosen, in real seconds. A test that has no use for it can make it zero.
#[derive(Resource)]
pub struct ReadingTime(pub f32);

impl Default for ReadingTime {
    fn default() -> Self {
        Self(0.4)
    }
}

/// Whether the page is new, and whether it is asking a question.
#[derive(Resource, Default)]
pub(super) struct Reading {
    /// The real time of the first frame in which the page, as it is now, could take input.
    since: Option<f32>,
    /// The row that has been pressed once, and is asking for a second press.
    pub asking: Option<WidgetId>,
}

impl Reading {
    /// Notes that the page is about to change.
    pub fn start_again(&mut self) {
        self.since = None;
    }

    /// Lets a choice be made at once, because someone who moves through a page has seen it.
    pub fn finish(&mut self) {
        self.since = Some(f32::NEG_INFINITY);
    }

    /// Whether a choice can be made. Call it only while the page is on screen.
    pub fn is_done(&mut self, real_now: f32, needed: &ReadingTime) -> bool {
        real_now >= *self.since.get_or_insert(real_now) + needed.0
    }
}
