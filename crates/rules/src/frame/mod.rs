//! One instant of a game as plain data: all that the window draws. No file holds these types, so
//! they can change freely, but for those that derive `Save`: the game keeps those as state, and they
//! are in its hash.
//!
//! Angles are radians. A body's position is wrapped; the points of a path or a line of fire are
//! not, so that they run on without a jump.

mod campaign;
mod practice;
mod versus;

use std::sync::Arc;

use bevy::prelude::*;
use deflection_gunnery::{Aimer, Habit};
use deflection_snapshot::Save;
use deflection_spawn_safety::Hold;

pub use self::{
    campaign::{GearView, SectorPhase, SectorView},
    practice::{LessonStep, LessonView, RangeRow, RangeView},
    versus::{RingView, RoundPhase, VersusView},
};
use crate::{
    Appearance, Kind, Steered, Team,
    run::{Offer, Run, SECTORS},
};

/// One instant of a game.
#[derive(Resource, Debug, Default, Clone, PartialEq)]
pub struct Frame {
    /// The state's tick.
    pub tick: u64,
    /// The arena's size.
    pub arena: Vec2,
    /// The wave; 0 before the first.
    pub wave: u32,
    /// How a challenge ended.
    pub outcome: Option<Outcome>,
    /// Each player, in order of number. There is at least one.
    pub players: Vec<PlayerView>,
    /// Every body that the players can see, in order of id.
    pub bodies: Vec<BodyView>,
    /// Where the players reckon each enemy that they cannot see is, and where enemies reckon each
    /// such ship is. A ship's has the appearance [`Appearance::SEARCH`] once they have lost track of it.
    pub guesses: Vec<BodyView>,
    /// The firing solution of each gun that has a target.
    pub guns: Vec<GunView>,
    /// The steering of each guided torpedo that has a target.
    pub homing: Vec<Homing>,
    /// The predicted paths of bodies other than ships.
    pub paths: Vec<PathView>,
    /// Burns that planners have decided on.
    pub burns: Vec<Burn>,
    /// Where collisions are foreseen, and in how many seconds.
    pub conflicts: Vec<(Vec2, f32)>,
    /// What is about to arrive, and where.
    pub incoming: Vec<(Kind, Vec2)>,
    /// For how many seconds a ship has kept the station that a goal asks for.
    pub on_station: f32,
    /// The seconds of full thrust that are left, where a goal limits them.
    pub fuel: Option<f32>,
    /// The range's settings and tally.
    pub range: Option<RangeView>,
    /// How far the lesson has got.
    pub lesson: Option<LessonView>,
    /// The campaign's sector, unless the run is between two.
    pub sector: Option<SectorView>,
    /// The campaign's run as it last stood between sectors. A replay has none.
    pub run: Option<Arc<Run>>,
    /// What to save in place of that, once the sector's job is over or the run is lost: the run with
    /// all that the sector has added.
    pub settled_run: Option<Arc<Run>>,
    /// The offers that wait for a choice, oldest first.
    pub offers: Vec<Offer>,
    /// The round, in Versus.
    pub versus: Option<VersusView>,
}

/// One player.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct PlayerView {
    /// The score and the rest of the display.
    pub status: Status,
    /// Whether they have gone, and not come back.
    pub has_left: bool,
    /// How many decoys the ship has when it is fully stocked. A replay does not say.
    pub most_decoys: u32,
    /// How many torpedoes the ship has when it is fully stocked. A replay does not say.
    pub most_torpedoes: u32,
    /// Whether its torpedoes are mines. A replay does not say.
    pub lays_mines: bool,
    /// Whether its launcher is a harpoon, and if so whether that holds something. A replay does not say.
    pub harpoon: Option<bool>,
    /// Its Deflect, in a game that has that.
    pub deflect: Option<DeflectView>,
    /// The share of its charge that hyperspace has, up to 1.
    pub hyperspace: f32,
    /// How fast the ship can turn, in radians a second. A replay does not say.
    pub turn_rate: f32,
    /// Where the ship goes if its controls stay as they are.
    pub path: Vec<Vec2>,
    /// The ship's path further ahead, where there is gravity.
    pub orbit: Option<PathView>,
    /// Where the ship and its nearest pursuer are when closest, and in how many seconds.
    pub approach: Option<([Vec2; 2], f32)>,
    /// Where a new ship appears, unless the player is out.
    pub spawn: Option<SpawnView>,
    /// What the ship sees and shows, where sensors have a range.
    pub sensors: Option<SensorView>,
    /// The ship's components, in the campaign.
    pub gear: Option<GearView>,
}

