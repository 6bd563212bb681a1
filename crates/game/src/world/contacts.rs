//! What a contact does: damage, a bounce or a pickup. Contacts act earliest first, and a body that
//! one destroys takes no part in the later ones.

use std::collections::BTreeSet;

use bevy::{ecs::query::QueryData, prelude::*};
use deflection_physics::{Body, BodyId, Contact, DT, Outline, Torus, Velocity, bounce, ticks};
use deflection_snapshot::{RegisterState, Save};

use super::{AddToPhase, Class, Owner, Phase, Spawner, Team};
use crate::{Event, Kind, scenario::Scenario};

/// The restitution of two bodies that hit each other and both survive.
const CRASH: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_message::<Wreck>()
        .add_tick_message::<PickedUp>()
        .init_resource::<Touched>()
        .register_resource_state::<Touched>()
        .register_component_state::<Hull>()
        .register_component_state::<Damage>()
        .register_component_state::<Shield>()
        .register_component_state::<Armour>()
        .register_component_state::<Weakness>()
        .register_component_state::<Recovery>()
        .register_component_state::<Bouncy>()
        .register_component_state::<Density>();
    match app.world().resource::<Scenario>().harmless {
        true => app.add_to_phase(Phase::Hit, report_touches),
        false => app.add_to_phase(Phase::Hit, collide),
    }
    .add_to_phase(Phase::Leave, clear_away);
}

/// How much more damage a body can take. At zero it is a [`Wreck`]; with no hull, nothing harms it.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save)]
pub struct Hull(pub u32);

/// What a body takes from the [`Hull`] of another, once each time that they meet.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save)]
pub struct Damage(pub u32);

/// Everything passes through this body up to and including this tick.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Shield(pub u64);

impl Shield {
    /// Whether it holds in this tick.
    pub fn is_up(&self, now: u64) -> bool {
        self.0 >= now
    }
}

/// Only its own side can harm this body. Anything else that hits it is stopped.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Armour;

/// Its own side's hits do this many times their damage to this body.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Weakness(pub u32);

/// After a hit that this body survives, all but terrain passes through it for a while.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Recovery {
    ticks: u32,
    until: Option<u64>,
}

impl Recovery {
    /// For this many seconds.
    pub fn new(seconds: f32) -> Self {
        Self {
            ticks: ticks(seconds),
            until: None,
        }
    }

    /// Whether that while has not ended yet.
    pub fn is_safe(&self, now: u64) -> bool {
        self.until.is_some_and(|until| now < until)
    }
}

/// Anything but terrain bounces off this body, and neither is harmed. It holds the share of their
/// closing speed with which they part, from 0 to 1.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Bouncy(pub f32);

/// A body's mass for each unit of its area, in a bounce. Without this it is 1.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Density(pub f32);

/// A body was destroyed in this tick.
#[derive(Message, Debug, Clone, Copy)]
pub struct Wreck {
    /// It lasts until the end of [`Phase::Hit`].
    pub entity: Entity,
    /// The kind of the body.
    pub kind: Kind,
    /// The player whose it was.
    pub owner: Option<Owner>,
    /// What it touched; nothing, for a failed jump.
    pub by: Option<Culprit>,
}

/// What destroyed a body.
#[derive(Debug, Clone, Copy)]
pub struct Culprit {
    /// The planet has no id in events.
    pub id: Option<BodyId>,
    /// The kind that events give as the cause.
    pub kind: Kind,
    /// Whose side it was on.
    pub team: Team,
    /// What sort of thing it was.
    pub class: Class,
    /// The player whose ship or shot it was.
    pub owner: Option<Owner>,
}

/// A ship collected a [`Class::Pickup`] in this tick.
#[derive(Message, Debug, Clone, Copy)]
pub struct PickedUp {
    /// It lasts until the end of [`Phase::Hit`].
    pub item: Entity,
    /// The ship.
    pub by: Entity,
    /// The ship's player.
    pub owner: Owner,
}

/// The pairs whose meeting has been dealt with: those still in contact or, in a harmless game, all
/// that ever touched and are still there.
#[derive(Resource, Default, Clone, Save)]
struct Touched(BTreeSet<[BodyId; 2]>);

#[derive(QueryData)]
#[query_data(mutable)]
struct Party {
    entity: Entity,
    body: &'static Body,
    kind: &'static Kind,
    class: &'static Class,
    team: &'static Team,
    is_armoured: Has<Armour>,
    weakness: Option<&'static Weakness>,
    owner: Option<&'static Owner>,
    hull: Option<&'static mut Hull>,
    damage: &'static Damage,
    shield: Option<&'static Shield>,
    recovery: Option<&'static mut Recovery>,
    bouncy: Option<&'static Bouncy>,
    density: Option<&'static Density>,
    outline: Option<&'static Outline>,
    transform: &'static mut Transform,
    velocity: &'static mut Velocity,
}

impl PartyItem<'_, '_> {
    fn is_wrecked(&self) -> bool {
        self.hull.as_deref() == Some(&Hull(0))
    }

