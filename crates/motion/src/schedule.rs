//! The stages of a tick, and an app that runs ticks on demand.

use bevy::{
    ecs::schedule::ScheduleLabel,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};

/// The stages of one tick, chained in this order in `FixedUpdate`, or in the schedule that
/// you chose for the plugins. Your own physics need not be in any of them.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TickSet {
    /// Pilots write their [`Intent`](crate::Intent) and choose their [`Target`](crate::Target).
    Intent,
    /// Paths are predicted.
    Predict,
    /// Guns aim, and whatever guides itself steers.
    Aim,
    /// Shots are fired. A body spawned here moves in this same tick.
    Act,
    /// Bodies accelerate, move and wrap.
    Move,
    /// Each `Contact` of the move is reported.
    Contacts,
    /// The game acts on the contacts, and despawns what they destroy. [`SolverSystems`] comes next.
    Consequences,
    /// New bodies arrive. They first move in the next tick.
    Spawn,
}

/// Where `deflection_physics` has Rapier's solver settle the tick's contacts and joints: after
/// [`TickSet::Consequences`] and before [`TickSet::Spawn`]. Order a system after it to read the
/// velocities that bodies bounce off with.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SolverSystems;

impl TickSet {
    /// Chains the stages in a schedule. The plugins do this for you.
    pub fn chain_in(app: &mut App, schedule: impl ScheduleLabel) {
        use TickSet::*;
        let stages = (
            Intent,
            Predict,
            Aim,
            Act,
            Move,
            Contacts,
            Consequences,
            SolverSystems,
            Spawn,
        );
        app.configure_sets(schedule, stages.chain());
    }
}

/// An app with no window and no wall clock, for tests and tools. Its first `update` runs no tick,
/// and each later one runs `ticks_per_update`, at Bevy's 64 a second unless you set another rate.
///
/// It has only `TaskPoolPlugin` and `TimePlugin`. So it has no log in which warnings would show, no
/// `GlobalTransform`s, no input and no assets: add `LogPlugin`, `TransformPlugin` and the like if you need them.
/// A plugin that has a `finish` step, as a physics engine may, needs a call of `App::finish` before the first update.
pub fn headless_app(ticks_per_update: u32) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks_per_update));
    app.world_mut()
        .resource_mut::<Time<Virtual>>()
        .set_max_delta(std::time::Duration::MAX);
    app
}
