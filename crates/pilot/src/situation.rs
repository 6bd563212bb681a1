//! What the pilot knows of its own ship, and of each other body.

use deflection_ships::MainGun;
use deflection_world::prelude::*;

use crate::briefing::{Goal, Skill};

/// The ship and its world, at one tick.
pub(super) struct Situation<'a> {
    pub now: u64,
    pub owner: Owner,
    pub ship: Flight,
    pub handling: &'a Handling,
    pub gun: &'a MainGun,
    /// The speed that a fresh press of thrust would add at once.
    pub kick: f32,
    pub skill: &'a Skill,
    pub goal: Goal,
    pub seed: u64,
    pub rules: &'a Rules,
    pub torus: Torus,
    pub gravity: &'a Gravity,
}

/// What a draw of the pilot's is for.
#[derive(Clone, Copy)]
pub(super) enum Luck {
    Noticing,
    Aiming,
    Leading,
    Course,
    Timing,
}

impl Situation<'_> {
    /// Whether to do now what it does once in so many ticks. Pilots take turns, so that no tick is slow.
    pub fn is_turn(&self, every: u64) -> bool {
        (self.now + self.owner.0 as u64).is_multiple_of(every)
    }

    /// A generator that depends only on the seat, the purpose and `about`, so that there is none to keep.
    pub fn luck(&self, purpose: Luck, about: u64) -> Chance {
        Chance::of(
            self.seed,
            about << 8 | (purpose as u64) << 2 | self.owner.0 as u64,
        )
    }

    /// The shortest way from the ship to a body.
    pub fn offset(&self, body: &Flight) -> Vec2 {
        self.torus.delta(self.ship.position, body.position)
    }

    /// Advances a coasting body by one step of any short length.
    pub fn coast(&self, flight: &mut Flight, seconds: f32) {
        let midway = flight.position + flight.velocity * (seconds / 2.0);
        if !flight.weightless {
            flight.velocity += self.gravity.pull(midway) * seconds;
        }
        flight.position = midway + flight.velocity * (seconds / 2.0);
    }

    /// Whether a planet or a moon lies on the line from `from` that is `along` long.
    pub fn is_blocked(&self, from: Vec2, along: Vec2) -> bool {
        let miss = |well: &Well| {
            self.torus
                .closest_approach(well.centre - from, -along, 1.0)
                .1
        };
        self.gravity
            .wells()
            .iter()
            .any(|well| miss(well) <= well.radius)
    }
}

/// A threat or a target, as the pilot saw it.
#[derive(Debug, Clone, Copy, Save)]
pub(super) struct Sighting {
    pub id: BodyId,
    pub class: Class,
    pub radius: f32,
    /// Its motion, which is assumed to be unpowered.
    pub flight: Flight,
    /// The ticks between which it can do harm.
    pub lasts: [u64; 2],
    /// For a torpedo, how hard it can swerve, in units a second squared.
    pub agility: Option<f32>,
    /// For a craft that a shot could harm, how many seconds sooner the pilot would rather shoot it than a rock.
    pub worth: Option<f32>,
    /// Whether one hit ends it, and it cannot dodge as a player does.
    pub is_brittle: bool,
    /// Whether it is an asteroid that leaves no pieces.
    pub is_small_rock: bool,
    /// What it is to a pilot who plays for baits and Deflects.
    pub role: Role,
}

/// A body's part in a bait or a Deflect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Save)]
pub(super) enum Role {
    /// An enemy craft that shoots.
    Gun,
    /// An enemy craft that one hit destroys, and that does not shoot.
    Drone,
    /// A shot or a torpedo that Deflect can send back.
    Missile,
    /// A shot that has been signalled and not fired yet.
    Signal,
    /// Anything else.
    Other,
}

/// The turn key, as −1, 0 or 1, that brings the ship nearest to `heading`.
pub(super) fn key_toward(ship: &Flight, heading: f32) -> f32 {
    let turn = turn_between(ship.heading, heading);
    if turn.abs() <= ship.engine.turn_rate * DT / 2.0 {
        0.0
    } else {
        turn.signum()
    }
}
