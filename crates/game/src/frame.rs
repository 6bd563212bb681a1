//! One instant of a game as plain data: all that the window draws.
//!
//! Angles are radians. A body's position is wrapped; the points of a path or a line of fire are
//! not, so that they run on without a jump.

use bevy::prelude::*;
use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_spawn_safety::Hold;
use serde::{Deserialize, Serialize};

use crate::{Kind, Thing, files::names::Named};

/// One instant of a game.
#[derive(Resource, Debug, Default, Clone, PartialEq)]
pub struct Frame {
    /// The state's tick.
    pub tick: u64,
    /// The arena's size.
    pub arena: Vec2,
    /// The score and the rest of the display.
    pub status: Status,
    /// The share of its charge that hyperspace has, up to 1.
    pub hyperspace: f32,
    /// Every body, in order of id.
    pub bodies: Vec<Sprite>,
    /// What each gun with a target is thinking.
    pub guns: Vec<GunThought>,
    /// Where the ship goes if its controls stay as they are.
    pub ship_path: Vec<Vec2>,
    /// Where a new ship appears.
    pub site: Option<Site>,
    /// What is about to arrive, and where.
    pub incoming: Vec<(Kind, Vec2)>,
    /// What each guided torpedo with a target is thinking.
    pub homing: Vec<Homing>,
    /// Paths under gravity, and what planners make of them.
    pub orbits: Orbits,
    /// For how many seconds the ship has kept the station that a goal asks for.
    pub on_station: f32,
    /// The range's settings and tally.
    pub range: Option<RangeBoard>,
}

/// What the display shows.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    /// The score.
    pub score: u64,
    /// Ships still to come.
    pub reserve: u32,
    /// Whether the reserve never runs out.
    pub endless: bool,
    /// The wave; 0 before the first.
    pub wave: u32,
    /// Whether the last ship is lost.
    pub over: bool,
    /// Decoys and torpedoes in hand.
    pub stores: Stores,
    /// How a challenge ended.
    pub outcome: Option<Outcome>,
}

/// What the player has left to drop or launch.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stores {
    /// Decoys.
    pub decoys: u32,
    /// Torpedoes.
    pub torpedoes: u32,
}

/// How a challenge ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Its goal was met.
    Won,
    /// The ship was destroyed.
    Lost,
    /// Its deadline passed.
    OutOfTime,
}

/// A body.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    /// Its id in events.
    pub id: u64,
    /// What it is.
    pub thing: Thing,
    /// Its radius.
    pub radius: f32,
    /// Where it is.
    pub position: Vec2,
    /// How it is moving.
    pub velocity: Vec2,
    /// Where it points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heading: Option<f32>,
    /// The share of full thrust that it is using.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thrust: f32,
    /// Whether nothing can harm it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shielded: bool,
    /// How far its signal of an aimed shot has got, from 0 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signal: Option<f32>,
    /// The same, for the launch of a torpedo.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub launch: Option<f32>,
    /// The name of a torpedo's law or planner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub law: Option<String>,
    /// For a missile that the computer fired, how it was aimed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shot: Option<Shot>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// How a missile was aimed.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// Who fired it.
    pub shooter: u64,
    /// With which aimer.
    pub aimer: Named<Aimer>,
    /// Whether the aimer expects it to hit.
    pub expects_hit: bool,
    /// The point aimed at.
    pub aim_point: Vec2,
    /// How far from its target that point was.
    pub lead: f32,
    /// The flight time to it.
    pub time: f32,
}

/// A gun's firing solution, and its working.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GunThought {
    /// The gun's body.
    pub id: u64,
    /// Its aimer.
    pub aimer: Named<Aimer>,
    /// Where it is.
    pub position: Vec2,
    /// How far a straight shot reaches.
    pub range: f32,
    /// The missile's course, from the muzzle to the aim point or to its death.
    pub line_of_fire: Vec<Vec2>,
    /// The target's course as the aimer pictures it.
    pub pictured: Vec<Vec2>,
    /// The aim point after each pass.
    pub passes: Vec<Vec2>,
    /// The point aimed at.
    pub aim_point: Vec2,
    /// The flight time to it.
    pub time: f32,
    /// Whether it expects to hit.
    pub expects_hit: bool,
}

