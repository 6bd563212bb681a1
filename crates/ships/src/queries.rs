//! How a component finds its ship and its targets.

use bevy::ecs::query::QueryFilter;
use deflection_sensors::Unseen;
use deflection_world::prelude::*;

/// Marks a player's torpedo that keeps to its target, whether or not any ship sees that.
#[derive(Component, Debug, Clone, Save)]
pub(crate) struct LockedOn;

/// Finds each player's ship.
#[derive(SystemParam)]
pub struct Ships<'w, 's> {
    ships: Query<'w, 's, (Entity, &'static Body, &'static Owner, Flying), With<Ship>>,
}

/// A ship that is in the arena.
pub struct OwnShip<'a> {
    /// Its entity.
    pub entity: Entity,
    /// Its id and radius.
    pub body: &'a Body,
    /// Its player.
    pub owner: Owner,
    /// Its position, velocity, heading and controls.
    pub flight: Flight,
}

impl OwnShip<'_> {
    /// The direction in which it points.
    pub fn nose(&self) -> Vec2 {
        Vec2::from_angle(self.flight.heading)
    }

    /// Whether its pilot presses this button in this tick.
    pub fn presses(&self, button: Button) -> bool {
        button.is_in(self.flight.intent.buttons)
    }

    /// Destroys a body at this position with a beam.
    pub(crate) fn shoot_down(&self, spawner: &mut Spawner, target: Entity, position: Vec2) {
        let (id, from) = (self.body.id.0, self.flight.position);
        let to = spawner.torus.nearest_image(from, position);
        spawner.act_for(self.body);
        spawner.log(Event::Beam { id, from, to });
        spawner.damage(target, self.entity, u32::MAX);
    }
}

impl Ships<'_, '_> {
    /// This player's ship, if it is in the arena.
    pub fn of(&self, player: &Player) -> Option<OwnShip<'_>> {
        let (entity, body, owner, flying) = self
            .ships
            .iter()
            .find(|(_, _, owner, _)| owner.0 == player.number)?;
        Some(OwnShip {
            entity,
            body,
            owner: *owner,
            flight: flying.flight(),
        })
    }
}

/// The enemies that the players can harm and that pass the filter, which by default is that they are seen.
#[derive(SystemParam)]
pub struct Targets<'w, 's, Filter: QueryFilter + 'static = Without<Unseen>> {
    torus: Res<'w, Torus>,
    bodies: Query<
        'w,
        's,
        (
            Entity,
            &'static Body,
            Flying,
            (&'static Team, &'static Class, &'static Hull),
        ),
        (Without<Owner>, Without<Armour>, Filter),
    >,
}

impl<Filter: QueryFilter> Targets<'_, '_, Filter> {
    /// The enemies of this class whose edge is within `range`, nearest first.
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
