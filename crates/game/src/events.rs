//! What happened. Serialized as JSON, these are the event stream of `docs/scenarios.md`, which
//! explains each field.

#![expect(missing_docs)]

use bevy::prelude::*;
use deflection_gunnery::Aimer;
use serde::{Deserialize, Serialize};

use crate::{Kind, Side, Size, files::names::Named};

/// An event and the tick of the state that it belongs to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stamped {
    pub tick: u64,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Spawned {
        id: u64,
        kind: Kind,
        position: Vec2,
        velocity: Vec2,
        #[serde(skip_serializing_if = "Option::is_none")]
        size: Option<Size>,
        #[serde(skip_serializing_if = "Option::is_none")]
        owner: Option<Side>,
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
    Destroyed {
        id: u64,
        kind: Kind,
        by: Cause,
        by_id: Option<u64>,
    },
    Removed {
        id: u64,
        kind: Kind,
    },
    Scored {
        points: u32,
        score: u64,
    },
    ExtraShip {
        reserve: u32,
    },
    Incoming {
        kind: Kind,
        position: Vec2,
    },
    Wave {
        number: u32,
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
    },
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
    /// In degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<[f32; 3]>>,
}
