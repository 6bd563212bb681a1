//! What everything in the arena is made of: the phases of a tick, bodies, contacts and chance.

mod body;
mod contacts;
mod dice;
mod expiry;
mod layers;
mod outlines;
mod phases;
mod spawner;

use bevy::prelude::*;

pub use self::{
    body::{Blueprint, Class, FiredBy, Owner, nearest},
    contacts::{
        Armour, Bouncy, Culprit, Damage, Density, Hull, PickedUp, Recovery, Shield, Weakness, Wreck,
    },
    dice::{Chance, Dice},
    expiry::Expires,
    layers::{HitByOwnTorpedoes, Intangible, RamsOwnKind},
    outlines::rock_shape,
    phases::{AddToPhase, Phase},
    spawner::{EndHook, OnBodyEnd, Spawner},
};
pub(crate) use self::{
    body::{nearest_place, place},
    layers::{ARMED_TORPEDO, ENEMIES, TERRAIN},
    outlines::{RockSeed, plugin as collide_by_outlines},
    phases::Describe,
    spawner::EventLog,
};
pub use crate::Team;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        phases::plugin,
        crate::scenario::order_tables,
        dice::plugin,
        body::plugin,
        layers::plugin,
        spawner::plugin,
        contacts::plugin,
        expiry::plugin,
    ));
}
