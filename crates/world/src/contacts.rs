//! What a contact does: damage, a pickup, or nothing. Contacts act earliest first, and a body that one
//! destroys takes no part in the later ones. Rapier's solver then bounces each pair that is left.

use std::collections::BTreeSet;

use deflection_rules::prelude::*;

use crate::{
    body::Owner,
    hull::{Blow, Bouncy, Damage, Hull, Protection, Recovery, SecondHand, Shield, Turned},
    messages::{PickedUp, Wreck},
    passing::{Flimsy, Passage, Piercing},
    phases::{AddToPhase, Needs, Phase},
    spawner::Spawner,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Touched>()
        .register_resource_state::<Touched>()
        .add_to_phase_if(Needs::Endings, Phase::Clear, clear_away);
    if app.world().resource::<Scenario>().harmless {
        app.add_to_phase(Phase::Collide, report_touches);
    } else {
        app.add_to_phase(Phase::Collide, collide);
    }
}

/// The pairs whose meeting has been dealt with: those still in contact or, in a harmless game, all
/// that ever touched and are still there.
#[derive(Resource, Default, Clone, Save)]
struct Touched(BTreeSet<[BodyId; 2]>);

#[derive(QueryData)]
#[query_data(mutable)]
struct Party {
    entity: Entity,
    class: &'static Class,
    protection: Protection,
    passage: Passage,
    turned: Option<&'static Turned>,
    is_second_hand: Has<SecondHand>,
    is_flimsy: Has<Flimsy>,
    is_piercing: Has<Piercing>,
    owner: Option<&'static Owner>,
    hull: Option<&'static mut Hull>,
    damage: &'static Damage,
    shield: Option<&'static Shield>,
    recovery: Option<&'static mut Recovery>,
    is_bouncy: Has<Bouncy>,
}

impl PartyItem<'_, '_> {
    fn is_wrecked(&self) -> bool {
        self.hull.as_deref() == Some(&Hull(0))
    }

    fn is_shielded(&self, now: u64, is_ground: bool) -> bool {
        let is_recovering = self
            .recovery
            .as_ref()
            .is_some_and(|recovery| recovery.is_safe(now));
        self.shield.is_some_and(|shield| shield.is_up(now)) || (is_recovering && !is_ground)
    }

    fn take_hit(&mut self, from: &Self, spawner: &mut Spawner) {
        let is_pierced = self.is_piercing && from.is_flimsy;
        let Some(hull) = self.hull.as_mut().filter(|_| !is_pierced) else {
            return;
        };
        let blow = Blow {
            damage: from.damage.0,
            team: *from.protection.team,
            turned: from.turned.copied(),
            is_second_hand: from.is_second_hand,
        };
        let lost = self.protection.loss(blow, **hull, spawner.now());
        if lost == 0 {
            return;
        }
        hull.0 -= lost;
        if let Some(recovery) = &mut self.recovery {
            recovery.begin(spawner.now());
        }
        spawner.report_hit(self.entity, from.entity, lost, hull.0);
    }
}

fn collide(
    mut spawner: Spawner,
    mut contacts: MessageReader<Contact>,
    mut pickups: MessageWriter<PickedUp>,
    mut touched: ResMut<Touched>,
    mut passing: ResMut<PassThrough>,
    mut bodies: Query<Party>,
) {
    let (before, mut collected) = (std::mem::take(&mut touched.0), Vec::new());
    for contact in contacts.read() {
        let Ok([mut a, mut b]) = bodies.get_many_mut(contact.entities) else {
            continue;
        };
        let is_gone = |body: &PartyItem| body.is_wrecked() || collected.contains(&body.entity);
        if is_gone(&a) || is_gone(&b) {
            continue;
        }
        let has = |class| *a.class == class || *b.class == class;
        let is_ground = has(Class::Terrain);
        let is_shielded = |body: &PartyItem| body.is_shielded(spawner.now(), is_ground);
        let are_rocks = [*a.class, *b.class] == [Class::Rock; 2];
        if has(Class::Pickup) && !is_ground {
            passing.allow(contact);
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
        } else if is_shielded(&a) || is_shielded(&b) || a.passage.passes(&b.passage, spawner.now())
        {
            passing.allow(contact);
        } else if !are_rocks {
            let is_harmless = (a.is_bouncy || b.is_bouncy) && !is_ground;
            if !is_harmless && !before.contains(&contact.ids) {
                a.take_hit(&b, &mut spawner);
                b.take_hit(&a, &mut spawner);
            }
            if !a.is_wrecked() && !b.is_wrecked() {
                touched.0.insert(contact.ids);
            }
        }
    }
}

fn report_touches(
    mut spawner: Spawner,
    mut contacts: MessageReader<Contact>,
    mut touched: ResMut<Touched>,
    mut passing: ResMut<PassThrough>,
    bodies: Query<&Body>,
) {
    let known = touched.0.len();
    for contact in contacts.read() {
        passing.allow(contact);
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
