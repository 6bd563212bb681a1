//! What there is in the arena, and what touches what.

use bevy::prelude::*;
use deflection_physics::{Body, BodyId};
use serde::{Deserialize, Serialize};

use crate::{files::names::named, rules::Rules};

named! {
    /// A body's kind, as events name it.
    pub enum Kind ("kind") {
        /// The player's.
        Ship = "ship",
        /// A rock.
        Asteroid = "asteroid",
        /// Crosses the arena, shooting.
        Saucer = "saucer",
        /// An unguided shot.
        Missile = "missile",
        /// A guided shot.
        Torpedo = "torpedo",
        /// Draws a torpedo off.
        Decoy = "decoy",
        /// Chases the ship in orbit.
        Raider = "raider",
        /// Launches torpedoes.
        Carrier = "carrier",
        /// The sun or planet. It is no body in the event stream, but it can destroy one.
        Planet = "planet",
    }
}

named! {
    /// The size of an asteroid or a saucer.
    pub enum Size ("size") {
        /// Splits into two medium.
        Large = "large",
        /// Splits into two small.
        Medium = "medium",
        /// Leaves nothing.
        Small = "small",
    }
}

named! {
    /// Whose a missile or a torpedo is.
    pub enum Side ("owner") {
        /// The player's.
        Ship = "ship",
        /// A saucer's.
        Saucer = "saucer",
        /// A raider's.
        Raider = "raider",
        /// A carrier's.
        Carrier = "carrier",
    }
}

/// What a body is.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thing {
    /// The player's ship.
    Ship,
    /// An asteroid.
    Asteroid(Size),
    /// The saucer that aims now and then.
    LargeSaucer,
    /// The saucer that aims every shot.
    SmallSaucer,
    /// A small saucer that uses `deadeye`.
    Ace,
    /// A missile.
    Missile(Side),
    /// A torpedo or a rocket.
    Torpedo(Side),
    /// The player's decoy.
    Decoy,
    /// A raider.
    Raider,
    /// A carrier.
    Carrier,
    /// The sun or planet.
    Planet,
}

#[derive(Clone, Copy)]
enum Layer {
    Asteroid,
    /// The ship and its torpedoes.
    Friend,
    FriendlyMissile,
    Decoy,
    Saucer,
    Carrier,
    Raider,
    Torpedo,
    Missile,
    /// Touches every layer before it.
    Planet,
    Ghost,
}

impl Layer {
    /// The layers with which a contact destroys both. Each pair is listed once.
    fn touches(self) -> u32 {
        use Layer::*;
        let layers: &[Self] = match self {
            Planet => return (1 << Planet as u8) - 1,
            Asteroid => &[
                Friend,
                FriendlyMissile,
                Saucer,
                Carrier,
                Raider,
                Torpedo,
                Missile,
            ],
            Friend => &[Saucer, Carrier, Raider, Torpedo, Missile],
            FriendlyMissile => &[Saucer, Carrier, Raider, Torpedo],
            Decoy => &[Torpedo],
            Raider => &[Raider],
            Saucer | Carrier | Torpedo | Missile | Ghost => &[],
        };
        layers
            .iter()
            .fold(0, |mask, layer| mask | 1 << *layer as u8)
    }
}

impl Thing {
    /// A layer that nothing touches.
    pub(crate) const GHOST_LAYER: u8 = Layer::Ghost as u8;
    /// What a torpedo comes to touch once it is armed.
    pub(crate) const CARRIER_BIT: u32 = 1 << Layer::Carrier as u8;

    /// Its kind in events.
    pub fn kind(self) -> Kind {
        match self {
            Self::Ship => Kind::Ship,
            Self::Asteroid(_) => Kind::Asteroid,
            Self::LargeSaucer | Self::SmallSaucer | Self::Ace => Kind::Saucer,
            Self::Missile(_) => Kind::Missile,
            Self::Torpedo(_) => Kind::Torpedo,
            Self::Decoy => Kind::Decoy,
            Self::Raider => Kind::Raider,
            Self::Carrier => Kind::Carrier,
            Self::Planet => Kind::Planet,
        }
    }

    /// Its size, where it has one.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Asteroid(size) => Some(size),
            Self::LargeSaucer => Some(Size::Large),
            Self::SmallSaucer | Self::Ace => Some(Size::Small),
            _ => None,
        }
    }

    /// Who fired it, where it was fired.
    pub fn owner(self) -> Option<Side> {
        match self {
            Self::Missile(side) | Self::Torpedo(side) => Some(side),
            _ => None,
        }
    }

    /// Whether it is the player's.
    pub fn is_friendly(self) -> bool {
        matches!(self, Self::Ship | Self::Decoy) || self.owner() == Some(Side::Ship)
    }

    /// Its radius.
    pub fn radius(self, rules: &Rules) -> f32 {
        match self {
            Self::Ship => rules.ship.radius,
            Self::Asteroid(size) => rules.asteroid.of(size).radius,
            Self::LargeSaucer => rules.saucer.large.radius,
            Self::SmallSaucer | Self::Ace => rules.saucer.small.radius,
            Self::Missile(_) => rules.missile.radius,
            Self::Torpedo(_) => rules.torpedo.radius,
            Self::Decoy => rules.decoy.radius,
            Self::Raider => rules.raider.radius,
            Self::Carrier => rules.carrier.radius,
            Self::Planet => rules.planet.radius,
        }
    }

    pub(crate) fn body(self, id: BodyId, rules: &Rules) -> Body {
        let layer = match self {
            Self::Ship | Self::Torpedo(Side::Ship) => Layer::Friend,
            Self::Asteroid(_) => Layer::Asteroid,
            Self::LargeSaucer | Self::SmallSaucer | Self::Ace => Layer::Saucer,
            Self::Missile(Side::Ship) => Layer::FriendlyMissile,
            Self::Missile(_) => Layer::Missile,
            Self::Torpedo(_) => Layer::Torpedo,
            Self::Decoy => Layer::Decoy,
            Self::Raider => Layer::Raider,
            Self::Carrier => Layer::Carrier,
            Self::Planet => Layer::Planet,
        };
        Body::new(id, self.radius(rules)).on_layer(layer as u8, layer.touches())
    }
}
