//! One look at a target.

use bevy::prelude::*;
use deflection_snapshot::Save;

use crate::{BodyId, Plane, Tracker, Vector};

/// What a sensor reports of a target. The position may be noisy, late or rare: a [`Tracker`] filters it.
///
/// On a gun, a torpedo or a navigator it stands in for the [`Target`](crate::Target), which is then
/// never read. Replace it whenever there is a new report. In between, the target is taken to carry on.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[require(Tracker)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Observation {
    pub(crate) position: Vec3,
    pub(crate) velocity: Option<Vec3>,
    pub(crate) age: f32,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) subject: Option<BodyId>,
    radius: f32,
    is_new: bool,
}

impl Observation {
    /// Reports that the target is at this position now, in world space.
    pub fn at(position: impl Vector) -> Self {
        Self {
            position: position.to_3d(),
            velocity: None,
            age: 0.0,
            subject: None,
            radius: 0.0,
            is_new: true,
        }
    }

    /// Adds its velocity, which is trusted as it is. Leave out one that is noisy.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Vector) -> Self {
        let velocity = Some(velocity.to_3d()).filter(|velocity| velocity.is_finite());
        Self { velocity, ..self }
    }

    /// Says that the report is late: it shows the target as it was this many seconds ago.
    #[must_use]
    pub fn with_age(self, seconds: f32) -> Self {
        Self {
            age: seconds.max(0.0),
            ..self
        }
    }

    /// Adds the target's radius.
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Says which body it is of, so that a report of another starts a new track. Without this, a new track
    /// starts when a report is much further from the last than the target could have moved.
    #[must_use]
    pub fn of(self, body: impl Into<BodyId>) -> Self {
        let subject = Some(body.into());
        Self { subject, ..self }
    }

    /// Returns it on the axes of a plane.
    #[must_use]
    pub fn in_plane(self, plane: Plane) -> Self {
        Self {
            position: plane.from_world(self.position),
            velocity: self.velocity.map(|velocity| plane.from_world(velocity)),
            ..self
        }
    }

    /// Where the target was.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// How many seconds late it is.
    pub fn age(&self) -> f32 {
        self.age
    }

    /// The target's radius; zero if it was not given.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Returns the report the first time that it is called, and `None` after that, so that a report
    /// which stays on an entity counts once.
    pub fn take_new(&mut self) -> Option<Self> {
        let report = self.is_new.then_some(*self);
        self.is_new = false;
        report
    }
}
