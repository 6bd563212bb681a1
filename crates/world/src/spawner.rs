//! The one point at which bodies come and go, ids are given out and events are put in order.

use bevy::ecs::{
    system::{SystemBuffer, SystemMeta},
    world::DeferredWorld,
};
use deflection_rules::{Stamped, prelude::*};
use deflection_snapshot::SaveId;

use crate::{
    body::{Blueprint, FiredBy, Owner},
    harm::{culprit, damage, drain, hit, wreck},
    hull::Hull,
    layers::layer_of,
    outlines::give_outline,
    passing::give_warning,
    policies::Policies,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EventLog>()
        .init_resource::<EndHooks>()
        .init_resource::<LastId>()
        .register_resource_state::<LastId>();
}

/// The events that nobody has taken yet. They are output, not state.
#[derive(Resource, Default)]
pub struct EventLog(pub Vec<Stamped>);

/// Given a body that is ending and what destroyed it, if anything did, it may add an event.
pub type EndHook = fn(&World, Entity, Option<Entity>) -> Option<Event>;

#[derive(Resource, Default)]
struct EndHooks(Vec<EndHook>);

/// Lets a plugin add an event when a body is destroyed or removed.
pub trait OnBodyEnd {
    /// Adds a hook, whose event follows the body's `destroyed` or `removed`.
    fn on_body_end(&mut self, hook: EndHook) -> &mut Self;
}

impl OnBodyEnd for App {
    fn on_body_end(&mut self, hook: EndHook) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<EndHooks>()
            .0
            .push(hook);
        self
    }
}

/// The id of the newest body. The first has 1.
#[derive(Resource, Default, Clone, Save)]
struct LastId(u64);

/// Asks for bodies to be made and removed, and for events to be written.
///
/// The requests are carried out when the system ends, in the order that they were made. A system
/// that makes them in a loop over a query must say whom it is [acting for](Self::act_for), since
/// the order of a query is not the same after a restore.
#[derive(SystemParam)]
pub struct Spawner<'w, 's> {
    /// Applied before the requests are carried out.
    pub commands: Commands<'w, 's>,
    requests: Deferred<'s, Requests>,
    /// The rules in force.
    pub rules: Res<'w, Rules>,
    /// The arena.
    pub torus: Res<'w, Torus>,
    tick: Res<'w, Tick>,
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

    /// Makes the requests that follow this body's. Those of several bodies go in order of id.
    pub fn act_for(&mut self, body: &Body) {
        self.requests.actor = Some(body.id);
    }

    /// Writes an event.
    pub fn log(&mut self, event: Event) {
        self.requests.push(Request::Log(event));
    }

    /// Writes an event that needs the id of a body that has just been asked for.
    pub fn log_about(&mut self, body: Entity, event: impl FnOnce(u64) -> Event + Send + 'static) {
        self.requests.push(Request::LogAbout(body, Box::new(event)));
    }

    /// Makes a body, with its `spawned` event.
    pub fn spawn(&mut self, body: Blueprint, position: Vec2, velocity: Vec2) -> EntityCommands<'_> {
        let transform = Transform::from_translation(self.torus.wrap(position).extend(0.0));
        let entity = (self.commands).spawn((body, transform, Velocity::linear(velocity)));
        self.requests.push(Request::Spawn(entity.id()));
        entity
    }

    /// Takes bodies out of play unharmed, in order of id, each with its `removed` event.
    pub fn remove(&mut self, bodies: impl IntoIterator<Item = Entity>) {
        let bodies: Vec<_> = bodies.into_iter().collect();
        if !bodies.is_empty() {
            self.requests.push(Request::Remove(bodies));
        }
    }

    /// Makes a [`Wreck`](crate::Wreck) of a body, with its `destroyed` event. Call it from `Phase::Fire` to
    /// `Phase::BreakUp`, so that all who react to wrecks see it. With no culprit, the cause is a failed jump.
    /// In a harmless game it does nothing, and neither does [`damage`](Self::damage).
    pub fn destroy(&mut self, body: Entity, by: Option<Entity>) {
        self.requests.push(Request::Destroy(body, by));
    }

    /// Takes from a body's hull with no contact, as a beam does. Call it when you might call
    /// [`destroy`](Self::destroy). `Armour` and a `Shield` stop it, as they stop a shot.
    pub fn damage(&mut self, body: Entity, by: Entity, amount: u32) {
        self.requests.push(Request::Damage(body, by, amount));
    }

    /// Takes just this much from a body's hull, whatever protects it, but leaves at least `floor`.
    pub fn drain(&mut self, body: Entity, by: Entity, amount: u32, floor: u32) {
        self.requests.push(Request::Drain(body, by, amount, floor));
    }

    /// Adds to a body's velocity, as a recoil does.
    pub fn push(&mut self, body: Entity, change: Vec2) {
        self.commands
            .entity(body)
            .entry::<Velocity>()
            .and_modify(move |mut velocity| {
                velocity.linear = (velocity.linear + change).clamp_length_max(MAX_SPEED);
            });
    }

    /// Reports a hit that has taken `lost` from a body's hull and left it `hull`.
    pub(crate) fn report_hit(&mut self, body: Entity, by: Entity, lost: u32, hull: u32) {
        self.requests.push(Request::Hit {
            body,
            by,
            lost,
            hull,
        });
    }
}

