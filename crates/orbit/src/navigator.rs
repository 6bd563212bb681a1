//! The components that let a planner fly a craft.

use bevy::prelude::*;
use deflection_host::internal::needs;
use deflection_motion::{Target, ticks};
use deflection_snapshot::Save;

use crate::{Decision, Forecast, Goal, OrbitPlugin, Planner};

/// Marks a body that escorts must avoid. Navigators avoid each other only if they have it too.
///
/// It brings a [`Forecast`] that is empty unless there is an escort to avoid the body, or a
/// navigator that chases it. Add `Forecast::default()` as well to have its path at all times.
#[derive(Component, Debug, Default, Clone, Copy, Save)]
#[require(Forecast = Forecast::on_demand())]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Obstacle;

/// Flies a body that has an `Engine` after its `Target`, or its `Observation` if it has one, by
/// writing the turn and thrust of its `Intent`.
///
/// If your game moves the body, its nose is its +x. In each step, turn it at `intent.turn` times the
/// engine's turn rate, and push it along its nose by `intent.thrust` times the engine's thrust.
#[derive(Component, Debug, Clone, Save)]
#[require(Target, Forecast)]
#[component(on_add = needs::<OrbitPlugin>)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Navigator {
    pub(crate) planner: Planner,
    pub(crate) goal: Goal,
    pub(crate) decision: Decision,
    /// Ticks for which a new obstacle goes unnoticed.
    pub(crate) reaction: u32,
    /// Ticks since it last decided.
    pub(crate) waited: u32,
}

impl Navigator {
    /// Comes within `range` of the target and stays there. With no target it waits in a high orbit.
    pub fn escort(planner: Planner, range: f32) -> Self {
        Self::new(planner, Goal::escort(range))
    }

    /// Flies into the target, ignoring obstacles. With no target it coasts.
    pub fn strike(planner: Planner) -> Self {
        Self::new(planner, Goal::Strike)
    }

    fn new(planner: Planner, goal: Goal) -> Self {
        Self {
            planner,
            goal,
            decision: Decision::default(),
            reaction: ticks(0.25),
            // Starts overdue, so that it is first in the queue for a decision.
            waited: u32::from(u16::MAX),
        }
    }

    /// Sets how many seconds an escort takes to notice a new obstacle, such as a shot. The default
    /// of 0.25 is about a person's reaction time. With zero, it dodges most distant shots.
    #[must_use]
    pub fn with_reaction(mut self, seconds: f32) -> Self {
        self.reaction = ticks(seconds);
        self
    }

    /// The planner that flies it.
    pub fn planner(&self) -> Planner {
        self.planner
    }

    /// An escort's range; `None` for a strike.
    pub fn range(&self) -> Option<f32> {
        match self.goal {
            Goal::Escort { range } => Some(range),
            Goal::Strike => None,
        }
    }

    /// Changes an escort's range, from its next decision on. It does nothing to a strike.
    pub fn set_range(&mut self, range: f32) {
        if self.range().is_some() {
            self.goal = Goal::escort(range);
        }
    }

    /// What is left of its present decision.
    pub fn decision(&self) -> Decision {
        self.decision
    }
}
