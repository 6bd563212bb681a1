//! A ship that thrusts away from its pursuer now and then, but keeps to orbits that last.

use std::f32::consts::TAU;

use deflection_orbit::Decision;
use deflection_physics::{Flight, Intent, ticks};

use super::{PlanetSystem, kepler::Kepler};
use crate::prelude::*;

/// How many random burns it chooses from each time.
const TRIES: usize = 12;

pub(super) struct Evader {
    rng: TrialRng,
    burn: Decision,
    /// Ticks until it chooses again.
    rest: u32,
}

impl Evader {
    pub fn new(rng: TrialRng) -> Self {
        Self {
            rng,
            burn: Decision::default(),
            rest: 0,
        }
    }

    /// The ship's controls for this tick.
    pub fn steer(&mut self, system: &PlanetSystem, ship: Flight, pursuer: Vec2) -> Intent {
        if self.rest == 0 {
            self.rest = ticks(self.rng.random_range(1.5..3.0));
            let away = system.torus().delta(pursuer, ship.position);
            let escape = |burn: &Decision| Vec2::from_angle(burn.heading).dot(away) * burn.burn;
            let rng = &mut self.rng;
            self.burn = (0..TRIES)
                .map(|_| Decision::new(rng.random_range(0.0..TAU), rng.random_range(0.1..0.6)))
                .filter(|burn| lasts(system, ship, *burn))
                .max_by(|a, b| escape(a).total_cmp(&escape(b)))
                .unwrap_or_default();
        }
        self.rest -= 1;
        self.burn.steer(ship.heading, ship.engine.turn_rate)
    }
}

/// Whether the burn is over before the next is chosen, and leaves the ship in an orbit that lasts.
fn lasts(system: &PlanetSystem, mut ship: Flight, mut burn: Decision) -> bool {
    let (gravity, well) = (&system.gravity, system.well());
    for _ in 0..ticks(1.5) {
        ship.intent = burn.steer(ship.heading, ship.engine.turn_rate);
        ship.step(gravity);
    }
    let lasting = well.lasting_orbits(system.ship.radius);
    let apsides = Kepler::new(&well, &ship).apsides();
    burn.burn <= 0.0 && apsides.is_some_and(|ends| ends.iter().all(|end| lasting.contains(end)))
}