impl PlayerView {
    /// Whether the ship has any decoys, or a place for them.
    pub fn has_decoys(&self) -> bool {
        self.status.decoys > 0 || self.most_decoys > 0
    }
}

/// A ship's Deflect.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DeflectView {
    /// How many presses it has, with the share that it has of the next.
    pub charge: f32,
    /// The most presses that it can hold.
    pub most: u32,
    /// The radius of its ring.
    pub radius: f32,
    /// Whether the ring is open.
    pub is_open: bool,
    /// Whether it gains no charge now, because the last press caught nothing.
    pub is_resting: bool,
}

/// How well a ship is hidden.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Save)]
pub enum Hiding {
    /// An enemy sees it.
    Seen,
    /// None does, but their guess is still on it.
    Tracked,
    /// Their guess is somewhere else.
    Lost,
}

/// A ship's sensors, and its enemies'.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SensorView {
    /// How far it sees.
    pub range: f32,
    /// From how far an enemy with a clear line sees it now.
    pub seen_within: f32,
    /// What enemies know of where it is.
    pub hiding: Hiding,
    /// Whether it can still thrust a little without being heard.
    pub has_nudge: bool,
    /// Whether its next shot is an ambush.
    pub has_ambush: bool,
    /// Whether it has not thrust or fired for a second.
    pub is_cold: bool,
}

/// What the display shows of one player.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Status {
    /// Points so far.
    pub score: u64,
    /// Ships still to come.
    pub reserve: u32,
    /// Whether the reserve never runs out.
    pub endless: bool,
    /// Whether the last ship is lost.
    pub out: bool,
    /// Decoys left to drop.
    pub decoys: u32,
    /// Torpedoes left to launch.
    pub torpedoes: u32,
}

/// How a challenge ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Save)]
pub enum Outcome {
    /// Its goal was met.
    Won,
    /// The ship was destroyed.
    Lost,
    /// Its deadline passed.
    OutOfTime,
}

/// A body.
#[derive(Debug, Clone, PartialEq)]
pub struct BodyView {
    /// Its id in events.
    pub id: u64,
    /// Its kind in events.
    pub kind: Kind,
    /// Its entry in `assets/appearances.toml`.
    pub appearance: Appearance,
    /// Whose side it is on.
    pub team: Team,
    /// The number of the player whose ship, shot or decoy it is.
    pub player: Option<usize>,
    /// In world units.
    pub radius: f32,
    /// For a rock that collides by its outline, the seed of that.
    pub rock_seed: Option<u16>,
    /// Its centre.
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
    /// Where it points, if it has a nose.
    pub heading: Option<f32>,
    /// The share of full thrust that it is using.
    pub thrust: f32,
    /// Whether nothing can harm it.
    pub shielded: bool,
    /// The hits that would destroy it.
    pub hull: u32,
    /// How far its signal of an aimed shot has got, from 0 to 1.
    pub signal: Option<f32>,
    /// How far its signal of a torpedo's launch has got, from 0 to 1.
    pub launch: Option<f32>,
    /// A torpedo's law or planner.
    pub steered: Option<Steered>,
    /// For a missile that the computer fired, how it was aimed.
    pub shot: Option<Shot>,
    /// What else shows on it for now.
    pub condition: Condition,
}

/// What shows on a body for a while.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Condition {
    /// Whether it takes extra damage.
    pub is_exposed: bool,
    /// Whether its signal is a false one.
    pub is_bluffing: bool,
    /// Whether it is a sector's toughest enemy.
    pub is_elite: bool,
    /// For a saucer, the aimer of most of its shots.
    pub aimer: Option<Aimer>,
    /// The id of a body that it is tied to, or working with.
    pub link: Option<u64>,
}

/// How a missile was aimed.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
pub struct Shot {
    /// The id of the body that fired it.
    pub shooter: u64,
    /// The aimer that chose its direction.
    pub aimer: Aimer,
    /// Whether the aimer expects it to hit.
    pub expects_hit: bool,
    /// The point aimed at.
    pub aim_point: Vec2,
    /// How far from its target that point was.
    pub lead: f32,
    /// The flight time to that point, in seconds.
    pub time: f32,
    /// The habit of its target's that it counted on.
    pub habit: Option<Habit>,
}

