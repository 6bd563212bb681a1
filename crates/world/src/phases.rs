//! When a system runs.

use std::collections::BTreeSet;

use bevy::ecs::{schedule::ScheduleLabel, system::ScheduleSystem};
use deflection_rules::prelude::*;

use crate::{PickedUp, Wreck};

pub(super) fn plugin(app: &mut App) {
    use Phase::*;
    let before_aiming = (
        Choose, Command, Look, Reckon, Pilot, Controls, Restrain, Steer, Target, Signal, Signalled,
    );
    let after_moving = (
        Guard, Collide, BreakUp, Notice, React, Clear, Leave, Expire, Judge,
    );
    let tick = (
        before_aiming.chain().in_set(TickSet::Intent),
        (Fire, Fired).chain().in_set(TickSet::Act),
        after_moving.chain().in_set(TickSet::Consequences),
        (Board, Advance, Arrive).chain().in_set(TickSet::Spawn),
    );
    let tables = (
        Table::Players,
        Table::Asteroids,
        Table::Saucers,
        Table::Missiles,
        Table::Torpedoes,
        Table::Raiders,
        Table::Moons,
    );
    app.configure_sets(FixedUpdate, (tick, Needs::Endings.run_if(has_endings)))
        .configure_sets(Startup, tables.chain())
        .configure_sets(Describing, (List, Describe, Conceal).chain());
}

/// A step of a game, as a system set. They run in this order. Give one its systems with
/// [`add_to_phase`](AddToPhase::add_to_phase).
///
/// A system may count on all that earlier phases have done, and must count on no other system of
/// its own phase.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Runs once, at tick 0, after the scenario's bodies have been placed. The range posts its
    /// saucer here.
    Start,

    /// The first phase of a tick. A computer pilot adds its commands, such as a choice of route.
    Choose,
    /// The tick's commands take effect: a cheat, a choice, or a player who leaves.
    Command,
    /// Sensors mark each body that the other side cannot see.
    Look,
    /// Enemies make their guesses at the hidden ships, and then each is given its quarry.
    Reckon,
    /// A computer pilot adds its controls to the tick's inputs.
    Pilot,
    /// Each player's controls become the `Intent` of their ship.
    Controls,
    /// A rule takes back some of that intent, as running out of fuel does.
    Restrain,
    /// Enemies and torpedoes choose their courses, and an engine kicks.
    Steer,
    /// Each enemy gun takes its target, and decides whether to hold its fire.
    Target,
    /// Guns begin to warn of their aimed shots.
    Signal,
    /// Whatever answers a new signal does so, as a jammer does. After this the library plans burns,
    /// turns torpedoes and aims guns.
    Signalled,
    /// Shots and beams are fired, and torpedoes and decoys are launched.
    Fire,
    /// The tick's new shots are there to be changed, and a ship may still jump away. After this
    /// everything moves.
    Fired,
    /// The contacts are known, and have not acted yet. A shield is raised here.
    Guard,
    /// Contacts do their damage, and write `Hit`, `Wreck` and `PickedUp`.
    Collide,
    /// A wreck takes other bodies with it, as a boss does its parts.
    BreakUp,
    /// Dodges, grazes and baits are noticed, and written as `Outwitted`.
    Notice,
    /// All of the tick's messages can be read, and so can the components of its wrecks. Rocks split,
    /// points are paid, and most effects belong here.
    React,
    /// Wrecks are despawned, and each player who lost a ship waits for another or is out.
    Clear,
    /// Whatever is done leaves, as saucers do once the last ship is lost.
    Leave,
    /// Lifetimes run out.
    Expire,
    /// A goal, a job or a round is judged. After this Rapier's solver bounces what has survived.
    Judge,
    /// New ships appear.
    Board,
    /// The next wave, sector or round begins.
    Advance,
    /// The last phase of a tick. Enemies and pickups are announced, and come.
    Arrive,

    /// The first of three that run on request, between ticks, and change nothing but the `Frame`. Its
    /// bodies, its players and its sector or round are listed.
    List,
    /// Details are added to those, such as the heat of a gun.
    Describe,
    /// What the players cannot see is taken out again.
    Conceal,
}

/// What some systems have no work without. In a quiet tick, calling a system costs more than all its work, so one
/// question spares them all. It is asked once a tick, before the first of them.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Needs {
    /// A body that has a quarry or a gun. It is for the phases from `Reckon` to `Leave`.
    Enemies,
    /// A `Wreck` or a `PickedUp`. It is for the phases from `Notice` on.
    Endings,
}

fn has_endings(mut wrecks: MessageReader<Wreck>, mut pickups: MessageReader<PickedUp>) -> bool {
    wrecks.read().count() + pickups.read().count() > 0
}

/// The schedule that fills in a `Frame`.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub struct Describing;

/// The systems that were added to a phase together, by the path of their functions.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Group(Phase, &'static str);

#[derive(Resource, Default)]
struct Groups(BTreeSet<Group>);

/// Adds a game's systems.
pub trait AddToPhase {
    /// Runs a function, or a tuple of them one after another, in a phase.
    ///
    /// Within a phase, ids are given out and dice are drawn in the alphabetical order of the
    /// functions' paths. So a game is the same in whatever order its plugins and systems were added.
    fn add_to_phase<M>(
        &mut self,
        phase: Phase,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;

    /// Adds systems as [`add_to_phase`](Self::add_to_phase) does, but runs them only in a tick that has what they need.
    fn add_to_phase_if<M>(
        &mut self,
        needs: Needs,
        phase: Phase,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl Group {
    fn of<T>(phase: Phase, systems: &T) -> Self {
        Self(
            phase,
            std::any::type_name_of_val(systems).trim_start_matches('('),
        )
    }
}

impl AddToPhase for App {
    fn add_to_phase_if<M>(
        &mut self,
        needs: Needs,
        phase: Phase,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.configure_sets(FixedUpdate, Group::of(phase, &systems).in_set(needs))
            .add_to_phase(phase, systems)
    }

    fn add_to_phase<M>(
        &mut self,
        phase: Phase,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let group = Group::of(phase, &systems);
        let groups = &mut self
            .world_mut()
            .get_resource_or_init::<Groups>()
            .into_inner()
            .0;
        let mut order = group.in_set(phase);
        for other in groups.iter().filter(|other| other.0 == phase) {
            order = match other.cmp(&group) {
                std::cmp::Ordering::Less => order.after(*other),
                std::cmp::Ordering::Greater => order.before(*other),
                std::cmp::Ordering::Equal => {
                    panic!("{group:?} is there already: give each system a name of its own")
                }
            };
        }
        groups.insert(group);
        let schedule = match phase {
            Phase::Start => PostStartup.intern(),
            Phase::List | Phase::Describe | Phase::Conceal => Describing.intern(),
            _ => FixedUpdate.intern(),
        };
        self.configure_sets(schedule, order)
            .add_systems(schedule, systems.chain().in_set(group))
    }
}
