//! A planner's input.

use std::ops::Range;

use deflection_motion::{Flight, Gravity, Torus, Well};
use deflection_snapshot::Save;

use crate::{Decision, Forecast, predictive::Course};

/// What a craft is trying to do about its target.
#[derive(Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy::reflect::Reflect))]
pub enum Goal {
    /// Come within range and stay there. With no target, withdraw to a high orbit.
    #[non_exhaustive]
    Escort {
        /// The greatest distance between centres. It settles at half to four fifths of this.
        range: f32,
    },
    /// Hit it. With no target, coast.
    Strike,
}

impl Goal {
    /// [`Goal::Escort`] within `range`, which is zero if it is negative or not a number.
    pub fn escort(range: f32) -> Self {
        let range = if range > 0.0 { range.min(1e9) } else { 0.0 };
        Self::Escort { range }
    }
}

/// What [`Planner::plan`](crate::Planner::plan) needs to know.
#[derive(Debug, Clone, Copy)]
pub struct PlanRequest<'a> {
    pub(crate) flight: Flight,
    pub(crate) radius: f32,
    pub(crate) goal: Goal,
    pub(crate) torus: Torus,
    pub(crate) gravity: &'a Gravity,
    pub(crate) target: Option<&'a Forecast>,
    pub(crate) obstacles: &'a [&'a Forecast],
    /// More obstacles, already in the form that `predictive` gives them. Only it is given these.
    pub(crate) courses: &'a [&'a Course],
    pub(crate) previous: Decision,
}

impl<'a> PlanRequest<'a> {
    /// Asks for a burn for a craft of this radius, with no target and nothing to avoid but wells.
    pub fn new(
        flight: Flight,
        radius: f32,
        goal: Goal,
        torus: Torus,
        gravity: &'a Gravity,
    ) -> Self {
        Self {
            flight,
            radius,
            goal,
            torus,
            gravity,
            target: None,
            obstacles: &[],
            courses: &[],
            previous: Decision::default(),
        }
    }

    /// Sets the target's path. An empty one is no target. An escort keeps clear of its target, so
    /// that need not be among the obstacles.
    #[must_use]
    pub fn with_target(mut self, target: &'a Forecast) -> Self {
        self.target = Some(target).filter(|target| !target.is_empty());
        self
    }

    /// Sets the paths that an escort must keep clear of.
    #[must_use]
    pub fn with_obstacles(mut self, obstacles: &'a [&'a Forecast]) -> Self {
        self.obstacles = obstacles;
        self
    }

    /// Sets what is left of the last decision, which is kept unless a better one is found.
    #[must_use]
    pub fn with_previous(mut self, previous: Decision) -> Self {
        self.previous = previous;
        self
    }

    /// The craft's state and engine.
    pub fn flight(&self) -> &Flight {
        &self.flight
    }

    /// The craft's radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// What the craft is trying to do.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The arena that the craft is in.
    pub fn torus(&self) -> Torus {
        self.torus
    }

    /// The wells that pull the craft.
    pub fn gravity(&self) -> &'a Gravity {
        self.gravity
    }

    /// The target's path, if there is a target.
    pub fn target(&self) -> Option<&'a Forecast> {
        self.target
    }

    /// The paths to keep clear of.
    pub fn obstacles(&self) -> &'a [&'a Forecast] {
        self.obstacles
    }

    /// What is left of the last decision.
    pub fn previous(&self) -> Decision {
        self.previous
    }

    /// The nearest primary, and the distances from it at which an escort waits for a target: above
    /// the orbits that new bodies are given, but where the pull has not begun to fade.
    pub(crate) fn waiting_orbit(&self) -> Option<(Well, Range<f32>)> {
        let distance = |well: &Well| self.torus.distance(well.centre, self.flight.position);
        let wells = self.gravity.primaries();
        let well = wells.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let lasting = well.lasting_orbits(self.radius);
        let low = lasting.end().min(4.0 * lasting.start());
        Some((well, 1.05 * low..1.25 * low))
    }
}
