//! What every game is made of: the phases of a tick, bodies and their contacts, chance, the players,
//! asteroids, planets, waves and points.

mod asteroids;
mod body;
mod cheats;
mod contacts;
mod dice;
mod expiry;
mod harm;
mod hull;
mod inputs;
mod layers;
mod messages;
mod outlines;
mod passing;
mod phases;
mod players;
mod policies;
mod score;
mod shoves;
mod spawner;
mod terrain;
mod wave;

use deflection_rules::prelude::*;

pub use self::{
    asteroids::{Asteroid, spawn_asteroid},
    body::{Blueprint, CRASH, FiredBy, Link, Owner, nearest, nearest_place, place_of},
    dice::{Chance, Dice},
    expiry::Expires,
    hull::{
        Armour, Bouncy, Champion, Damage, Exposed, Hull, Recovery, SecondHand, Shield, Turned,
        Weakness,
    },
    inputs::{Handling, NextInputs, TickInputs},
    layers::{
        ARMED_TORPEDO, ENEMIES, FRIENDLY_SHOTS, HitByOwnTorpedoes, Intangible, RamsOwnKind, TERRAIN,
    },
    messages::{Culprit, Hit, Jumped, Outwitted, PickedUp, Wreck},
    outlines::{ROCK_REACH, RockSeed, reshape, rock_shape},
    passing::{Crew, Flimsy, HarmlessUntil, Passage, Piercing, Warned},
    phases::{AddToPhase, Describing, Needs, Phase},
    players::{Decoy, Friend, Player, Roster, Ship, Standing},
    policies::{Lives, Policies},
    score::{Bounty, LureBounty, Multiplier, Quota},
    shoves::moved_by,
    spawner::{EndHook, EventLog, OnBodyEnd, Spawner},
    terrain::{central_well, clear_arena, spawn_moons, spawn_planet},
    wave::{Wave, WaveMember},
};

pub use deflection_rules::{Class, Team};

/// Adds the phases of a tick and the systems that every game has. The mode's [`Policies`] must be
/// in place.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        (
            phases::plugin,
            spawner::plugin,
            dice::plugin,
            messages::plugin,
        ),
        (body::plugin, hull::plugin, layers::plugin, outlines::plugin),
        (
            contacts::plugin,
            expiry::plugin,
            inputs::plugin,
            players::plugin,
        ),
        (
            asteroids::plugin,
            terrain::plugin,
            wave::plugin,
            score::plugin,
            cheats::plugin,
        ),
        (passing::plugin, shoves::plugin),
    ));
}

/// What a plugin of the game needs, for one glob import: this crate, and the prelude of `deflection_rules`.
pub mod prelude {
    pub use deflection_rules::prelude::*;

    pub use crate::*;
}