#[derive(Default)]
struct Requests {
    list: Vec<(Option<BodyId>, Request)>,
    actor: Option<BodyId>,
}

enum Request {
    Log(Event),
    LogAbout(Entity, Box<dyn FnOnce(u64) -> Event + Send>),
    Spawn(Entity),
    Remove(Vec<Entity>),
    Destroy(Entity, Option<Entity>),
    Damage(Entity, Entity, u32),
    Drain(Entity, Entity, u32, u32),
    Hit {
        body: Entity,
        by: Entity,
        lost: u32,
        hull: u32,
    },
}

impl Requests {
    fn push(&mut self, request: Request) {
        self.list.push((self.actor, request));
    }

    fn carry_out(&mut self, world: &mut World) {
        self.actor = None;
        self.list.sort_by_key(|(actor, _)| *actor);
        for (_, request) in self.list.drain(..) {
            // A request about a body that is already gone has nothing to report.
            let event = match request {
                Request::Log(event) => Some(event),
                Request::LogAbout(body, event) => identify(world, body).map(|(id, _)| event(id)),
                Request::Spawn(body) => admit(world, body),
                Request::Destroy(..) | Request::Damage(..) | Request::Drain(..)
                    if world.resource::<Scenario>().harmless =>
                {
                    None
                }
                Request::Destroy(body, by) => {
                    wreck(world, body, by.and_then(|by| culprit(world, by, false)))
                }
                Request::Damage(body, by, amount) => damage(world, body, by, amount),
                Request::Drain(body, by, amount, floor) => drain(world, body, by, amount, floor),
                Request::Hit {
                    body,
                    by,
                    lost,
                    hull,
                } => culprit(world, by, true).and_then(|by| hit(world, body, by, lost, hull)),
                Request::Remove(bodies) => {
                    remove(world, bodies);
                    None
                }
            };
            event.into_iter().for_each(|event| log(world, event));
        }
    }
}

impl SystemBuffer for Requests {
    fn apply(&mut self, _: &SystemMeta, world: &mut World) {
        self.carry_out(world);
    }

    fn queue(&mut self, _: &SystemMeta, mut world: DeferredWorld) {
        let mut requests = std::mem::take(self);
        (world.commands()).queue(move |world: &mut World| requests.carry_out(world));
    }
}

pub(crate) fn log(world: &mut World, event: Event) {
    let tick = world.resource::<Tick>().0;
    world
        .resource_mut::<EventLog>()
        .0
        .push(Stamped { tick, event });
}

pub(crate) fn log_end(world: &mut World, event: Event, body: Entity, by: Option<Entity>) {
    let hooks = world.resource::<EndHooks>().0.iter();
    let more: Vec<_> = hooks.filter_map(|hook| hook(world, body, by)).collect();
    [event]
        .into_iter()
        .chain(more)
        .for_each(|event| log(world, event));
}

pub(crate) fn identify(world: &World, body: Entity) -> Option<(u64, Kind)> {
    Some((world.get::<Body>(body)?.id.0, *world.get::<Kind>(body)?))
}

/// Gives a new body its id, its layer and its shape.
fn admit(world: &mut World, entity: Entity) -> Option<Event> {
    let mut last = world.resource_mut::<LastId>();
    last.0 += 1;
    let id = last.0;

    let mut entity = world.get_entity_mut(entity).ok()?;
    let (team, class) = (*entity.get::<Team>()?, *entity.get::<Class>()?);
    let (layer, touches) = layer_of(&entity, team, class);
    let mut body = entity.get_mut::<Body>()?;
    *body = Body::new(BodyId(id), body.radius).on_layer(layer, touches);
    entity.get_mut::<SaveId>()?.0 = id;
    if entity.world().resource::<Policies>().real_shapes {
        give_outline(&mut entity);
    }

    give_warning(&mut entity, team);

    let player = entity.get::<Owner>().filter(|_| class == Class::Craft);
    Some(Event::Spawned {
        id,
        kind: *entity.get::<Kind>()?,
        position: entity.get::<Transform>()?.translation.truncate(),
        velocity: entity.get::<Velocity>()?.linear,
        size: entity.get::<Size>().copied(),
        owner: entity.get::<FiredBy>().map(|shooter| shooter.0),
        player: player.map(|owner| owner.0),
        team: Some(team),
        class: Some(class),
        radius: Some(entity.get::<Body>()?.radius),
        hull: Some(entity.get::<Hull>().map_or(0, |hull| hull.0)),
    })
}

fn remove(world: &mut World, bodies: Vec<Entity>) {
    let mut bodies: Vec<_> = (bodies.into_iter())
        .filter(|body| world.get::<Hull>(*body) != Some(&Hull(0)))
        .filter_map(|body| Some((identify(world, body)?, body)))
        .collect();
    bodies.sort_unstable();
    bodies.dedup();
    for ((id, kind), body) in bodies {
        log_end(world, Event::Removed { id, kind }, body, None);
        world.despawn(body);
    }
}
