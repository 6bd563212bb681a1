//! What happened. Serialized as JSON, these are the event stream of `docs/reference/events.md`, which
//! explains each field.

#![expect(missing_docs)]

use bevy::prelude::*;
use deflection_gunnery::Aimer;
use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};

use crate::{
    ArenaKind, Class, Kind, Named, Size, Team,
    run::{Pick, SectorKind},
};

/// An event and the tick of the state that it belongs to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stamped {
    pub tick: u64,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(tag = "event", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    Spawned {
        id: u64,
        kind: Kind,
        position: Vec2,
        velocity: Vec2,
        #[serde(skip_serializing_if = "Option::is_none")]
        size: Option<Size>,
        #[serde(skip_serializing_if = "Option::is_none")]
        owner: Option<Kind>,
        #[serde(skip_serializing_if = "Option::is_none")]
        player: Option<usize>,
        // Older replays lack these four.
        team: Option<Team>,
        class: Option<Class>,
        radius: Option<f32>,
        hull: Option<u32>,
    },
    Signalled {
        shooter: u64,
        launch: bool,
    },
    Fired {
        id: u64,
        shooter: u64,
        aimer: Named<Aimer>,
        aim_point: Option<Vec2>,
        expects_hit: bool,
    },
    Missed {
        id: u64,
        shooter: u64,
        aimer: Named<Aimer>,
        closest: f32,
        dodged: bool,
    },
    Outwitted {
        id: u64,
        how: Deed,
        player: usize,
        position: Vec2,
    },
    Destroyed {
        id: u64,
        kind: Kind,
        by: Cause,
        by_id: Option<u64>,
        #[serde(default)]
        credit: Credit,
    },
    Damaged {
        id: u64,
        by: Kind,
        hull: u32,
    },
    Touched {
        ids: [u64; 2],
    },
    Removed {
        id: u64,
        kind: Kind,
    },
    Scored {
        points: u32,
        score: u64,
        #[serde(default)]
        player: usize,
    },
    ExtraShip {
        reserve: u32,
        #[serde(default)]
        player: usize,
    },
    Incoming {
        kind: Kind,
        position: Vec2,
    },
    Wave {
        number: u32,
    },
    Sighted {
        id: u64,
    },
    LostSight {
        id: u64,
    },
    Sector {
        kind: SectorKind,
        number: u32,
    },
    JobEnded {
        success: bool,
    },
    Offered {
        options: Vec<Pick>,
        player: usize,
    },
    Fitted {
        component: String,
        player: usize,
    },
    Upgraded {
        #[serde(rename = "mod")]
        key: String,
        player: usize,
    },
    Combined {
        #[serde(rename = "combination")]
        key: String,
        player: usize,
    },
    Triggered {
        #[serde(rename = "mod")]
        key: String,
        player: usize,
        position: Vec2,
    },
    Arc {
        from: Vec2,
        to: Vec2,
    },
    Captured {
        component: String,
    },
    Salvaged {
        amount: u32,
        player: usize,
        position: Vec2,
    },
    Beam {
        id: u64,
        from: Vec2,
        to: Vec2,
    },
    Deflected {
        id: u64,
        by: Kind,
    },
    Returned {
        id: u64,
        shot: u64,
    },
    Blast {
        position: Vec2,
        radius: f32,
    },
    Phase {
        id: u64,
        number: u32,
    },
    Fled {
        id: u64,
        kind: Kind,
    },
    Round {
        number: u32,
        arena: ArenaKind,
    },
    RoundOver {
        winner: Option<usize>,
    },
    MatchOver {
        winner: Option<usize>,
    },
    Left {
        player: usize,
    },
    Rejoined {
        player: usize,
    },
    GameOver,
    Won,
    Lost,
    State {
        bodies: Vec<BodyState>,
    },
    End {
        score: u64,
        reserve: u32,
        hash: String,
        #[serde(default)]
        players: Vec<PlayerResult>,
    },
    Error {
        message: String,
    },
}

impl Event {
    /// The value of its `event` field.
    pub fn name(&self) -> &'static str {
        self.into()
    }
}

/// A player in an `end` event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerResult {
    pub score: u64,
    pub reserve: u32,
}

/// How a player got the better of a shot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    /// It expected to hit, and has gone by.
    Dodge,
    /// It passed very close.
    Graze,
    /// It destroyed a rock, or one of its own side.
    Bait,
}

/// What a player did to bring about a body's destruction.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Save)]
#[serde(rename_all = "snake_case")]
pub enum Credit {
    /// Hit it with something of their ship's.
    Weapon,
    /// Dodged a shot or was chased by a torpedo, which then hit it.
    Bait,
    /// Sent a shot or a torpedo back.
    Deflect,
    /// Moved a rock into it.
    Rock,
    /// Flew into it.
    Ram,
    /// Nothing: it was an accident.
    #[default]
    None,
}

impl Credit {
    /// Whether it is a bait, a Deflect or a rock.
    pub fn is_by_wits(self) -> bool {
        matches!(self, Self::Bait | Self::Deflect | Self::Rock)
    }
}

/// What destroyed a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Hyperspace,
    #[serde(untagged)]
    Contact(Kind),
}

/// A body in a `state` event.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BodyState {
    pub id: u64,
    pub kind: Kind,
    pub position: Vec2,
    pub velocity: Vec2,
    pub team: Team,
    pub class: Class,
    pub radius: f32,
    /// 0 for terrain, which nothing harms.
    pub hull: u32,
    /// In degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<[f32; 3]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<usize>,
}