    fn is_shielded(&self, now: u64, is_ground: bool) -> bool {
        let is_recovering = self.recovery.as_ref().is_some_and(|it| it.is_safe(now));
        self.shield.is_some_and(|shield| shield.is_up(now)) || (is_recovering && !is_ground)
    }

    fn mass(&self) -> f32 {
        match self.class {
            Class::Terrain => f32::INFINITY,
            _ => (self.body).mass(self.outline, self.density.map_or(1.0, |it| it.0)),
        }
    }

    fn take_hit(&mut self, from: &Self, spawner: &mut Spawner) {
        let harms = from.damage.0 > 0 && (!self.is_armoured || self.team == from.team);
        let Some(hull) = self.hull.as_mut().filter(|_| harms) else {
            return;
        };
        let weakness = self.weakness.filter(|_| self.team == from.team);
        let damage = from.damage.0.saturating_mul(weakness.map_or(1, |it| it.0));
        hull.0 = hull.0.saturating_sub(damage);
        if let Some(recovery) = &mut self.recovery {
            recovery.until = Some(spawner.now() + u64::from(recovery.ticks));
        }
        match hull.0 {
            0 => spawner.destroy(self.entity, Some(from.entity)),
            hull => spawner.log(Event::Damaged {
                id: self.body.id.0,
                by: *from.kind,
                hull,
            }),
        }
    }
}

fn collide(
    mut spawner: Spawner,
    mut contacts: MessageReader<Contact>,
    mut pickups: MessageWriter<PickedUp>,
    mut touched: ResMut<Touched>,
    mut bodies: Query<Party>,
) {
    let (before, mut collected) = (std::mem::take(&mut touched.0), Vec::new());
    for contact in contacts.read() {
        let Ok([mut a, mut b]) = bodies.get_many_mut(contact.entities) else {
            continue;
        };
        let is_gone = |it: &PartyItem| it.is_wrecked() || collected.contains(&it.entity);
        if is_gone(&a) || is_gone(&b) {
            continue;
        }
        let has = |class| *a.class == class || *b.class == class;
        let is_ground = has(Class::Terrain);
        if has(Class::Pickup) && !is_ground {
            let (item, by) = if *a.class == Class::Pickup {
                (a, b)
            } else {
                (b, a)
            };
            if let (Class::Craft, Some(&owner)) = (by.class, by.owner) {
                let (item, by) = (item.entity, by.entity);
                collected.push(item);
                pickups.write(PickedUp { item, by, owner });
            }
            continue;
        }
        if a.is_shielded(spawner.now(), is_ground) || b.is_shielded(spawner.now(), is_ground) {
            continue;
        }

        let bouncy = [a.bouncy, b.bouncy].into_iter().flatten();
        let restitution = bouncy
            .map(|it| it.0)
            .reduce(f32::max)
            .filter(|_| !is_ground);
        if restitution.is_none() && !before.contains(&contact.ids) {
            a.take_hit(&b, &mut spawner);
            b.take_hit(&a, &mut spawner);
        }
        if !a.is_wrecked() && !b.is_wrecked() {
            touched.0.insert(contact.ids);
            rebound(
                [a, b],
                contact,
                restitution.unwrap_or(CRASH),
                &spawner.torus,
            );
        }
    }
}

/// Bounces two bodies, and has each spend the rest of the tick on its new course.
fn rebound(pair: [PartyItem; 2], contact: &Contact, restitution: f32, torus: &Torus) {
    let before = pair.each_ref().map(|it| it.velocity.linear);
    let masses = pair.each_ref().map(PartyItem::mass);
    let after = bounce(before, masses, contact.normal, restitution);
    for (mut party, velocity) in pair.into_iter().zip(after) {
        let shift = (velocity - party.velocity.linear) * (DT - contact.time);
        let position = torus.wrap(party.transform.translation.truncate() + shift);
        (party.transform.translation, party.velocity.linear) = (position.extend(0.0), velocity);
    }
}

fn report_touches(
    mut spawner: Spawner,
    mut contacts: MessageReader<Contact>,
    mut touched: ResMut<Touched>,
    bodies: Query<&Body>,
) {
    let known = touched.0.len();
    for contact in contacts.read() {
        if touched.0.insert(contact.ids) {
            let ids = contact.ids.map(|id| id.0);
            spawner.log(Event::Touched { ids });
        }
    }
    if touched.0.len() > known {
        let present: BTreeSet<_> = bodies.iter().map(|body| body.id).collect();
        (touched.0).retain(|pair| pair.iter().all(|id| present.contains(id)));
    }
}

fn clear_away(
    mut spawner: Spawner,
    mut wrecks: MessageReader<Wreck>,
    mut pickups: MessageReader<PickedUp>,
) {
    for wreck in wrecks.read() {
        spawner.commands.entity(wreck.entity).try_despawn();
    }
    spawner.remove(pickups.read().map(|pickup| pickup.item));
}
