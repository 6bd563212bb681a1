//! The ships as their enemies know them.

use deflection_world::prelude::*;

use crate::{reckoning::Reckoning, signature::Unseen};

/// A ship that enemies can see, or their guess at one that they cannot.
#[derive(Debug, Clone, Copy)]
pub struct KnownShip {
    /// What to make a `Target` of.
    pub entity: Entity,
    /// The ship's id when it was last seen.
    pub id: BodyId,
    /// Its player.
    pub owner: Owner,
    /// Where they take it to be.
    pub position: Vec2,
    /// Whether that is only a place to look, and not worth a shot.
    pub is_lost: bool,
}

/// All that enemies know of the ships.
#[derive(SystemParam)]
pub struct Known<'w, 's> {
    ships: Query<
        'w,
        's,
        (Entity, &'static Body, &'static Owner, &'static Transform),
        (With<Ship>, Without<Unseen>),
    >,
    guesses: Query<'w, 's, (Entity, &'static Reckoning, &'static Transform)>,
}

impl Known<'_, '_> {
    /// Each of them, in no fixed order.
    pub fn all(&self) -> impl Iterator<Item = KnownShip> {
        let guesses = self.guesses.iter().filter_map(guess);
        self.ships.iter().map(seen).chain(guesses)
    }

    /// The one that a `Target` or a `Quarry` holds.
    pub fn get(&self, entity: Option<Entity>) -> Option<KnownShip> {
        let ship = self.ships.get(entity?).ok().map(seen);
        ship.or_else(|| self.guesses.get(entity?).ok().and_then(guess))
    }
}

fn seen((entity, body, owner, at): (Entity, &Body, &Owner, &Transform)) -> KnownShip {
    KnownShip {
        entity,
        id: body.id,
        owner: *owner,
        position: at.translation.truncate(),
        is_lost: false,
    }
}

fn guess((entity, reckoning, at): (Entity, &Reckoning, &Transform)) -> Option<KnownShip> {
    reckoning.is_guess().then(|| KnownShip {
        entity,
        id: reckoning.id,
        owner: reckoning.owner,
        position: at.translation.truncate(),
        is_lost: reckoning.is_searching(),
    })
}
