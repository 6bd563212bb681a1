//! What has happened in this tick, for any system to read in [`Phase::React`](crate::Phase::React).

use deflection_rules::{Credit, Deed, prelude::*};

use crate::body::Owner;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_message::<Hit>()
        .add_tick_message::<Wreck>()
        .add_tick_message::<PickedUp>()
        .add_tick_message::<Outwitted>()
        .add_tick_message::<Jumped>();
}

/// A body lost some of its hull in this tick. If that was the last of it, there is a [`Wreck`] too.
#[derive(Message, Debug, Clone, Copy)]
pub struct Hit {
    /// The body that was hit.
    pub entity: Entity,
    /// The player whose it is.
    pub owner: Option<Owner>,
    /// What hit it.
    pub by: Culprit,
    /// How much hull it lost.
    pub damage: u32,
}

/// A body was destroyed in this tick.
#[derive(Message, Debug, Clone, Copy)]
pub struct Wreck {
    /// It lasts until the end of `Phase::React`.
    pub entity: Entity,
    /// The kind of the body.
    pub kind: Kind,
    /// The player whose it was.
    pub owner: Option<Owner>,
    /// What it touched; nothing, for a failed jump.
    pub by: Option<Culprit>,
}

impl Wreck {
    /// Whether it fell into a planet, a moon or a star, and so leaves nothing behind.
    pub fn is_swallowed(&self) -> bool {
        self.by.is_some_and(|by| by.class == Class::Terrain)
    }
}

/// What hit or destroyed a body.
#[derive(Debug, Clone, Copy)]
pub struct Culprit {
    /// It lasts until the end of `Phase::React`.
    pub entity: Entity,
    /// The planet has no id in events.
    pub id: Option<BodyId>,
    /// The kind that events give as the cause.
    pub kind: Kind,
    /// Whose side it was on.
    pub team: Team,
    /// What sort of thing it was.
    pub class: Class,
    /// The player whose ship or shot it was, or who turned it against the enemy.
    pub owner: Option<Owner>,
    /// What that player did.
    pub credit: Credit,
}

/// A ship collected a pickup in this tick.
#[derive(Message, Debug, Clone, Copy)]
pub struct PickedUp {
    /// It lasts until the end of `Phase::React`.
    pub item: Entity,
    /// The ship.
    pub by: Entity,
    /// The ship's player.
    pub owner: Owner,
}

/// A player got the better of a shot in this tick.
#[derive(Message, Debug, Clone, Copy)]
pub struct Outwitted {
    /// The player.
    pub by: Owner,
    /// What they did.
    pub how: Deed,
    /// The shot, or whatever else was outwitted.
    pub threat: Entity,
}

/// A ship came back from hyperspace in this tick.
#[derive(Message, Debug, Clone, Copy)]
pub struct Jumped {
    /// The player whose ship it is.
    pub by: Owner,
    /// Where it left.
    pub from: Vec2,
    /// Where it is now.
    pub to: Vec2,
}
