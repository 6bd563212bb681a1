//! The one way in which bodies come and go, so that each has its event.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_physics::{Body, BodyId, Tick, Torus, Weightless, ticks};
use deflection_spawn_safety::BlocksSpawn;

use super::Asteroid;
use crate::{Event, Kind, Stamped, Thing, rules::Rules};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Log>().init_resource::<LastId>();
}

/// The events that nobody has taken yet.
#[derive(Resource, Default)]
pub(crate) struct Log(pub Vec<Stamped>);

/// Ids start at 1. The planet has 0.
#[derive(Resource, Default, Hash)]
pub(super) struct LastId(u64);

/// Makes and removes bodies, and writes events.
#[derive(SystemParam)]
pub(crate) struct Spawner<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub rules: Res<'w, Rules>,
    pub torus: Res<'w, Torus>,
    tick: Res<'w, Tick>,
    log: ResMut<'w, Log>,
    last_id: ResMut<'w, LastId>,
}

impl Spawner<'_, '_> {
    /// The tick of the present state.
    pub fn now(&self) -> u64 {
        self.tick.0
    }

    /// The tick this many seconds from now.
    pub fn after(&self, seconds: f32) -> u64 {
        self.now() + u64::from(ticks(seconds))
    }

    /// The id of the body that was spawned last.
    pub fn last_id(&self) -> u64 {
        self.last_id.0
    }

    pub fn log(&mut self, event: Event) {
        let tick = self.now();
        self.log.0.push(Stamped { tick, event });
    }

    pub fn spawn(&mut self, thing: Thing, position: Vec2, velocity: Vec2) -> EntityCommands<'_> {
        self.last_id.0 += 1;
        let (id, position) = (self.last_id(), self.torus.wrap(position));
        self.log(Event::Spawned {
            id,
            kind: thing.kind(),
            position,
            velocity,
            size: thing.size(),
            owner: thing.owner(),
        });
        let body = (
            thing,
            thing.body(BodyId(id), &self.rules).at(position, velocity),
        );
        match thing.kind() {
            Kind::Ship | Kind::Decoy | Kind::Planet => self.commands.spawn(body),
            Kind::Asteroid => self.commands.spawn((body, Asteroid, BlocksSpawn::Hazard)),
            Kind::Saucer => self.commands.spawn((body, Weightless, BlocksSpawn::Enemy)),
            Kind::Raider | Kind::Carrier => self.commands.spawn((body, BlocksSpawn::Hazard)),
            Kind::Missile | Kind::Torpedo => self.commands.spawn((body, BlocksSpawn::Shot)),
        }
    }

    /// Takes bodies out of play unharmed, in order of id.
    pub fn remove<'a>(&mut self, bodies: impl IntoIterator<Item = (Entity, &'a Body, &'a Thing)>) {
        let mut bodies: Vec<_> = bodies.into_iter().collect();
        bodies.sort_unstable_by_key(|(_, body, _)| body.id);
        for (entity, body, thing) in bodies {
            let (id, kind) = (body.id.0, thing.kind());
            self.log(Event::Removed { id, kind });
            self.commands.entity(entity).despawn();
        }
    }
}
