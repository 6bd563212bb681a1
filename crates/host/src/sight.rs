//! What a gun, a torpedo or a navigator knows of its target.

use bevy::{ecs::query::QueryData, prelude::*};
use deflection_motion::{Estimate, Flight, Gravity, Observation, Path, Target, Tracker};
use deflection_snapshot::Save;

use crate::any_body::AnyBody;

/// How a body moves.
#[derive(Debug, Clone, Copy, PartialEq, Save)]
pub enum Motion {
    /// Its true state, controls included.
    Exact(Flight),
    /// What its positions suggest.
    Estimated(Estimate),
}

impl Motion {
    /// Returns the motion as that of a craft in the XY plane.
    #[inline]
    pub fn flight(&self, gravity: &Gravity) -> Flight {
        match self {
            Self::Exact(flight) => *flight,
            Self::Estimated(estimate) => estimate.flight(gravity),
        }
    }

    /// Replaces `path` with the body's next `seconds`.
    pub fn trace(&self, path: &mut Path, radius: f32, gravity: &Gravity, seconds: f32) {
        match self {
            Self::Exact(flight) => path.refresh(*flight, radius, gravity, seconds),
            Self::Estimated(estimate) => path.follow(estimate, radius, gravity, seconds),
        }
    }

    /// Returns the motion as an estimate. That of an exact state has no acceleration.
    #[inline]
    pub fn estimate(&self) -> Estimate {
        match self {
            Self::Exact(flight) => Estimate::new(flight.position, flight.velocity),
            Self::Estimated(estimate) => *estimate,
        }
    }
}

/// A target, as it is known.
#[derive(Debug, Clone, Copy)]
pub struct Sight {
    /// The target; or the observer itself, if it goes by its own [`Observation`].
    pub source: Entity,
    /// The target's radius.
    pub radius: f32,
    /// How it moves.
    pub motion: Motion,
}

/// An entity's ways of knowing its target.
#[derive(QueryData)]
pub struct Sensor {
    target: Option<&'static Target>,
    observed: Option<(Entity, &'static Observation, &'static Tracker)>,
}

impl SensorItem<'_, '_> {
    /// The body that it reads, unless it goes by observations.
    #[inline]
    pub fn target(&self) -> Option<Entity> {
        self.target?.0.filter(|_| self.observed.is_none())
    }

    /// The target, if there is one and it has been seen.
    #[inline]
    pub fn look(&self, bodies: &Query<AnyBody>) -> Option<Sight> {
        if let Some((source, observation, tracker)) = self.observed {
            return Some(Sight {
                source,
                radius: observation.radius(),
                motion: Motion::Estimated(tracker.estimate()?),
            });
        }
        let body = bodies.get(self.target?.0?).ok()?;
        Some(Sight {
            source: body.entity(),
            radius: body.radius(),
            motion: body.motion()?,
        })
    }
}
