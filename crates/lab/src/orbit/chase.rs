//! One raider or rocket after one ship, flown by the real plugins.

use deflection_orbit::{Navigator, Obstacle, Planner};
use deflection_physics::{Body, BodyId, Contact, DT, Flight, Flying, Heading, Target, ticks};

use super::{
    PlanetSystem,
    evader::Evader,
    new_ship::SAFE_FOR,
    system::{Craft, PLANET},
};
use crate::prelude::*;

/// A raider has this many seconds to come within range, and is then followed for so many more.
pub(super) const DEADLINE: f32 = 20.0;
pub(super) const STAY: f32 = 30.0;

/// The two start at least this many ranges apart: 200 units, for a range of 150.
const APART: f32 = 4.0 / 3.0;

const SHIP: BodyId = BodyId(1);
/// Moons and stars have higher ids.
const PURSUER: BodyId = BodyId(2);

/// The kind of pursuer, its planner, and whether the ship evades.
#[derive(Clone, Copy)]
pub(super) struct Matchup {
    pub rocket: bool,
    pub evading: bool,
    pub planner: Planner,
}

impl Matchup {
    /// A pursuer after a ship that coasts.
    pub fn coasting(rocket: bool, planner: Planner) -> Self {
        Self {
            rocket,
            evading: false,
            planner,
        }
    }
}

#[derive(Default)]
pub(super) struct Chase {
    /// Whether the planet stood between the two at the start.
    pub hidden: bool,
    /// When a raider first came within range, or a rocket struck.
    pub arrival: Option<f32>,
    /// The share of the stay spent in range. Time after a crash counts as out of range.
    pub in_range: f32,
    /// Seconds of thrust.
    pub burn: f32,
    /// What it crashed into. A rocket's strike is no crash.
    pub crash: Option<&'static str>,
    /// The ship's and the pursuer's offsets from the planet, at each tick.
    pub tracks: Vec<[Vec2; 2]>,
}

/// Flies case number `case`, which starts alike in every matchup.
pub(super) fn fly(system: &PlanetSystem, matchup: Matchup, seed: u64, case: usize) -> Chase {
    let mut rng = trials::rng(seed, case);
    let mut pair = || {
        // Moons leave no orbit sure to last. The ship's must for the whole chase, and the
        // pursuer's for as long as a new ship's.
        [DEADLINE + STAY, SAFE_FOR].map(|seconds| match system.gravity.moons() {
            [] => system.lasting_orbit(&mut rng),
            _ => system.orbit_among_moons(seconds, &mut rng),
        })
    };
    let apart =
        |[a, b]: &[Flight; 2]| a.position.distance(b.position) >= APART * system.raider_range;
    // A system too small for the distance uses any pair.
    let start = (0..1000).map(|_| pair()).find(apart).unwrap_or_else(pair);
    let mut evader = Evader::new(rng);

    let (range, planner) = (system.raider_range, matchup.planner);
    let (craft, navigator, limit) = if matchup.rocket {
        (
            system.rocket,
            Navigator::strike(planner),
            system.rocket_life,
        )
    } else {
        (system.raider, Navigator::escort(planner, range), DEADLINE)
    };
    let mut app = system.app();
    let world = app.world_mut();
    let ship = world.spawn((body(SHIP, system.ship, start[0]), Obstacle));
    let (ship, pursuer) = (ship.id(), body(PURSUER, craft, start[1]));
    let pursuer = world.spawn((pursuer, navigator, Target(Some(ship))));
    let entities = [ship, pursuer.id()];
    let mut flying = world.query::<Flying>();

    let centre = system.well().centre;
    let line = Segment2d::new(start[0].position, start[1].position);
    let mut chase = Chase {
        hidden: line.closest_point(centre).distance(centre) < system.well().radius,
        ..default()
    };
    let (mut flights, mut tick, mut end) = (start, 0, ticks(limit));
    flights[0].engine = system.ship.engine;
    while tick < end {
        if matchup.evading {
            let intent = evader.steer(system, flights[0], flights[1].position);
            app.world_mut().entity_mut(ship).insert(intent);
        }
        app.update();
        tick += 1;
        if let Ok(both) = flying.get_many(app.world(), entities) {
            flights = both.map(|body| body.flight());
        }
        let places = flights.map(|body| body.position);
        chase.tracks.push(places.map(|place| place - centre));
        chase.burn += flights[1].intent.thrust * DT;

        let mut contacts = app.world_mut().resource_mut::<Messages<Contact>>();
        let is_pursuers = |contact: &Contact| contact.ids.contains(&PURSUER);
        match contacts.drain().find(is_pursuers) {
            Some(contact) if contact.ids[0] == PURSUER => chase.crash = Some("moon"),
            Some(contact) if contact.ids[0] == PLANET => chase.crash = Some("planet"),
            Some(_) if matchup.rocket => (chase.arrival, end) = (Some(tick as f32 * DT), tick),
            Some(_) => chase.crash = Some("ship"),
            None => {}
        }
        if chase.crash.is_some() {
            break;
        }
        let distance = system.torus().distance(places[0], places[1]);
        if !matchup.rocket && distance <= range {
            match chase.arrival {
                Some(_) => chase.in_range += 1.0,
                None => (chase.arrival, end) = (Some(tick as f32 * DT), tick + ticks(STAY)),
            }
        }
    }
    chase.in_range /= ticks(STAY) as f32;
    chase
}

fn body(id: BodyId, craft: Craft, flight: Flight) -> impl Bundle {
    let body = Body::new(id, craft.radius).at(flight.position, flight.velocity);
    (body, craft.engine, Heading(flight.heading))
}
