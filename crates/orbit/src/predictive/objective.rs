//! Where the craft wants to be, and the cost of being elsewhere.

use std::ops::Range;

use bevy::prelude::*;

use super::STEPS;
use crate::{Goal, PlanRequest};

/// The shares of its range between which an escort settles.
const STATION: Range<f32> = 0.5..0.8;

/// Beyond this share of the range, the cost of distance grows linearly instead of quadratically,
/// so that it never outweighs a crash.
const LINEAR_BEYOND: f32 = 0.2;

/// The goal, with the place that it is measured from at the end of each step.
pub(super) enum Objective {
    /// No position is preferred.
    Nowhere,
    /// Keep between two distances of a place.
    Band([Vec2; STEPS + 1], Range<f32>),
    /// Pass through a place.
    Hit([Vec2; STEPS + 1]),
}

impl Objective {
    pub fn new(request: &PlanRequest, step: f32) -> Self {
        let Some(target) = request.target else {
            let orbit = request.waiting_orbit();
            return orbit.map_or(Self::Nowhere, |(well, band)| {
                Self::Band([well.centre; STEPS + 1], band)
            });
        };
        let places = target.positions_every(step).unwrap_or_default();
        match request.goal {
            Goal::Strike => Self::Hit(places),
            Goal::Escort { range } => {
                let range = range.max(2.0 * (request.radius + target.radius)).max(1e-3);
                Self::Band(places, STATION.start * range..STATION.end * range)
            }
        }
    }
}

/// The cost of spending the whole horizon at `distance` from the band's centre.
#[inline(always)]
pub(super) fn band_cost(band: &Range<f32>, distance: Vec4) -> Vec4 {
    let outside = (distance - band.end).max(band.start - distance);
    let outside = outside.max(Vec4::ZERO) / band.end;
    outside * outside / (outside + LINEAR_BEYOND)
}
