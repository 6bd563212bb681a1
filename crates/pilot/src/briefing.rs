//! What a mode tells the pilot.

use deflection_rules::frame::RingView;
use deflection_world::prelude::*;

/// The pilot's briefing for each seat. Where a mode inserts none, the pilot has the rules' skill and
/// clears the arena.
#[derive(Resource, Debug, Clone)]
pub struct Briefings(pub Vec<Briefing>);

/// How well the pilot of one seat flies, and what for.
#[derive(Debug, Clone, Copy)]
pub struct Briefing {
    /// Its limits.
    pub skill: Skill,
    /// What it is after.
    pub goal: Goal,
}

/// What a pilot is after.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    /// It stays where it is unless it must dodge, and shoots everything, rocks too.
    Clear,
    /// It goes after craft and pickups, and shoots a rock or a torpedo only if that is coming at it.
    Hunt {
        /// How far from its target it wants to be. With none, its gun's range decides.
        distance: Option<f32>,
    },
}

/// A pilot's limits.
#[derive(Debug, Clone, Copy)]
pub struct Skill {
    /// The seconds by which it sees everything but its own ship late.
    pub reaction: f32,
    /// The share of shots and torpedoes that it notices.
    pub notices: f32,
    /// Whether it knows only what the screen shows with the gizmos off.
    pub screen_only: bool,
    /// Whether it misjudges a lead unless the ship has a lead marker, and a threat's course unless it
    /// has a plotter.
    pub judges_by_eye: bool,
    /// The most by which it aims wrongly, in radians.
    pub error: f32,
    /// The least time between two of its presses of the fire key, in seconds.
    pub fire_every: f32,
    /// Whether it can turn at any rate. With keys it turns fully or not at all.
    pub has_stick: bool,
    /// Whether it moves at all.
    pub evades: bool,
    /// Whether it attacks.
    pub shoots: bool,
    /// Whether it uses decoys, torpedoes and mines.
    pub uses_stores: bool,
    /// Whether it plays for baits, uses Deflect and throws rocks, in a game that has those.
    pub outwits: bool,
}

impl Skill {
    /// The skill that the rules' `autopilot` table gives. It presses fire about as fast as a person
    /// can.
    pub fn standard(rules: &Rules) -> Self {
        Self {
            reaction: rules.autopilot.reaction,
            screen_only: rules.autopilot.screen_only,
            evades: rules.autopilot.evades,
            shoots: rules.autopilot.shoots,
            outwits: rules.autopilot.outwits,
            notices: 1.0,
            judges_by_eye: false,
            error: 0.0,
            fire_every: 0.15,
            has_stick: false,
            uses_stores: true,
        }
    }
}

/// A ring round the centre that the pilot keeps inside, in a mode that has one.
#[derive(Resource, Debug, Default, Clone, Copy, Save)]
pub struct Fence(pub RingView);
