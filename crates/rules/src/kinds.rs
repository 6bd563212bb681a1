//! The names that bodies go by. They are open sets, so that a plugin can bring its own.

use std::fmt;

use bevy::prelude::*;
use deflection_snapshot::{Save, StateHasher};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use strum::{IntoStaticStr, VariantArray};

use crate::files::names::read_by_name;

/// The most bytes in a name. It is held inline, so that it can be copied and be a constant.
const LONGEST: usize = 24;

/// Defines a component that is a short name.
macro_rules! short_name {
    ($(#[$doc:meta])* $type:ident) => {
        $(#[$doc])*
        #[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type([u8; LONGEST]);

        impl $type {
            /// For constants: a name of more than 24 bytes does not compile.
            pub const fn new(name: &str) -> Self {
                let mut bytes = [0; LONGEST];
                bytes.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
                Self(bytes)
            }

            /// The name as text.
            pub fn name(&self) -> &str {
                let length = self.0.iter().position(|byte| *byte == 0).unwrap_or(LONGEST);
                str::from_utf8(&self.0[..length]).unwrap_or_default()
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl Save for $type {
            fn digest(&self, hasher: &mut StateHasher) {
                for word in self.0.as_chunks().0 {
                    hasher.write(u64::from_le_bytes(*word));
                }
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(self.name())
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let name = String::deserialize(from)?;
                if name.len() > LONGEST || name.chars().any(char::is_control) {
                    let problem = format!("a name is at most {LONGEST} bytes, with no control characters");
                    return Err(D::Error::custom(problem));
                }
                Ok(Self::new(&name))
            }
        }
    };
}

short_name! {
    /// A body's kind, as events name it.
    Kind
}

short_name! {
    /// How a body looks and sounds: the name of an entry in `assets/appearances.toml`.
    Appearance
}

impl Kind {
    /// A player's craft.
    pub const SHIP: Self = Self::new("ship");
    /// A rock.
    pub const ASTEROID: Self = Self::new("asteroid");
    /// Crosses the arena, shooting.
    pub const SAUCER: Self = Self::new("saucer");
    /// An unguided shot.
    pub const MISSILE: Self = Self::new("missile");
    /// A guided shot.
    pub const TORPEDO: Self = Self::new("torpedo");
    /// Draws a torpedo off.
    pub const DECOY: Self = Self::new("decoy");
    /// Chases a ship in orbit.
    pub const RAIDER: Self = Self::new("raider");
    /// Launches torpedoes.
    pub const CARRIER: Self = Self::new("carrier");
    /// The sun or planet. It is no body in the event stream, but it can destroy one.
    pub const PLANET: Self = Self::new("planet");

    /// Goes round the planet on a rail.
    pub const MOON: Self = Self::new("moon");
    /// One of two that circle each other.
    pub const STAR: Self = Self::new("star");
    /// What a wreck leaves in the campaign.
    pub const SALVAGE: Self = Self::new("salvage");
    /// What closes on the ships in Versus.
    pub const RING: Self = Self::new("ring");

    /// Takes one hit and does not aim, in the campaign.
    pub const DRONE: Self = Self::new("drone");
    /// Learns a player's habits, and comes back in each act.
    pub const RIVAL: Self = Self::new("rival");

    /// The kinds that a scenario may name.
    pub(crate) const IN_SCENARIOS: &[Self] = &[
        Self::SHIP,
        Self::ASTEROID,
        Self::SAUCER,
        Self::MISSILE,
        Self::TORPEDO,
        Self::DECOY,
        Self::RAIDER,
        Self::CARRIER,
        Self::PLANET,
        Self::MOON,
    ];
}

impl Appearance {
    /// The place where enemies are looking for a ship.
    pub const SEARCH: Self = Self::new("search");

    /// The appearance of the missiles that this kind fires, such as `ship-missile`.
    pub fn missile_of(shooter: Kind) -> Self {
        Self::joined(shooter.name(), Kind::MISSILE.name())
    }

    /// The appearance of one size of a kind, such as `large-asteroid`.
    pub fn sized(size: Size, kind: Kind) -> Self {
        Self::joined(size.name(), kind.name())
    }

    /// Two names with a hyphen between them, cut to the length that a name may have.
    pub fn joined(first: &str, second: &str) -> Self {
        let mut bytes = first.bytes().chain([b'-']).chain(second.bytes());
        Self([(); LONGEST].map(|()| bytes.next().unwrap_or(0)))
    }
}

impl From<Kind> for Appearance {
    fn from(kind: Kind) -> Self {
        Self(kind.0)
    }
}

/// The size of an asteroid or a saucer.
#[derive(Save, Serialize, Deserialize, strum::Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    /// Splits into two medium.
    Large,
    /// Splits into two small.
    Medium,
    /// Leaves nothing.
    Small,
}

read_by_name!(Size, "size");

/// Whose side a body is on.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    /// Ships, and what they fire or drop.
    Players,
    /// Whatever is out to destroy them.
    Enemies,
    /// Rocks, planets and the like.
    Neutral,
}

/// What sort of thing a body is. With its [`Team`], this decides what it touches.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    /// Touches the other team's craft, shots and torpedoes.
    Craft,
    /// Passes through other shots.
    Shot,
    /// A shot that can be shot down.
    Torpedo,
    /// A player's decoy, which touches only enemy torpedoes.
    Decoy,
    /// Touches the craft, shots and torpedoes of both teams, and in some modes other rocks.
    Rock,
    /// Is collected by a ship that touches it.
    Pickup,
    /// Touches everything, and is not moved by it.
    Terrain,
}
