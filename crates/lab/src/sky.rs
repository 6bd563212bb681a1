//! The campaign's two skies in which gravity moves, for the studies of aiming and of orbits. The numbers
//! are those with which the campaign lays out its sectors.

use std::f32::consts::TAU;

use deflection_physics::{Gravity, Moon, Torus, Well};

use crate::prelude::*;

pub(crate) const ARENA: [f32; 2] = [1920.0, 1080.0];

/// Which bodies move in the sky.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sky {
    /// Three moons round a planet.
    Moons,
    /// Two stars that circle each other.
    TwinStars,
}

/// A planet, moon or star at tick 0, as plain numbers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sphere {
    pub gm: f32,
    pub radius: f32,
    /// Its distance from the centre of the arena, and its bearing from there in radians.
    pub orbit: f32,
    pub angle: f32,
}

/// One case of a [`Sky`]. What moves goes anticlockwise, at the speed of a circular orbit.
#[derive(Debug, Default, Clone)]
pub(crate) struct Spheres {
    pub planet: Option<Sphere>,
    /// The planet's moons or, with no planet, the two stars.
    pub moving: Vec<Sphere>,
}

impl Sky {
    pub fn name(self) -> &'static str {
        match self {
            Self::Moons => "moons",
            Self::TwinStars => "twin-stars",
        }
    }

    /// Draws a case, with each moon or the pair of stars at a random angle.
    pub fn draw(self, rng: &mut TrialRng) -> Spheres {
        let sphere = |gm, radius, orbit, angle| Sphere {
            gm,
            radius,
            orbit,
            angle,
        };
        let mut angle = || rng.random_range(0.0..TAU);
        match self {
            Self::Moons => Spheres {
                planet: Some(sphere(3e6, 70.0, 0.0, 0.0)),
                moving: [330.0, 380.0, 430.0]
                    .map(|orbit| sphere(3e4, 22.0, orbit, angle()))
                    .into(),
            },
            Self::TwinStars => {
                let first = angle();
                Spheres {
                    planet: None,
                    moving: [first, first + TAU / 2.0]
                        .map(|angle| sphere(1.5e6, 28.0, 50.0, angle))
                        .into(),
                }
            }
        }
    }
}

impl Spheres {
    /// The library's `Gravity` for these spheres.
    pub fn gravity(&self, torus: Torus) -> Gravity {
        let well = |sphere: &Sphere| Well::central(torus, sphere.gm, sphere.radius);
        let planet = self.planet.as_ref().map(well);
        let moons: Vec<_> = match (&planet, self.moving.first()) {
            (Some(planet), _) => (self.moving.iter())
                .map(|moon| Moon::orbiting(planet, moon.orbit, moon.angle, moon.gm, moon.radius))
                .collect(),
            (None, Some(star)) => Moon::twins(&well(star), star.orbit, star.angle).into(),
            (None, None) => Vec::new(),
        };
        Gravity::new(torus, planet).with_moons(moons)
    }

    /// A game that has these spheres in place of its rules' planet. Those that move get the ids that follow
    /// the scenario's bodies.
    pub fn game(&self, setup: &Setup) -> Game {
        let gravity = self.gravity(setup.rules().torus());
        Game::with_plugins(setup, move |app: &mut App| {
            app.insert_resource(gravity.clone());
        })
    }
}
