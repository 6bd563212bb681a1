//! The components that say what a body is.

use deflection_rules::prelude::*;
use deflection_snapshot::SaveId;

use crate::hull::{Damage, Hull};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Kind>()
        .register_component_state::<Appearance>()
        .register_component_state::<Size>()
        .register_component_state::<Team>()
        .register_component_state::<Class>()
        .register_component_state::<Owner>()
        .register_component_state::<Link>()
        .register_component_state::<FiredBy>();
}

/// The number of the player whose ship, shot or decoy this is.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save)]
pub struct Owner(pub usize);

/// The kind that a missile's or a torpedo's `spawned` event gives as its owner.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save)]
pub struct FiredBy(pub Kind);

/// A body that this one is tied to, or is working with. A line is drawn between them.
#[derive(Component, Debug, Default, Clone, Copy, Save)]
pub struct Link(pub Option<Entity>);

/// The share of their closing speed with which two bodies part, if both survive a contact.
pub const CRASH: Restitution = Restitution::coefficient(0.5);

/// What every body has. Give it to [`Spawner::spawn`](crate::Spawner::spawn), and insert the rest.
#[derive(Bundle, Debug, Clone)]
pub struct Blueprint {
    kind: Kind,
    appearance: Appearance,
    team: Team,
    class: Class,
    hull: Hull,
    damage: Damage,
    rigid_body: RigidBody,
    restitution: Restitution,
    friction: Friction,
    // The spawner fills in the two ids, and the layer.
    body: Body,
    id: SaveId,
}

impl Blueprint {
    /// A circle that one hit destroys, that does one point of damage, and whose appearance has the
    /// name of its kind. It bounces without friction, unless it is terrain, which nothing moves.
    pub fn new(kind: Kind, team: Team, class: Class, radius: f32) -> Self {
        Self {
            kind,
            appearance: kind.into(),
            team,
            class,
            hull: Hull(1),
            damage: Damage(1),
            rigid_body: match class {
                Class::Terrain => RigidBody::KinematicVelocityBased,
                _ => RigidBody::Dynamic,
            },
            restitution: CRASH,
            friction: Friction {
                coefficient: 0.0,
                combine_rule: CoefficientCombineRule::Min,
            },
            body: Body::new(BodyId(0), radius),
            id: SaveId(0),
        }
    }

    /// Gives it another appearance.
    #[must_use]
    pub fn looking_like(self, appearance: Appearance) -> Self {
        Self { appearance, ..self }
    }
}

/// The nearest of the bodies, and of equals the one with the lowest id.
pub fn nearest<'a>(
    torus: &Torus,
    from: Vec2,
    bodies: impl IntoIterator<Item = (Entity, &'a Body, &'a Transform)>,
) -> Option<Entity> {
    nearest_place(torus, from, bodies.into_iter().map(place_of))
}

/// A body as [`nearest_place`] takes it.
pub fn place_of((entity, body, at): (Entity, &Body, &Transform)) -> (Entity, BodyId, Vec2) {
    (entity, body.id, at.translation.truncate())
}

/// As [`nearest`], for things that need not be bodies.
pub fn nearest_place(
    torus: &Torus,
    from: Vec2,
    places: impl IntoIterator<Item = (Entity, BodyId, Vec2)>,
) -> Option<Entity> {
    let ranked = (places.into_iter())
        .map(|(entity, id, at)| (torus.delta(from, at).length_squared(), id, entity));
    let nearest = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    nearest.map(|(.., entity)| entity)
}
