//! The plugin and its settings.

use bevy::prelude::*;
use deflection_host::internal::{connect, watch};
use deflection_motion::TickSet;
use deflection_snapshot::RegisterState;

use crate::{
    Conflicts, CustomPlanner, Forecast, Navigator, Obstacle,
    systems::{self, LastRefresh},
    trace::Layout,
};

/// Updates each [`Forecast`], lists the [`Conflicts`], and flies each
/// [`Navigator`], with or without gravity.
#[derive(Debug, Clone)]
pub struct OrbitPlugin(Settings);

/// The systems in `TickSet::Predict` that refresh paths and write navigators' intents.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct OrbitSystems;

#[derive(Resource, Debug, Clone, Copy)]
pub(crate) struct Settings {
    pub layout: Layout,
    pub batch: usize,
}

impl Default for OrbitPlugin {
    /// Paths of 100 points, 12 units apart, refreshed two a tick.
    fn default() -> Self {
        Self(Settings {
            layout: Layout::DEFAULT,
            batch: 2,
        })
    }
}

impl OrbitPlugin {
    /// Sets the distance between points. One that is not positive and finite is ignored.
    #[must_use]
    pub fn with_spacing(mut self, spacing: f32) -> Self {
        self.0.layout.set_spacing(spacing);
        self
    }

    /// Sets the points in a path, which is kept within 2 to 1,000. Planners look about four
    /// seconds ahead, and take a shorter path to go straight on.
    #[must_use]
    pub fn with_points(mut self, points: usize) -> Self {
        self.0.layout.set_points(points);
        self
    }

    /// Sets how many paths take their turn to be refreshed in each tick, at least one. A body whose
    /// thrust changes does not wait for its turn.
    #[must_use]
    pub fn with_batch(mut self, paths: usize) -> Self {
        self.0.batch = paths.max(1);
        self
    }
}

impl Plugin for OrbitPlugin {
    fn build(&self, app: &mut App) {
        let schedule = connect::<Self>(app);
        watch::<Forecast>(app);
        app.insert_resource(self.0)
            .init_resource::<Conflicts>()
            .init_resource::<LastRefresh>()
            .register_resource_state::<Conflicts>()
            .register_resource_state::<LastRefresh>()
            .register_component_state::<Forecast>()
            .register_component_state::<Navigator>()
            .register_component_state::<Obstacle>()
            .register_component_state_with::<CustomPlanner>(|_, _| {})
            .configure_sets(schedule, OrbitSystems.in_set(TickSet::Predict))
            .add_systems(
                schedule,
                (
                    (systems::look_ahead, systems::steer)
                        .chain()
                        .in_set(OrbitSystems),
                    // After the move, so that times count from where the bodies are in every set.
                    systems::advance_forecasts.in_set(TickSet::Contacts),
                ),
            );
        #[cfg(feature = "reflect")]
        app.register_type::<(Navigator, Obstacle, Forecast)>();
        #[cfg(feature = "gizmos")]
        deflection_host::internal::add_drawing(app, crate::gizmos::draw);
    }
}
