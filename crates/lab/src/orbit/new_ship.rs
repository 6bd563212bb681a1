//! A ship that is due in a crowded system, in the game's own simulation.

use deflection_game::{Size, scenario::Asteroid};
use deflection_physics::ticks;

use super::PlanetSystem;
use crate::{prelude::*, sky::Spheres};

/// The seconds for which the ship, with nobody at its controls, must last.
pub(super) const SAFE_FOR: f32 = 2.0;
const ASTEROIDS: usize = 20;
/// The ship is due at once, and has not come if this many seconds pass.
const LONGEST_WAIT: f32 = 10.0;

pub(super) struct Launch {
    /// Whether it came, with no shield, and lasted.
    pub is_safe: bool,
    /// Whether it had to wait, after which it may have come somewhere else.
    pub was_held: bool,
}

pub(super) fn launch(
    setup: &Setup,
    spheres: &Spheres,
    system: &PlanetSystem,
    rng: &mut TrialRng,
) -> Launch {
    let mut setup = setup.clone();
    let asteroid = |_| {
        let flight = system.orbit_among_moons(0.0, rng);
        Asteroid {
            tied_to: None,
            position: flight.position.as_dvec2(),
            velocity: flight.velocity,
            size: Some([Size::Medium, Size::Small][rng.random_range(0..2)]),
        }
    };
    setup.scenario.asteroids = (0..ASTEROIDS).map(asteroid).collect();
    let (mut game, idle) = (spheres.game(&setup), Inputs::default());
    let is_arrival = |event| matches!(event, Event::Spawned { kind, .. } if kind == Kind::SHIP);
    while game.tick() < ticks(LONGEST_WAIT).into() {
        game.step(&idle);
        let mut events = game.take_events().into_iter();
        if events.any(|stamped| is_arrival(stamped.event)) {
            break;
        }
    }
    let (was_held, ship) = (game.tick() > 1, game.frame().ship(0).cloned());
    (0..ticks(SAFE_FOR)).for_each(|_| game.step(&idle));
    Launch {
        is_safe: ship.is_some_and(|ship| !ship.shielded && game.position(ship.id).is_some()),
        was_held,
    }
}
