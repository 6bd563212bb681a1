//! When a system runs.

use std::collections::BTreeMap;

use bevy::{
    ecs::{schedule::ScheduleLabel, system::ScheduleSystem},
    prelude::*,
};
use deflection_physics::TickSet;

pub(super) fn plugin(app: &mut App) {
    use Phase::*;
    app.init_resource::<Turns>().configure_sets(
        FixedUpdate,
        (
            (Command, Steer, Signal).chain().in_set(TickSet::Intent),
            Fire.in_set(TickSet::Act),
            (Guard, Hit, Leave, Judge)
                .chain()
                .in_set(TickSet::Consequences),
            Arrive.in_set(TickSet::Spawn),
        ),
    );
}

/// A part of a game. All but the first and the last are the parts of a tick, in order.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Once, at tick 0, after the scenario's bodies have been placed.
    Start,
    /// The tick's commands take effect.
    Command,
    /// Pilots and enemies steer, and choose their targets.
    Steer,
    /// Guns warn of their aimed shots. Then planners plan, torpedoes turn and guns aim.
    Signal,
    /// Shots are fired. Then everything moves.
    Fire,
    /// The contacts are known, and have not acted yet.
    Guard,
    /// Contacts do their damage. A wreck's components can be read until the end of this phase.
    Hit,
    /// Players and enemies react to losses, and whatever is done leaves.
    Leave,
    /// Lifetimes run out, and the goal is judged.
    Judge,
    /// Ships, waves and enemies come.
    Arrive,
    /// On request, between ticks: the [`Frame`](crate::frame::Frame) is filled in. These systems
    /// change nothing else.
    Describe,
}

/// The schedule of [`Phase::Describe`].
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Describe;

/// How many turns each phase has so far.
#[derive(Resource, Default)]
struct Turns(BTreeMap<Phase, u32>);

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Turn(Phase, u32);

/// Adds a game's systems.
pub trait AddToPhase {
    /// Runs these systems in a phase, one after another and after all that were added to it before.
    /// So no order is left to chance, and no plugin has to name another.
    fn add_to_phase<M>(
        &mut self,
        phase: Phase,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddToPhase for App {
    fn add_to_phase<M>(
        &mut self,
        phase: Phase,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let mut turns = self.world_mut().resource_mut::<Turns>();
        let turn = *turns.0.entry(phase).and_modify(|n| *n += 1).or_insert(1);
        let schedule = match phase {
            Phase::Start => PostStartup.intern(),
            Phase::Describe => Describe.intern(),
            _ => FixedUpdate.intern(),
        };
        let set = Turn(phase, turn).in_set(phase).after(Turn(phase, turn - 1));
        self.configure_sets(schedule, set)
            .add_systems(schedule, systems.chain().in_set(Turn(phase, turn)))
    }
}
