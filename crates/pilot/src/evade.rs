//! Getting out of the way: each of a few manoeuvres is tried ahead, and the safest is taken.

use std::f32::consts::TAU;

use deflection_world::prelude::*;

use crate::situation::{Sighting, Situation, key_toward};

/// Courses are compared in this many pieces, each of `PIECE` ticks.
const PIECES: usize = 16;
const PIECE: u32 = 6;
/// How many directions are tried, and the burns tried in each, in ticks.
const DIRECTIONS: usize = 8;
const BURNS: [u32; 2] = [18, 50];
/// The gap to keep between the ship's edge and anything else, in ship's radii.
const CLEARANCE: f32 = 1.2;
/// It looks this many ticks ahead for a planet, since an orbit takes time to correct.
const PLANET_LOOKAHEAD: u32 = 300;
/// Thrust begins when the ship is within this many radians of the heading.
const ALIGNED: f32 = 0.5;

/// Turn to a heading, and thrust for some ticks.
#[derive(Debug, Clone, Copy, Save)]
pub(super) struct Manoeuvre {
    pub heading: f32,
    pub burn: u32,
}

impl Manoeuvre {
    pub const COAST: Self = Self {
        heading: 0.0,
        burn: 0,
    };

    pub fn is_done(&self) -> bool {
        self.burn == 0
    }

    /// The turn key and the thrust key for one tick.
    pub fn step(&mut self, ship: &Flight) -> (f32, bool) {
        if self.is_done() {
            return (0.0, false);
        }
        let thrusts = turn_between(ship.heading, self.heading).abs() < ALIGNED;
        self.burn -= u32::from(thrusts);
        (key_toward(ship, self.heading), thrusts)
    }
}

/// A manoeuvre, flown ahead in thought.
pub(super) struct Trial<'a> {
    situation: &'a Situation<'a>,
    manoeuvre: Manoeuvre,
    pub ship: Flight,
    /// For how many ticks it has been flown, and the thrust key has been down.
    ticks: i32,
    held: u32,
    kick: f32,
}

impl<'a> Trial<'a> {
    pub fn new(situation: &'a Situation, manoeuvre: Manoeuvre) -> Self {
        Self {
            situation,
            manoeuvre,
            ship: situation.ship,
            ticks: 0,
            held: situation.handling.thrust_held,
            kick: situation.kick,
        }
    }

    /// Flies on for so many ticks, and gives the ship's position.
    pub fn fly(&mut self, ticks: u32) -> Vec2 {
        let ship = &mut self.ship;
        for _ in 0..ticks {
            let (turn, thrusts) = self.manoeuvre.step(ship);
            let thrust = thrusts.then(|| self.situation.handling.throttle.after(self.held));
            if thrusts && self.held == 0 && self.kick > 0.0 {
                ship.velocity += Vec2::from_angle(ship.heading) * std::mem::take(&mut self.kick);
            }
            self.held = if thrusts { self.held + 1 } else { 0 };
            ship.intent = Intent::new(turn, thrust.unwrap_or(0.0));
            ship.step_after(self.situation.gravity, self.ticks);
            self.ticks += 1;
        }
        ship.position
    }
}

/// The manoeuvre to fly from now, or none if the ship is safe as it is.
pub(super) fn plan(
    situation: &Situation,
    seen: &[Sighting],
    current: Option<Manoeuvre>,
) -> Option<Manoeuvre> {
    let threats: Vec<Sighting> = seen
        .iter()
        .filter(|threat| can_reach(situation, threat))
        .copied()
        .collect();
    if threats.is_empty() && situation.gravity.wells().is_empty() {
        return None;
    }
    let coasting = danger(situation, &threats, Manoeuvre::COAST);
    if coasting == 0.0 {
        return None;
    }
    if current
        .is_some_and(|current| !current.is_done() && danger(situation, &threats, current) == 0.0)
    {
        return current;
    }
    let options = (0..DIRECTIONS).flat_map(|index| {
        let heading = situation.ship.heading + TAU * index as f32 / DIRECTIONS as f32;
        BURNS.map(|burn| Manoeuvre { heading, burn })
    });
    // Of equally safe manoeuvres, the one that leaves the gun idle for least time is best.
    let effort = |option: &Manoeuvre| {
        0.004 * turn_between(situation.ship.heading, option.heading).abs()
            + 0.0003 * option.burn as f32
    };
    let (mut least, mut best) = (coasting, None);
    for option in options.chain(current) {
        // Danger is never negative, so one whose effort alone is too much need not be flown.
        let effort = effort(&option);
        if effort < least {
            let cost = danger(situation, &threats, option) + effort;
            if cost < least {
                (least, best) = (cost, Some(option));
            }
        }
    }
    best
}

