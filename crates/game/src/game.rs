//! One game, as a headless app.

use std::cell::RefCell;

use bevy::{
    app::Plugins,
    ecs::{message::message_update_system, schedule::SingleThreadedExecutor},
    prelude::*,
    tasks::{ComputeTaskPool, TaskPoolBuilder},
};
use deflection_physics::{PhysicsPlugin, Tick, TickSet};
use deflection_snapshot::{Snapshot, hash_state};

use crate::{
    Event, Inputs, Kind, Setup, Stamped, describe, enemies,
    frame::Frame,
    modes, pilot,
    run::Offer,
    sensors, ships, weapons,
    world::{self, Describing, EventLog, NextInputs, Policies, TickInputs},
};

/// A game in progress.
pub struct Game {
    app: App,
    bodies: RefCell<describe::Bodies>,
}

impl Game {
    /// The game at tick 0, with the scenario's `spawned` events waiting.
    pub fn new(setup: &Setup) -> Self {
        Self::with_plugins(setup, ())
    }

    /// As [`new`](Self::new), with more plugins: an enemy or an effect, for instance.
    pub fn with_plugins<M>(setup: &Setup, plugins: impl Plugins<M>) -> Self {
        Self::with_mode(setup, (modes::plugin, plugins))
    }

    /// As [`new`](Self::new), with these plugins in place of the mode that the setup names.
    pub fn with_mode<M>(setup: &Setup, mode: impl Plugins<M>) -> Self {
        let mut app = App::new();
        Self::assemble(&mut app, setup, mode);
        // An app with a clock retires its messages in `First`, which a step leaves out.
        app.add_systems(FixedUpdate, message_update_system.before(TickSet::Intent))
            .init_schedule(PostStartup);
        let world = app.world_mut();
        // A tick is too short to gain from threads: waking them costs ten times the work.
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(1).build());
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        world.run_schedule(Startup);
        world.run_schedule(PostStartup);
        Self::adopt(app)
    }

    /// Adds a game's plugins to an app that has a clock of its own.
    pub fn install(app: &mut App, setup: &Setup) {
        Self::assemble(app, setup, modes::plugin);
    }

    fn assemble<M>(app: &mut App, setup: &Setup, mode: impl Plugins<M>) {
        let rules = setup.rules();
        let physics = PhysicsPlugin::new(rules.torus());
        let physics = rules
            .well()
            .into_iter()
            .fold(physics, PhysicsPlugin::with_well);
        let moons = setup
            .scenario
            .moons
            .iter()
            .map(|moon| moon.around(rules.well(), rules.torus()));
        let physics = moons.fold(physics, PhysicsPlugin::with_moon);
        // The mode comes before the layers that read its policies.
        app.insert_resource(rules.clone())
            .insert_resource(setup.scenario.clone())
            .init_resource::<Policies>()
            .add_plugins((physics, mode))
            .add_plugins((
                world::plugin,
                sensors::plugin,
                weapons::plugin,
                ships::plugin,
            ))
            .add_plugins((
                enemies::plugin,
                pilot::plugin,
                modes::challenge_plugin,
                describe::plugin,
            ));
    }

    /// Takes over an app that was given a game with [`install`](Self::install), and has started.
    pub fn adopt(mut app: App) -> Self {
        let bodies = RefCell::new(app.world_mut().query());
        Self { app, bodies }
    }

    /// Plays one tick.
    pub fn step(&mut self, inputs: &Inputs) {
        let world = self.app.world_mut();
        world.resource_mut::<NextInputs>().set(inputs);
        // `App::update` would add a clock and a dozen empty schedules.
        world.run_schedule(FixedUpdate);
        world.clear_trackers();
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u64 {
        self.app.world().resource::<Tick>().0
    }

    /// What the mode has decided for this game.
    pub fn policies(&self) -> Policies {
        *self.app.world().resource()
    }

    /// The inputs of the last tick, with the autopilot's controls among them.
    pub fn inputs(&self) -> &Inputs {
        &self.app.world().resource::<TickInputs>().0
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Stamped> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<EventLog>().0)
    }

    /// A copy of the whole state.
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot::take(self.app.world_mut())
    }

    /// Goes to a snapshot of this game, or of another with the same setup. Events that have not
    /// been taken are dropped.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        snapshot.restore(self.app.world_mut());
        self.take_events();
    }

    /// A hash of the whole state, the same on every platform.
    pub fn hash(&mut self) -> u64 {
        hash_state(self.app.world_mut())
    }

    /// The game's world, for tests and tools.
    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// The campaign's offers that wait for a choice, oldest first.
    pub fn offers(&self) -> &[Offer] {
        let offers = self.app.world().get_resource::<modes::Offers>();
        offers.map_or(&[], |offers| &offers.0)
    }

    /// Where the body with this id is.
    pub fn position(&self, id: u64) -> Option<Vec2> {
        let mut query = self.bodies.borrow_mut();
        let mut bodies = query.iter(self.app.world()).map(|(body, ..)| body);
        Some(bodies.find(|(body, ..)| body.id.0 == id)?.2.position())
    }

    /// Each ship's id, position and heading, in order of id.
    pub(crate) fn ships(&mut self) -> Vec<(u64, Vec2, f32)> {
        let mut ships: Vec<_> = (self.bodies.get_mut().iter(self.app.world()))
            .filter(|((_, kind, _), ..)| **kind == Kind::SHIP)
            .filter_map(|((body, _, flying), _, (_, heading, _))| {
                Some((body.id.0, flying.position(), heading?.0))
            })
            .collect();
        ships.sort_unstable_by_key(|(id, ..)| *id);
        ships
    }

    /// The present state, for drawing. Asking changes nothing in the game.
    pub fn frame(&mut self) -> Frame {
        let world = self.app.world_mut();
        world.run_schedule(Describing);
        std::mem::take(world.resource_mut::<Frame>().into_inner())
    }

    /// The `state` event for this tick, with predicted paths if `paths`.
    pub fn state(&mut self, paths: bool) -> Stamped {
        let bodies = describe::body_states(self.app.world(), self.bodies.get_mut(), paths);
        self.stamp(Event::State { bodies })
    }

    /// The `end` event, were the game to stop now.
    pub fn end(&mut self) -> Stamped {
        let (hash, players) = (self.hash(), describe::results(self.app.world_mut()));
        self.stamp(Event::End {
            score: players
                .iter()
                .fold(0, |sum, player| player.score.saturating_add(sum)),
            reserve: players
                .iter()
                .fold(0, |sum, player| player.reserve.saturating_add(sum)),
            hash: format!("{hash:016x}"),
            players,
        })
    }

    pub(crate) fn stamp(&self, event: Event) -> Stamped {
        Stamped {
            tick: self.tick(),
            event,
        }
    }
}
