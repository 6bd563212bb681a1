//! The enemies that an action can reach.

use deflection_sensors::Unseen;
use deflection_weapons::Signal;
use deflection_world::prelude::*;

/// An enemy's craft, shot or torpedo.
#[derive(Clone, Copy)]
pub(crate) struct Foe {
    pub entity: Entity,
    pub class: Class,
    pub radius: f32,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Whether it is a craft that is seen, and that a mod may aim at. Bosses and the rival are left to the player.
    pub is_target: bool,
    /// Whether it has a gun that a mod may tamper with.
    pub has_gun: bool,
    /// Whether a mod may move it.
    pub is_light: bool,
}

#[derive(SystemParam)]
pub(crate) struct Enemies<'w, 's> {
    torus: Res<'w, Torus>,
    bodies: Query<
        'w,
        's,
        (
            (Entity, &'static Body, &'static Transform, &'static Velocity),
            (&'static Team, &'static Class, &'static RigidBody),
            (Has<Champion>, Has<Unseen>, Has<Signal>),
        ),
    >,
}

impl Enemies<'_, '_> {
    pub fn survey(&self) -> Field {
        let mut foes: Vec<_> = (self.bodies.iter())
            .filter(|(_, (team, ..), _)| **team == Team::Enemies)
            .map(
                |(
                    (entity, body, at, velocity),
                    (_, &class, kind),
                    (is_champion, is_unseen, has_gun),
                )| {
                    let foe = Foe {
                        entity,
                        class,
                        radius: body.radius,
                        position: at.translation.xy(),
                        velocity: velocity.linear,
                        is_target: class == Class::Craft && !is_champion && !is_unseen,
                        has_gun: has_gun && !is_champion,
                        is_light: *kind == RigidBody::Dynamic && !is_champion,
                    };
                    (body.id, foe)
                },
            )
            .collect();
        foes.sort_unstable_by_key(|(id, _)| *id);
        Field {
            torus: *self.torus,
            foes: foes.into_iter().map(|(_, foe)| foe).collect(),
        }
    }
}

/// All the enemy's bodies, in order of id.
pub(crate) struct Field {
    pub torus: Torus,
    foes: Vec<Foe>,
}

impl Field {
    pub fn get(&self, entity: Option<Entity>) -> Option<Foe> {
        self.foes
            .iter()
            .find(|foe| Some(foe.entity) == entity)
            .copied()
    }

    /// The enemies whose edge is within `radius` of a place.
    pub fn within(&self, place: Vec2, radius: f32) -> impl Iterator<Item = Foe> {
        (self.foes.iter().copied())
            .filter(move |foe| self.torus.distance(place, foe.position) - foe.radius <= radius)
    }

    /// The targets whose edge is within `radius` of a place, nearest first.
    pub fn targets(&self, place: Vec2, radius: f32) -> Vec<Foe> {
        let mut targets: Vec<_> = self
            .within(place, radius)
            .filter(|foe| foe.is_target)
            .collect();
        let distance = |foe: &Foe| self.torus.distance(place, foe.position);
        targets.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        targets
    }
}
