//! The planners by name. To add one, write its file and give it a line in the table.

use std::sync::Arc;

use bevy::prelude::*;
use deflection_host::{named_methods, warn_once};
use deflection_snapshot::Save;

use crate::{Decision, PlanRequest, closing_speed, predictive};

named_methods! {
    /// A way of choosing burns. Give one to a [`Navigator`](crate::Navigator), or call
    /// [`plan`](Self::plan) yourself.
    #[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Save)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
    #[cfg_attr(feature = "reflect", derive(bevy::reflect::Reflect))]
    pub enum Planner: fn(&PlanRequest) -> Decision {
        /// Guesses when it will meet the target, and burns along the line between where the two will
        /// be then. It allows for neither gravity during the burn nor its own turn, and avoids nothing.
        ClosingSpeed = "closing-speed" => closing_speed::plan,
        /// Tries burns under gravity, turn included, and takes the one that best reaches the goal while
        /// clearing wells and obstacles.
        #[default]
        Predictive = "predictive" => predictive::plan;
        /// The label for a planner of your own: see [`CustomPlanner`]. By itself it coasts.
        Custom = "custom" => missing,
    }
    pub struct UnknownPlanner("planner");
}

impl Planner {
    /// The next burn. Ask again about four times a second, or ten for a strike, well before a long
    /// burn is over. A craft with no thrust coasts.
    pub fn plan(self, request: &PlanRequest) -> Decision {
        let thrust = request.flight.engine.thrust;
        if !(thrust.is_normal() && thrust > 0.0) {
            return Decision::default();
        }
        self.function()(request)
    }
}

fn missing(_: &PlanRequest) -> Decision {
    warn_once!("a navigator with `Planner::Custom` and no `CustomPlanner` only coasts");
    Decision::default()
}

/// Plans a [`Navigator`](crate::Navigator)'s burns by a function of your own, in place of its
/// [`Planner`]. The request has the paths and the gravity, as ours do.
///
/// ```
/// use deflection_orbit::{CustomPlanner, Decision};
///
/// let ram = CustomPlanner::new(|request| {
///     let ahead = request.target().and_then(|path| path.position_at(1.0));
///     let line = ahead.map(|place| request.torus().delta(request.flight().position, place));
///     line.map_or_else(Decision::default, |line| Decision::new(line.to_angle(), 0.5))
/// });
/// ```
#[derive(Component, Clone)]
pub struct CustomPlanner(Arc<dyn Fn(&PlanRequest) -> Decision + Send + Sync>);

impl CustomPlanner {
    /// Makes the component from a function that turns a request into a decision.
    pub fn new(plan: impl Fn(&PlanRequest) -> Decision + Send + Sync + 'static) -> Self {
        Self(Arc::new(plan))
    }

    /// Returns the function's decision. Call it where you would call [`Planner::plan`].
    pub fn plan(&self, request: &PlanRequest) -> Decision {
        let decision = self.0(request);
        Decision {
            giving_way: decision.giving_way,
            ..Decision::new(decision.heading, decision.burn)
        }
    }
}
