//! Acts on contacts: earliest first, and each body destroyed once.

use std::collections::BTreeSet;

use bevy::prelude::*;
use deflection_physics::{BodyId, Contact, Flying};

use super::{Owner, Spawner, Stage, ship::Shield, torpedoes::Seeker};
use crate::{Cause, Event, Thing};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Wreck>().add_systems(
        FixedUpdate,
        collide.in_set(Stage::Collide).run_if(on_message::<Contact>),
    );
}

/// A body was destroyed in this tick. Its entity is gone.
#[derive(Message, Debug, Clone, Copy)]
pub(crate) struct Wreck {
    pub id: BodyId,
    pub thing: Thing,
    pub position: Vec2,
    pub velocity: Vec2,
    pub owner: Option<Owner>,
    /// For a torpedo, the player whom it was after.
    pub quarry: Option<Owner>,
    /// What it touched; nothing, for a failed jump.
    pub by: Option<Culprit>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Culprit {
    pub id: BodyId,
    pub thing: Thing,
    pub owner: Option<Owner>,
}

impl Wreck {
    /// Despawns the body and writes its event.
    pub(super) fn enact(self, entity: Entity, spawner: &mut Spawner) -> Self {
        spawner.commands.entity(entity).despawn();
        spawner.log(Event::Destroyed {
            id: self.id.0,
            kind: self.thing.kind(),
            by: self
                .by
                .map_or(Cause::Hyperspace, |by| Cause::Contact(by.thing.kind())),
            by_id: self
                .by
                .filter(|by| by.thing != Thing::Planet)
                .map(|by| by.id.0),
        });
        self
    }
}

fn collide(
    mut spawner: Spawner,
    mut contacts: MessageReader<Contact>,
    mut wrecks: MessageWriter<Wreck>,
    bodies: Query<(
        &Thing,
        Flying,
        Option<&Owner>,
        Option<&Shield>,
        Option<&Seeker>,
    )>,
) {
    let mut gone = BTreeSet::new();
    for contact in contacts.read() {
        let Ok(pair) = bodies.get_many(contact.entities) else {
            continue;
        };
        let is_shielded = |shield: Option<&Shield>| shield.is_some_and(|it| it.0 >= spawner.now());
        if contact.ids.iter().any(|id| gone.contains(id)) || pair.iter().any(|it| is_shielded(it.3))
        {
            continue;
        }
        for (this, other) in [(0, 1), (1, 0)] {
            let (thing, flying, owner, _, seeker) = &pair[this];
            if **thing == Thing::Planet {
                continue;
            }
            let wreck = Wreck {
                id: contact.ids[this],
                thing: **thing,
                position: flying.position(),
                velocity: flying.velocity(),
                owner: owner.copied(),
                quarry: seeker.and_then(|seeker| seeker.quarry),
                by: Some(Culprit {
                    id: contact.ids[other],
                    thing: *pair[other].0,
                    owner: pair[other].2.copied(),
                }),
            };
            gone.insert(wreck.id);
            wrecks.write(wreck.enact(contact.entities[this], &mut spawner));
        }
    }
}
