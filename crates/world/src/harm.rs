//! Carries out the spawner's requests to harm a body, and says whose doing that was.

use deflection_rules::{Cause, Credit, prelude::*};

use crate::{
    body::Owner,
    hull::{Blow, Hull, Protection, SecondHand, Shield, Turned},
    messages::{Culprit, Hit, Wreck},
    spawner::{identify, log_end},
};

pub(crate) fn damage(world: &mut World, body: Entity, by: Entity, damage: u32) -> Option<Event> {
    let (target, now) = (world.get_entity(body).ok()?, world.resource::<Tick>().0);
    let blow = Blow {
        damage,
        team: *world.get(by)?,
        turned: world.get(by).copied(),
        is_second_hand: world.get::<SecondHand>(by).is_some(),
    };
    let is_shielded = (target.get::<Shield>()).is_some_and(|shield| shield.is_up(now));
    let protection = target.get_components::<Protection>().ok()?;
    let lost = protection.loss(blow, *target.get()?, now);
    drain(world, body, by, lost * u32::from(!is_shielded), 0)
}

pub(crate) fn drain(
    world: &mut World,
    body: Entity,
    by: Entity,
    amount: u32,
    floor: u32,
) -> Option<Event> {
    let by = culprit(world, by, false)?;
    let mut hull = world.get_mut::<Hull>(body)?;
    let lost = Some(amount.min(hull.0.saturating_sub(floor))).filter(|lost| *lost > 0)?;
    hull.0 -= lost;
    let hull = hull.0;
    hit(world, body, by, lost, hull)
}

/// Reports a hit that has left a body this much hull.
pub(crate) fn hit(
    world: &mut World,
    entity: Entity,
    by: Culprit,
    damage: u32,
    hull: u32,
) -> Option<Event> {
    let ((id, _), owner) = (identify(world, entity)?, world.get(entity).copied());
    world.write_message(Hit {
        entity,
        owner,
        by,
        damage,
    });
    match hull {
        0 => wreck(world, entity, Some(by)),
        _ => Some(Event::Damaged {
            id,
            by: by.kind,
            hull,
        }),
    }
}

/// A body as the cause of some harm, which it did by a contact if it `has_touched`.
pub(crate) fn culprit(world: &World, entity: Entity, has_touched: bool) -> Option<Culprit> {
    let ((id, kind), now) = (identify(world, entity)?, world.resource::<Tick>().0);
    let (class, owner) = (*world.get(entity)?, world.get::<Owner>(entity).copied());
    let turned = (world.get::<Turned>(entity)).filter(|turned| now < turned.until);
    Some(Culprit {
        entity,
        id: (kind != Kind::PLANET).then_some(BodyId(id)),
        kind,
        team: *world.get(entity)?,
        class,
        owner: owner.or(turned.and_then(|turned| turned.by)),
        credit: match (turned, owner) {
            (Some(turned), _) => turned.credit,
            (None, Some(_)) if has_touched && class == Class::Craft => Credit::Ram,
            (None, Some(_)) => Credit::Weapon,
            (None, None) => Credit::None,
        },
    })
}

/// Makes a wreck of a body. It logs its own events, and so always returns `None`.
pub(crate) fn wreck(world: &mut World, entity: Entity, by: Option<Culprit>) -> Option<Event> {
    let ((id, kind), owner) = (identify(world, entity)?, world.get(entity).copied());
    world.write_message(Wreck {
        entity,
        kind,
        owner,
        by,
    });
    world.entity_mut(entity).insert(Hull(0));
    // Nobody is credited with a shot that has spent itself, or with an enemy's hit on a ship.
    let is_credited = |by: &Culprit| {
        world.get(entity) != Some(&Class::Shot)
            && (by.team == Team::Players || world.get(entity) != Some(&Team::Players))
    };
    let event = Event::Destroyed {
        id,
        kind,
        by: by.map_or(Cause::Hyperspace, |by| Cause::Contact(by.kind)),
        by_id: by.and_then(|by| by.id).map(|id| id.0),
        credit: by.filter(is_credited).map_or(Credit::None, |by| by.credit),
    };
    log_end(world, event, entity, by.map(|by| by.entity));
    None
}
