//! One duel: eight saucers in one place each fire once at a ship, in the game's own simulation.

use std::f32::consts::{FRAC_PI_2, TAU};

use deflection_game::{
    Named,
    scenario::{Input, Key, Saucer, Ship},
};
use deflection_gunnery::Aimer;
use deflection_physics::ticks;

use super::hittable;
use crate::{
    prelude::*,
    sky::{self, Sky, Sphere, Spheres},
    stages,
};

/// A scenario's bodies are numbered in order: the ship, the saucers, then any moons.
const SHIP: u64 = 1;
/// A duel that must be left out is drawn again, up to this many times.
const DRAWS: usize = 50;
/// Where gravity moves, the gun and the ship start no further than this from the centre.
const AMONG_MOONS: f32 = 480.0;

/// What the ship does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Motion {
    /// It has no drag
    Coast,
    /// It has Classic's drag
    Drag,
    /// It also thrusts
    Thrust,
    /// It also turns
    Spiral,
    /// It falls round a planet
    Orbit,
    /// It falls round a planet with three moons
    Moons,
    /// It falls round two stars that circle each other
    TwinStars,
}

impl Motion {
    pub(super) fn name(self) -> String {
        (self.sky()).map_or(format!("{self:?}").to_lowercase(), |sky| sky.name().into())
    }

    fn sky(self) -> Option<Sky> {
        match self {
            Self::Moons => Some(Sky::Moons),
            Self::TwinStars => Some(Sky::TwinStars),
            _ => None,
        }
    }
}

/// The arena and rules for one motion's duels.
pub(super) struct Arena {
    pub motion: Motion,
    setup: Setup,
}

pub(super) struct Duel {
    pub is_hittable: bool,
    /// The shots, in the order of [`Aimer::ALL`].
    pub shots: Vec<Shot>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Shot {
    pub expects_hit: bool,
    pub hits: bool,
}

impl Arena {
    pub fn new(motion: Motion, size: [f32; 2]) -> Result<Self, LoadError> {
        let [width, height] = motion.sky().map_or(size, |_| sky::ARENA);
        let mut rules = format!("arena.size = [{width}, {height}]\n");
        if !matches!(motion, Motion::Drag | Motion::Thrust | Motion::Spiral) {
            rules += "ship.drag = 0\n";
        }
        if motion == Motion::Orbit {
            let planet = stages::orbit_rules().rules().planet.clone();
            let (gm, radius) = (planet.gm, planet.radius);
            rules += &format!("planet = {{ gm = {gm}, radius = {radius} }}\n");
        }
        let setup = stages::duel(&rules)?;
        Ok(Self { motion, setup })
    }

    /// A duel in which the ship hits nothing, and nothing hits the saucer, if one can be drawn.
    pub fn duel(&self, band: [u32; 2], rng: &mut TrialRng) -> Option<Duel> {
        (0..DRAWS).find_map(|_| {
            let spheres = self.spheres(rng);
            fight(&self.draw(band, &spheres, rng), &spheres)
        })
    }

    fn spheres(&self, rng: &mut TrialRng) -> Spheres {
        let planet = self.setup.rules().well().map(|well| Sphere {
            gm: well.gm,
            radius: well.radius,
            orbit: 0.0,
            angle: 0.0,
        });
        let moving = Vec::new();
        (self.motion.sky()).map_or(Spheres { planet, moving }, |sky| sky.draw(rng))
    }

    fn draw(&self, [slowest, fastest]: [u32; 2], spheres: &Spheres, rng: &mut TrialRng) -> Setup {
        let (mut setup, rules) = (self.setup.clone(), self.setup.rules());
        let [mut gun, mut position] = [(); 2].map(|()| trials::anywhere(rules.arena.size, rng));
        let mut course = rng.random_range(0.0..TAU);
        if let Some(well) = spheres.gravity(rules.torus()).primaries().next() {
            let mut radii = well.lasting_orbits(rules.ship.radius);
            if !spheres.moving.is_empty() {
                radii = *radii.start()..=AMONG_MOONS;
                let distance = AMONG_MOONS * rng.random::<f32>().sqrt();
                gun = well.centre + Vec2::from_angle(rng.random_range(0.0..TAU)) * distance;
            }
            // Its course starts within half a radian of the tangent to a circular orbit.
            let bearing = course - FRAC_PI_2 + rng.random_range(-0.5..0.5);
            position = well.centre + Vec2::from_angle(bearing) * rng.random_range(radii);
        }
        if rng.random() {
            course += TAU / 2.0;
        }
        let hold = match self.motion {
            Motion::Thrust => vec![Key::Thrust],
            Motion::Spiral if rng.random() => vec![Key::Thrust, Key::Left],
            Motion::Spiral => vec![Key::Thrust, Key::Right],
            _ => Vec::new(),
        };
        let saucer = |aimer: &Aimer| Saucer {
            position: gun.as_dvec2(),
            aimer: Some(Named(*aimer)),
            first_shot: Some(0.0),
            shots: Some(1),
            ..default()
        };
        let scenario = &mut setup.scenario;
        scenario.seed = rng.random();
        scenario.saucers = Aimer::ALL.iter().map(saucer).collect();
        scenario.inputs = vec![Input { hold, ..default() }];
        scenario.players[0].ship = Some(Ship {
            position: position.as_dvec2(),
            velocity: Vec2::from_angle(course) * rng.random_range(slowest as f32..fastest as f32),
            heading: rng.random_range(0.0..360.0),
        });
        setup
    }
}

fn fight(setup: &Setup, spheres: &Spheres) -> Option<Duel> {
    let (mut game, idle) = (spheres.game(setup), Inputs::default());
    let last_placed = SHIP + (Aimer::ALL.len() + spheres.moving.len()) as u64;
    let mut course = vec![game.position(SHIP)?];
    for _ in 0..ticks(setup.rules().saucer.gun.life) {
        game.step(&idle);
        course.push(game.position(SHIP)?);
    }
    // Each missile, and the first thing that it touched.
    let (mut fired, mut touched) = (Vec::new(), std::collections::BTreeMap::new());
    for stamped in game.take_events() {
        match stamped.event {
            Event::Fired {
                id, expects_hit, ..
            } => fired.push((id, expects_hit)),
            Event::Touched { ids: [_, second] } if second <= last_placed => return None,
            Event::Touched { ids } => {
                touched.entry(ids[1]).or_insert(ids[0]);
            }
            _ => {}
        }
    }
    let shots: Vec<_> = (fired.into_iter())
        .map(|(id, expects_hit)| Shot {
            expects_hit,
            hits: touched.get(&id) == Some(&SHIP),
        })
        .collect();
    let gun = setup.scenario.saucers.first()?.position;
    let is_hittable = shots.iter().any(|shot| shot.hits)
        || hittable::some_direction_hits(setup.rules(), spheres, gun, &course);
    Some(Duel { is_hittable, shots })
}