/// Whether any manoeuvre could bring the two together within the lookahead.
fn can_reach(situation: &Situation, threat: &Sighting) -> bool {
    let seconds = (PIECES as u32 * PIECE) as f32 * DT;
    let offset = threat.flight.position - situation.ship.position;
    let velocity = threat.flight.velocity - situation.ship.velocity;
    let (_, miss) = situation.torus.closest_approach(offset, velocity, seconds);
    threat.agility.is_some()
        || miss
            < threat.radius
                + situation
                    .ship
                    .engine
                    .thrust
                    .max(situation.gravity.pull(situation.ship.position).length())
                    * seconds
                    * seconds
                    / 2.0
                + situation.rules.ship.radius
}

/// The cost of a manoeuvre: how far threats come inside the clearance, with earlier ones weighted
/// more. Zero is safe.
fn danger(situation: &Situation, threats: &[Sighting], manoeuvre: Manoeuvre) -> f32 {
    let mut trial = Trial::new(situation, manoeuvre);
    let course: [Vec2; PIECES] = std::array::from_fn(|_| trial.fly(PIECE));
    let radius = situation.rules.ship.radius;
    let clearance = (CLEARANCE * radius).max(1.0);
    let cost = |space: f32, piece: usize| {
        let intrusion = (1.0 - space / clearance).max(0.0);
        intrusion * intrusion / (1.0 + piece as f32 * 0.25)
    };

    let mut total = 0.0;
    for threat in threats {
        let (mut flight, mut from, mut worst) = (threat.flight, situation.ship.position, 0.0_f32);
        let [first, pieces] = threat
            .lasts
            .map(|tick| tick.saturating_sub(situation.now).div_ceil(PIECE.into()));
        for (piece, to) in course
            .iter()
            .enumerate()
            .take(pieces.min(PIECES as u64) as usize)
        {
            let start = situation.torus.delta(from, flight.position);
            let before = flight.position;
            if let Some(agility) = threat.agility {
                home(
                    &mut flight,
                    agility,
                    -start,
                    (*to - from) / (PIECE as f32 * DT),
                );
            }
            situation.coast(&mut flight, PIECE as f32 * DT);
            let change = flight.position - before - (*to - from);
            let share = (-start.dot(change) / change.length_squared().max(1e-6)).clamp(0.0, 1.0);
            if piece as u64 + 1 >= first {
                worst = worst.max(cost(
                    (start + change * share).length() - radius - threat.radius,
                    piece,
                ));
            }
            from = *to;
        }
        total += worst;
    }
    let gravity = situation.gravity;
    if !gravity.wells().is_empty() {
        let beyond = (PIECES as u32..PLANET_LOOKAHEAD / PIECE).map(|_| trial.fly(PIECE));
        let heights = (course.into_iter().chain(beyond).zip(1..)).flat_map(|(at, piece)| {
            let moons =
                (gravity.moons().iter()).map(move |moon| moon.well_after(piece * PIECE as i32));
            let wells = gravity.fixed_wells().iter().copied().chain(moons);
            wells.map(move |well| situation.torus.distance(at, well.centre) - well.radius)
        });
        total += cost((heights.fold(f32::INFINITY, f32::min) - radius) / 2.0, 0);
    }
    total
}

/// Whether a manoeuvre keeps clear of everything.
pub(super) fn is_safe(situation: &Situation, seen: &[Sighting], manoeuvre: Manoeuvre) -> bool {
    let threats = seen.iter().filter(|threat| can_reach(situation, threat));
    danger(situation, &threats.copied().collect::<Vec<_>>(), manoeuvre) == 0.0
}

/// Estimates one piece of a torpedo's steering, whatever its law: it turns towards an intercept.
fn home(torpedo: &mut Flight, agility: f32, to_ship: Vec2, ship_velocity: Vec2) {
    let speed = torpedo.velocity.length();
    let closing = (torpedo.velocity - ship_velocity).dot(to_ship.normalize_or_zero());
    let to_go = (to_ship.length() / closing.max(speed / 2.0).max(1.0)).max(DT);
    let wanted = (to_ship + ship_velocity * to_go).normalize_or_zero() * speed;
    let change = (wanted - torpedo.velocity).clamp_length_max(agility * PIECE as f32 * DT);
    torpedo.velocity = (torpedo.velocity + change).normalize_or_zero() * speed;
}
