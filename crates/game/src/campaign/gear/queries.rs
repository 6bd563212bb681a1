//! How a component finds its ship and its targets.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_physics::{Body, Flying, FlyingItem, Intent, Torus};

use crate::{
    players::{Player, Ship},
    sensors::Unseen,
    world::{Armour, Class, Hull, Owner, Team},
};

/// Finds each player's ship.
#[derive(SystemParam)]
pub(super) struct Ships<'w, 's> {
    ships: Query<
        'w,
        's,
        (
            Entity,
            &'static Body,
            &'static Owner,
            &'static Intent,
            Flying,
        ),
        With<Ship>,
    >,
}

/// A ship that is in the arena.
pub(super) struct OwnShip<'a> {
    pub entity: Entity,
    pub body: &'a Body,
    pub owner: Owner,
    pub intent: Intent,
    pub position: Vec2,
    pub velocity: Vec2,
    pub heading: f32,
}

impl Ships<'_, '_> {
    pub fn of(&self, player: &Player) -> Option<OwnShip<'_>> {
        let (entity, body, owner, intent, flying) =
            self.ships.iter().find(|it| it.2.0 == player.number)?;
        Some(OwnShip {
            entity,
            body,
            owner: *owner,
            intent: *intent,
            position: flying.position(),
            velocity: flying.velocity(),
            heading: flying.flight().heading,
        })
    }
}

/// The enemies that the players can see and harm.
#[derive(SystemParam)]
pub(super) struct Targets<'w, 's> {
    pub torus: Res<'w, Torus>,
    bodies: Query<
        'w,
        's,
        (
            Entity,
            &'static Body,
            Flying,
            (&'static Team, &'static Class, &'static Hull),
        ),
        (Without<Owner>, Without<Unseen>, Without<Armour>),
    >,
}

impl Targets<'_, '_> {
    /// Those of this class whose edge is within `range`, nearest first.
    pub fn near(
        &self,
        from: Vec2,
        class: Class,
        range: f32,
    ) -> Vec<(Entity, &Body, FlyingItem<'_, '_>)> {
        let mut near: Vec<_> = (self.bodies.iter())
            .filter(|(.., (team, of, hull))| (**team, **of) == (Team::Enemies, class) && hull.0 > 0)
            .map(|(entity, body, flying, _)| {
                (
                    self.torus.distance(from, flying.position()) - body.radius,
                    (entity, body, flying),
                )
            })
            .filter(|(distance, _)| *distance <= range)
            .collect();
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.1.id.cmp(&b.1.1.id)));
        near.into_iter().map(|(_, target)| target).collect()
    }
}