/// Where a gun expects its target to be when its shot arrives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ghost {
    /// The expected position, which is not wrapped.
    pub position: Vec2,
    /// Where the target is expected to point.
    pub heading: f32,
    /// How likely the gun thinks it, from 0 to 1.
    pub share: f32,
}

/// A gun's firing solution, and how its aimer came to it.
#[derive(Debug, Clone, PartialEq)]
pub struct GunView {
    /// The id of the gun's body.
    pub id: u64,
    /// The aimer that gave the solution.
    pub aimer: Aimer,
    /// Where the gun was when it aimed.
    pub position: Vec2,
    /// How far a straight shot reaches.
    pub range: f32,
    /// The missile's path, from the muzzle to the aim point or to where it expires.
    pub line_of_fire: Vec<Vec2>,
    /// The path that the aimer assumes for the target.
    pub assumed_path: Vec<Vec2>,
    /// The aim point after each pass.
    pub passes: Vec<Vec2>,
    /// The point aimed at.
    pub aim_point: Vec2,
    /// The flight time to that point, in seconds.
    pub time: f32,
    /// Whether it expects to hit.
    pub expects_hit: bool,
    /// Where it expects its target to be. It aims at the first, and only a gun that learns has
    /// more.
    pub ghosts: Vec<Ghost>,
}

/// How a guided torpedo is steering.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Homing {
    /// The torpedo's id.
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

/// A body's predicted path.
#[derive(Debug, Clone, PartialEq)]
pub struct PathView {
    /// The body's id.
    pub id: u64,
    /// Evenly spaced points.
    pub points: Vec<Vec2>,
    /// Where it meets the planet, and in how many seconds.
    pub impact: Option<(Vec2, f32)>,
}

/// A planner's decision.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Burn {
    /// The id of the craft or rocket.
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
pub struct SpawnView {
    /// The usual spot.
    pub position: Vec2,
    /// The distance that hazards must keep from it.
    pub clearance: f32,
    /// For how many seconds ahead their paths must miss it.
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

impl Frame {
    /// The campaign's run as it should be saved now.
    pub fn run_to_save(&self) -> Option<&Run> {
        self.settled_run.as_deref().or(self.run.as_deref())
    }

    /// Whether a challenge or a run is won. A run is won as soon as its last job is over.
    pub fn is_won(&self) -> bool {
        let is_last_job_over =
            |sector: SectorView| sector.number == SECTORS && sector.phase != SectorPhase::Working;
        self.outcome == Some(Outcome::Won) || self.sector.is_some_and(is_last_job_over)
    }

    /// The body with this id.
    pub fn body(&self, id: u64) -> Option<&BodyView> {
        let index = self.bodies.binary_search_by_key(&id, |body| body.id);
        index.ok().map(|index| &self.bodies[index])
    }

    /// Each gun that is signalling a shot, and how far its signal has got.
    pub fn signalling(&self) -> impl Iterator<Item = (&GunView, f32)> {
        // A replay also lists the solutions of a gun's earlier shots, after its present one.
        let is_first = |(index, gun): &(usize, &GunView)| {
            self.guns[..*index].iter().all(|other| other.id != gun.id)
        };
        let guns = self.guns.iter().enumerate().filter(is_first);
        guns.filter_map(|(_, gun)| Some((gun, self.body(gun.id)?.signal?)))
    }

    /// Every ship in the arena.
    pub fn ships(&self) -> impl Iterator<Item = &BodyView> {
        self.bodies.iter().filter(|body| body.kind == Kind::SHIP)
    }

    /// This player's ship, if it is in the arena.
    pub fn ship(&self, player: usize) -> Option<&BodyView> {
        self.ships().find(|ship| ship.player == Some(player))
    }

    /// All the players' points together.
    pub fn score(&self) -> u64 {
        let scores = self.players.iter().map(|player| player.status.score);
        scores.fold(0, u64::saturating_add)
    }

    /// Whether every player is out.
    pub fn is_over(&self) -> bool {
        self.players.iter().all(|player| player.status.out)
    }

    /// What is shown of this player's components, to add to.
    pub fn gear_mut(&mut self, player: usize) -> &mut GearView {
        self.players[player].gear.get_or_insert_default()
    }

    /// The body with this id, to add to.
    pub fn body_mut(&mut self, id: u64) -> Option<&mut BodyView> {
        let index = self.bodies.binary_search_by_key(&id, |body| body.id);
        index.ok().map(|index| &mut self.bodies[index])
    }
}
