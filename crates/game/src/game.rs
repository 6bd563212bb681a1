//! One game, as a headless app.

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    tasks::{ComputeTaskPool, TaskPoolBuilder},
};
use deflection_gunnery::GunneryPlugin;
use deflection_physics::{Body, Contact, PhysicsPlugin, Tick};
use deflection_spawn_safety::SpawnSafetyPlugin;

use crate::{
    Event, Inputs, Setup, Stamped, autopilot,
    frame::Frame,
    play::{self, Describe, Log, TickInputs},
};

/// A game in progress. To restart, drop it and build another.
pub struct Game {
    app: App,
}

impl Game {
    /// The game at tick 0, with the scenario's `spawned` events waiting.
    pub fn new(setup: &Setup) -> Self {
        let mut app = App::new();
        app.init_schedule(PostStartup);
        Self::install(&mut app, setup);
        let world = app.world_mut();
        // A tick is too short to gain from threads: waking them costs ten times the work.
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(1).build());
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        world.run_schedule(PreStartup);
        world.run_schedule(Startup);
        world.run_schedule(PostStartup);
        Self { app }
    }

    /// A game in which no contact destroys anything, so that many shots can fly at one ship.
    /// Read what touched with [`contacts`](Self::contacts).
    pub fn harmless(setup: &Setup) -> Self {
        let mut game = Self::new(setup);
        game.app.add_plugins(play::harmless);
        game
    }

    /// Adds a game's plugins to an app that has a clock of its own.
    pub fn install(app: &mut App, setup: &Setup) {
        let (rules, scenario) = (setup.rules(), &setup.scenario);
        let physics = PhysicsPlugin::new(rules.torus());
        app.insert_resource(rules.clone())
            .insert_resource(scenario.clone())
            .add_plugins((
                rules
                    .well()
                    .into_iter()
                    .fold(physics, PhysicsPlugin::with_well),
                GunneryPlugin::seeded(scenario.seed),
                SpawnSafetyPlugin,
                play::plugin,
                autopilot::plugin,
            ));
        scenario.mode.install(app);
    }

    /// Takes over an app that was given a game with [`install`](Self::install), and has started.
    pub fn adopt(app: App) -> Self {
        Self { app }
    }

    /// Plays one tick.
    pub fn step(&mut self, inputs: &Inputs) {
        let world = self.app.world_mut();
        world.resource_mut::<TickInputs>().set(inputs);
        // `App::update` would add a clock and a dozen empty schedules. `First` retires messages.
        world.run_schedule(First);
        world.run_schedule(FixedUpdate);
        world.clear_trackers();
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u64 {
        self.app.world().resource::<Tick>().0
    }

    /// How many entities there are, bodies or not.
    pub fn entities(&self) -> usize {
        self.app.world().entity_count() as usize
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Stamped> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Log>().into_inner().0)
    }

    /// The ids of each pair of bodies that touched in the last tick. The planet's is 0.
    pub fn contacts(&self) -> impl Iterator<Item = [u64; 2]> {
        let contacts = self.app.world().resource::<Messages<Contact>>();
        contacts
            .iter_current_update_messages()
            .map(|contact| contact.ids.map(|id| id.0))
    }

    /// Where the body with this id is.
    pub fn position(&self, id: u64) -> Option<Vec2> {
        let world = self.app.world();
        let mut bodies = world.try_query::<(&Body, &Transform)>()?;
        let (_, transform) = bodies.iter(world).find(|(body, _)| body.id.0 == id)?;
        Some(transform.translation.truncate())
    }

    /// The present state, for drawing. Asking changes nothing in the game.
    pub fn frame(&mut self) -> Frame {
        let world = self.app.world_mut();
        world.run_schedule(Describe);
        std::mem::take(world.resource_mut::<Frame>().into_inner())
    }

    /// The `state` event for this tick, with predicted paths if `paths`.
    pub fn state(&mut self, paths: bool) -> Stamped {
        let bodies = play::body_states(self.app.world_mut(), paths);
        self.stamp(Event::State { bodies })
    }

    /// The `end` event, were the game to stop now.
    pub fn end(&mut self) -> Stamped {
        let event = play::end_event(self.app.world_mut());
        self.stamp(event)
    }

    fn stamp(&self, event: Event) -> Stamped {
        Stamped {
            tick: self.tick(),
            event,
        }
    }
}
