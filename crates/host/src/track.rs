//! Estimates a watched body's motion, and spares the tracker while the body coasts.

use bevy::prelude::*;
use deflection_motion::{Estimate, Observation, Torus, Tracker};

/// While a coasting body is not trusted to carry on, the tracker sees it at least once in this many seconds, in case it
/// can be trusted again.
const LONGEST_SKIP: f32 = 0.25;

/// What a body's positions have shown.
#[derive(Debug, Default, Clone)]
// What is read in every step comes first.
#[repr(C)]
pub(crate) struct Track {
    /// The body's motion at the last look, on the axes of the plane.
    pub estimate: Option<Estimate>,
    /// For how many seconds the body has gone straight on without the tracker; `None` if the tracker needs every look.
    skipped: Option<f32>,
    tracker: Tracker,
}

impl Track {
    /// Takes in where the body is, `seconds` after the last look.
    #[inline]
    pub fn follow(&mut self, position: Vec3, seconds: f32, torus: Torus) {
        if let (Some(skipped), Some(estimate)) = (&mut self.skipped, &mut self.estimate)
            && (*skipped < LONGEST_SKIP || estimate.is_trusted_for(f32::MAX))
            && let Some(coasted) = estimate.coasted_to(position, seconds)
        {
            (*skipped, *estimate) = (*skipped + seconds, coasted);
            return;
        }
        if let (Some(skipped), Some(estimate)) = (self.skipped, self.estimate)
            && skipped > 0.0
        {
            self.tracker.skip(estimate.position(), skipped);
        }
        self.tracker.advance(seconds);
        self.tracker.observe(&Observation::at(position), torus);
        self.estimate = self.tracker.estimate();
        self.skipped = self.tracker.can_skip().then_some(0.0);
    }
}