/// What a guided torpedo is thinking.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Homing {
    /// The torpedo.
    pub id: u64,
    /// The image of its target that it chases.
    pub target: Vec2,
    /// The point that it steers for.
    pub aim_point: Vec2,
    /// By how much it would miss if it stopped turning.
    pub miss: Vec2,
    /// Its estimate of the seconds to go.
    pub time: f32,
    /// The radius of its tightest turn; negative when it is turning right.
    pub turn_radius: f32,
}

/// Paths under gravity, and what planners make of them.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Orbits {
    /// The ship's path, where there is gravity.
    pub own: Option<Course>,
    /// Where the ship and the nearest raider are when closest, and in how many seconds.
    pub approach: Option<([Vec2; 2], f32)>,
    /// Every other path.
    pub others: Vec<Course>,
    /// Burns that planners have decided on.
    pub burns: Vec<Burn>,
    /// Where collisions are foreseen, and in how many seconds.
    pub conflicts: Vec<(Vec2, f32)>,
}

/// A body's predicted path.
#[derive(Debug, Clone, PartialEq)]
pub struct Course {
    /// The body.
    pub id: u64,
    /// Evenly spaced points.
    pub points: Vec<Vec2>,
    /// Where it meets the planet, and in how many seconds.
    pub impact: Option<(Vec2, f32)>,
}

/// A planner's decision.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Burn {
    /// The raider or rocket.
    pub id: u64,
    /// Where to point.
    pub heading: f32,
    /// For how long to thrust.
    pub seconds: f32,
    /// Whether it is to avoid something.
    pub gives_way: bool,
}

/// Where a new ship appears.
#[derive(Debug, Clone, PartialEq)]
pub struct Site {
    /// The spot.
    pub position: Vec2,
    /// The room that it needs.
    pub clearance: f32,
    /// How many seconds ahead courses count.
    pub lookahead: f32,
    /// The wait, while a ship is due.
    pub wait: Option<Wait>,
}

/// What a ship is waiting for.
#[derive(Debug, Clone, PartialEq)]
pub struct Wait {
    /// The seconds left of the delay.
    pub delay: f32,
    /// The seconds left before it looks for another spot.
    pub patience: f32,
    /// The id of each body in its way, and why.
    pub holds: Vec<(Hold, u64)>,
}

/// The range's settings and tally.
#[derive(Debug, Clone, PartialEq)]
pub struct RangeBoard {
    /// The aimer in use.
    pub aimer: Aimer,
    /// The missile's speed.
    pub speed: f32,
    /// The passes that `iterative` makes.
    pub passes: u8,
    /// The law that a torpedo flies.
    pub law: Law,
    /// Its turn limit, in degrees a second.
    pub turn_limit: f32,
    /// A row for each aimer.
    pub rows: Vec<RangeRow>,
}

/// One aimer on the range.
#[derive(Debug, Clone, PartialEq)]
pub struct RangeRow {
    /// Which.
    pub aimer: Aimer,
    /// Its shots that hit.
    pub hits: u32,
    /// Its shots that hit or missed.
    pub shots: u32,
    /// How it would shoot now, if there is a ship.
    pub thought: Option<GunThought>,
}

impl Frame {
    /// The body with this id.
    pub fn body(&self, id: u64) -> Option<&Sprite> {
        let index = self.bodies.binary_search_by_key(&id, |body| body.id);
        index.ok().map(|index| &self.bodies[index])
    }

    /// The ship, if there is one.
    pub fn ship(&self) -> Option<&Sprite> {
        self.bodies.iter().find(|body| body.thing == Thing::Ship)
    }

    pub(crate) fn body_mut(&mut self, id: u64) -> Option<&mut Sprite> {
        let index = self.bodies.binary_search_by_key(&id, |body| body.id);
        index.ok().map(|index| &mut self.bodies[index])
    }
}
