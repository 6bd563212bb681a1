//! The numbers that the game is played by. Their values and meanings are in `assets/rules/`.

// Each key is explained once, beside its value.
#![expect(missing_docs)]

mod meaning;

use std::collections::BTreeMap;

use bevy::prelude::*;
use deflection_guidance::Law;
use deflection_gunnery::Aimer;

pub use self::{campaign::*, components::*, ladder::*, meaning::for_wave, mods::*, versus::*};

use crate::{Named, limits::*};

/// Defines tables of keys. `key: Type = limit` names the function in `limits` that reads it.
macro_rules! tables {
    ($($table:ident { $($(#[$meta:meta])* $key:ident: $type:ty $(= $limit:literal)?,)+ })+) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Deserialize, deflection_snapshot::Save)]
        #[serde(deny_unknown_fields, expecting = "a table of keys")]
        pub struct $table {
            $($(#[$meta])* $(#[serde(deserialize_with = $limit)])? pub $key: $type,)+
        }
    )+};
}

fn one<T: From<u8>>() -> T {
    T::from(1)
}

/// Multiplies two boosts, and keeps the product within the range that a single boost may have.
fn compound(boost: f32, other: f32) -> f32 {
    (boost * other).clamp(0.1, 10.0)
}

// These use the macro.
mod campaign;
mod components;
mod ladder;
mod mods;
mod versus;

#[derive(Resource, Debug, Clone, PartialEq, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    #[serde(deserialize_with = "version")]
    pub version: u32,
    pub arena: Arena,
    pub ship: Ship,
    pub hyperspace: Hyperspace,
    pub missile: Missile,
    pub asteroid: Asteroid,
    pub wave: Wave,
    pub saucer: Saucer,
    pub spawn: Spawn,
    pub planet: Planet,
    pub torpedo: Torpedo,
    pub decoy: Decoy,
    pub carrier: Carrier,
    pub hunter: Hunter,
    pub raider: Raider,
    pub prediction: Prediction,
    pub orbit: Orbit,
    pub autopilot: Autopilot,
    pub range: Range,
    pub coop: Coop,
    pub pressure: Pressure,
    pub sensors: Sensors,
    pub crossfire: Crossfire,
    pub deflect: Deflect,
    /// Only the campaign's rules have this, and the tables down to the feats.
    #[serde(default)]
    pub campaign: Option<Campaign>,
    #[serde(default, rename = "component")]
    pub components: BTreeMap<String, ShipComponent>,
    #[serde(default, rename = "mod")]
    pub mods: BTreeMap<String, Mod>,
    #[serde(default, rename = "combination")]
    pub combinations: BTreeMap<String, Mod>,
    #[serde(default, rename = "level")]
    pub levels: Vec<Level>,
    #[serde(default, rename = "doctrine")]
    pub doctrines: BTreeMap<String, Doctrine>,
    #[serde(default, rename = "bargain")]
    pub bargains: BTreeMap<String, Bargain>,
    #[serde(default, rename = "feat")]
    pub feats: BTreeMap<String, Feat>,
    /// Only the rules of Versus have this.
    #[serde(default)]
    pub versus: Option<Versus>,
}

tables! {
    Arena {
        size: Vec2 = "arena",
    }
    Ship {
        radius: f32 = "radius",
        turn_rate: f32 = "turn_rate",
        thrust: f32 = "acceleration",
        drag: f32 = "drag",
        top_speed: f32 = "speed",
        hull: u32 = "ordinal",
        recovery: f32 = "seconds",
        reserve: u32 = "count",
        extra_every: u32 = "points",
        gun: ShipGun,
        throttle: Throttle,
        torpedo: OwnTorpedo,
    }
    ShipGun {
        speed: f32 = "moving",
        life: f32 = "life",
        limit: u32 = "crowd",
    }
    Throttle {
        start: f32 = "share",
        rise: f32 = "seconds",
    }
    Hyperspace {
        seconds: f32 = "seconds",
        recharge: f32 = "seconds",
        area: f32 = "share",
        fatal: bool,
        roll: u32 = "count",
        safe: u32 = "count",
    }
    Missile {
        radius: f32 = "radius",
    }
    Asteroid {
        kick: f32 = "speed",
        large: Rock,
        medium: Rock,
        small: Rock,
    }
    Rock {
        radius: f32 = "radius",
        points: u32 = "points",
        hull: u32 = "hull",
        blow: u32 = "hull",
    }
    Wave {
        asteroids: Vec<u32> = "crowds",
        delay: f32 = "seconds",
        speed: [f32; 2] = "speed_span",
        lookahead: f32 = "lookahead",
    }
    Saucer {
        visits: bool,
        interval: f32 = "seconds",
        announce: f32 = "seconds",
        speed: f32 = "moving",
        turn_every: [f32; 2] = "seconds_span",
        straight: f32 = "share",
        veer: f32 = "veer",
        parting_shots: f32 = "seconds",
        retreat: f32 = "factor",
        scoring: u32 = "count",
        squad: Vec<u32> = "squads",
        escorts: Vec<Named<Aimer>> = "aimers",
        learner: Learner,
        gun: Turret,
        large: LargeSaucer,
        small: SmallSaucer,
        ace: Ace,
        lurk: Lurk,
    }
    Turret {
        speed: f32 = "moving",
        life: f32 = "life",
        limit: u32 = "crowd",
        reload: f32 = "seconds",
        signal: f32 = "seconds",
    }
    LargeSaucer {
        radius: f32 = "radius",
        points: u32 = "points",
        aim_every: u32 = "ordinal",
    }
    SmallSaucer {
        radius: f32 = "radius",
        points: u32 = "points",
        first_wave: u32 = "ordinal",
        chance: f32 = "share",
        chance_per_wave: f32 = "share",
        error: f32 = "angle",
        exact_wave: u32 = "ordinal",
    }
    Ace {
        first_wave: u32 = "ordinal",
        chance: f32 = "share",
        steady: f32 = "seconds",
        patience: f32 = "seconds",
    }
    Learner {
        first_wave: u32 = "count",
        chance: f32 = "share",
    }
    Pressure {
        per_wave: f32 = "share",
        per_minute: f32 = "share",
    }
    Sensors {
        range: f32 = "distance",
        cold_range: f32 = "distance",
        memory: f32 = "seconds",
        nudge: f32 = "seconds",
        ambush: u32 = "hull",
    }
    Crossfire {
        on: bool,
        damage: u32 = "hull",
        speed: f32 = "scale",
        life: f32 = "brief",
        radius: f32 = "radius",
        exposed: f32 = "seconds",
        blast: f32 = "distance",
        chain: f32 = "distance",
    }
    Deflect {
        charges: u32 = "pile",
        start: u32 = "pile",
        dodge: f32 = "share",
        graze: f32 = "share",
        seconds: f32 = "brief",
        rest: f32 = "seconds",
        radius: f32 = "radius",
        speed: f32 = "moving",
        damage: u32 = "hull",
    }
    Lurk {
        after: f32 = "seconds",
        ramp: f32 = "life",
        interval: f32 = "seconds",
    }
    Spawn {
        delay: f32 = "seconds",
        clearance: f32 = "distance",
        lookahead: f32 = "lookahead",
        patience: f32 = "seconds",
        truce: f32 = "seconds",
        orbit: f32 = "distance",
    }
    Planet {
        gm: f32 = "gm",
        radius: f32 = "radius",
    }
    Torpedo {
        speed: f32 = "moving",
        turn_rate: f32 = "turn_rate",
        life: f32 = "life",
        radius: f32 = "radius",
        rocket: bool,
        thrust: f32 = "acceleration",
        signal: f32 = "seconds",
        arming: f32 = "seconds",
        burn_out: f32 = "seconds",
        points: u32 = "points",
        lure_points: u32 = "points",
        #[serde(rename = "carrier_lure_points")]
        own_side_points: u32 = "points",
        scoring: u32 = "count",
    }
    OwnTorpedo {
        stock: u32 = "crowd",
        every: u32 = "points",
        most: u32 = "crowd",
        speed: f32 = "moving",
        turn_rate: f32 = "turn_rate",
        life: f32 = "life",
    }
    Decoy {
        stock: u32 = "crowd",
        radius: f32 = "radius",
        life: f32 = "life",
        kick: f32 = "speed",
        sight: f32 = "distance",
    }
    Carrier {
        radius: f32 = "radius",
        speed: f32 = "speed",
        points: u32 = "points",
        reload: f32 = "life",
        interval: f32 = "seconds",
    }
    Hunter {
        carriers: Vec<u32> = "crowds",
        at_once: Vec<u32> = "crowds",
        laws: Vec<Named<Law>> = "laws",
        turn: Vec<f32> = "share_list",
    }
    Raider {
        radius: f32 = "radius",
        thrust: f32 = "acceleration",
        turn_rate: f32 = "turn_rate",
        range: f32 = "distance",
        stand_off: f32 = "distance",
        attackers: u32 = "crowd",
        turn_about: f32 = "life",
        reaction: f32 = "reaction",
        points: u32 = "points",
        rocket_every: f32 = "life",
        rockets: u32 = "crowd",
        learns_from: u32 = "count",
        gun: Turret,
    }
    Prediction {
        spacing: f32 = "spacing",
        points: u32 = "path_points",
        batch: u32 = "ordinal",
    }
    Orbit {
        raiders: Vec<u32> = "crowds",
        grace: Vec<f32> = "seconds_list",
        rockets_from: u32 = "ordinal",
        rings: Vec<u32> = "crowds",
        ring_step: f32 = "factor",
        ring_spacing: f32 = "spacing",
        raiders_at: f32 = "share",
        variety: f32 = "variety",
    }
    Coop {
        growth: f32 = "share",
        spacing: f32 = "distance",
    }
    Autopilot {
        reaction: f32 = "reaction",
        evades: bool,
        shoots: bool,
        screen_only: bool,
        outwits: bool,
        family: String,
        shops: bool,
    }
    Range {
        asteroids: u32 = "crowd",
        saucer_at: Vec2 = "shares",
        aimer: Named<Aimer>,
        passes: u32 = "count",
        workbench: bool,
        speed_step: f32 = "factor",
        speeds: [f32; 2] = "moving_span",
        turn_step: f32 = "turn_rate",
    }
}
