//! The planet or stars, and the craft that are studied.

use std::f32::consts::TAU;

use bevy::ecs::schedule::SingleThreadedExecutor;
use deflection_game::rules::Rules;
use deflection_orbit::OrbitPlugin;
use deflection_physics::{
    Body, BodyId, DT, Engine, Flight, Gravity, OnRail, Path, PhysicsPlugin, Torus, Weightless,
    Well, headless_app,
};

use crate::{
    prelude::*,
    sky::{ARENA, Spheres},
};

pub(super) const PLANET: BodyId = BodyId(0);
const FIRST_MOON: u64 = 100;

/// Where gravity moves, orbits reach out to this share of the reach of its pull, where that begins to fade.
const WIDEST: f32 = 0.8;

/// The arena, the planet and the craft, from Orbit's rules.
pub(super) struct PlanetSystem {
    pub arena: Vec2,
    pub gravity: Gravity,
    /// The distance between a path's points.
    pub spacing: f32,
    pub ship: Craft,
    pub raider: Craft,
    pub raider_range: f32,
    pub rocket: Craft,
    /// How long a rocket lasts, in seconds.
    pub rocket_life: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Craft {
    pub radius: f32,
    pub engine: Engine,
}

impl PlanetSystem {
    pub fn new(rules: &Rules) -> Self {
        let craft = |radius, thrust, degrees: f32| Craft {
            radius,
            engine: Engine::new(thrust, degrees.to_radians()),
        };
        let (ship, raider, torpedo) = (&rules.ship, &rules.raider, &rules.torpedo);
        Self {
            arena: rules.arena.size,
            gravity: rules.gravity(),
            spacing: rules.prediction.spacing,
            ship: craft(ship.radius, ship.thrust, ship.turn_rate),
            raider: craft(raider.radius, raider.thrust, raider.turn_rate),
            raider_range: raider.range,
            rocket: craft(torpedo.radius, torpedo.thrust, torpedo.turn_rate),
            rocket_life: torpedo.life,
        }
    }

    /// A system that has this one's craft under another sky.
    pub fn under(&self, spheres: &Spheres) -> Self {
        Self {
            arena: ARENA.into(),
            gravity: spheres.gravity(Torus::new(ARENA.into())),
            ..*self
        }
    }

    pub fn torus(&self) -> Torus {
        Torus::new(self.arena)
    }

    /// The planet, or a well that stands for both stars.
    pub fn well(&self) -> Well {
        let primary = self.gravity.primaries().next();
        primary.expect("every system that is studied has gravity")
    }

    /// The planet, moons or stars alone, in an app whose every update is a tick.
    pub fn app(&self) -> App {
        let mut app = headless_app(1);
        app.add_plugins((
            PhysicsPlugin::new(self.torus()),
            OrbitPlugin::default().with_spacing(self.spacing),
        ))
        .insert_resource(self.gravity.clone());
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        let body = |id, well: &Well| Body::new(id, well.radius).at(well.centre, Vec2::ZERO);
        for planet in self.gravity.fixed_wells() {
            app.world_mut().spawn((body(PLANET, planet), Weightless));
        }
        for (index, moon) in self.gravity.moons().iter().enumerate() {
            let id = BodyId(FIRST_MOON + index as u64);
            (app.world_mut()).spawn((body(id, &moon.well_after(0)), OnRail(index)));
        }
        app.update();
        app
    }

    /// A body on an ellipse whose lowest and highest points are both among the orbits that last.
    pub fn lasting_orbit(&self, rng: &mut TrialRng) -> Flight {
        let radii = self.well().lasting_orbits(self.ship.radius);
        let (a, b) = (rng.random_range(radii.clone()), rng.random_range(radii));
        self.orbit(a.min(b), a.max(b), rng)
    }

    /// A body on an ellipse that may cross the moons' rails, and that coasts for `seconds` with no crash.
    pub fn orbit_among_moons(&self, seconds: f32, rng: &mut TrialRng) -> Flight {
        let well = self.well();
        let radii = *well.lasting_orbits(self.ship.radius).start()..WIDEST * well.reach;
        loop {
            let [a, b] = [(); 2].map(|()| rng.random_range(radii.clone()));
            let flight = self.orbit(a.min(b), a.max(b), rng);
            if !Path::predict(flight, self.ship.radius, &self.gravity, seconds).crashes() {
                return flight;
            }
        }
    }

    /// A body somewhere on an ellipse between these distances, going round either way.
    pub fn orbit(&self, low: f32, high: f32, rng: &mut TrialRng) -> Flight {
        let (eccentricity, latus) = ((high - low) / (high + low), 2.0 * low * high / (high + low));
        let anomaly = Vec2::from_angle(rng.random_range(0.0..TAU));
        let offset = anomaly * (latus / (1.0 + eccentricity * anomaly.x));
        let velocity = (anomaly.perp() + Vec2::Y * eccentricity) * (self.well().gm / latus).sqrt();
        let sense = if rng.random() { 1.0 } else { -1.0 };
        let axis = Vec2::from_angle(rng.random_range(0.0..TAU));
        let position = self.well().centre + axis.rotate(offset);
        // The simulation's velocity is half a tick behind its position.
        let lag = self.gravity.pull(position) * (DT / 2.0);
        let mut flight = Flight::new(position, axis.rotate(velocity) * sense - lag);
        flight.heading = rng.random_range(0.0..TAU);
        flight
    }
}
