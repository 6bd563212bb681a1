//! One duel: eight saucers in one place each fire once at a ship, in the game's own simulation.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use deflection_game::{
    Event, Game, Inputs, LoadError, Mode, Named, Setup, Source,
    rules::RuleSheet,
    scenario::{Input, Key, Saucer, Ship},
};
use deflection_gunnery::Aimer;
use deflection_physics::ticks;
use rand::RngExt;

use super::hittable;
use crate::trials::TrialRng;

/// A scenario's bodies are numbered in order: the ship, then the saucers.
const SHIP: u64 = 1;
/// A duel that must be left out is drawn again, up to this many times.
const DRAWS: usize = 50;

/// What the ship does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    Coast,
    Drag,
    Thrust,
    Spiral,
    Orbit,
}

impl Motion {
    pub const ALL: [Self; 5] = [
        Self::Coast,
        Self::Drag,
        Self::Thrust,
        Self::Spiral,
        Self::Orbit,
    ];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// The arena and rules for one motion's duels.
pub(super) struct Arena {
    pub motion: Motion,
    setup: Setup,
}

pub(super) struct Duel {
    pub is_hittable: bool,
    /// In the order of [`Aimer::ALL`].
    pub shots: Vec<Shot>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Shot {
    pub expects_hit: bool,
    pub hits: bool,
}

impl Arena {
    pub fn new(motion: Motion, [width, height]: [f32; 2]) -> Result<Self, LoadError> {
        let mut rules = format!("arena.size = [{width}, {height}]\n");
        if matches!(motion, Motion::Coast | Motion::Orbit) {
            rules += "ship.drag = 0\n";
        }
        if motion == Motion::Orbit {
            let planet = RuleSheet::of(Mode::Orbit).rules().planet.clone();
            rules += &format!(
                "planet = {{ gm = {}, radius = {} }}\n",
                planet.gm, planet.radius
            );
        }
        let sheet =
            RuleSheet::of(Mode::Classic).with_file(Source::new("--arena", rules.as_bytes()))?;
        let mut setup = Setup::whole_game(Mode::Classic, sheet, 0, 1);
        (setup.scenario.waves, setup.scenario.harmless) = (false, true);
        Ok(Self { motion, setup })
    }

    /// A duel in which the ship hits neither the saucer nor the planet, if one can be drawn.
    pub fn duel(&self, band: [u32; 2], rng: &mut TrialRng) -> Option<Duel> {
        (0..DRAWS).find_map(|_| fight(&self.draw(band, rng)))
    }

    fn draw(&self, [slowest, fastest]: [u32; 2], rng: &mut TrialRng) -> Setup {
        let (mut setup, rules) = (self.setup.clone(), self.setup.rules());
        let [gun, mut position] =
            [(); 2].map(|()| rules.arena.size * Vec2::new(rng.random(), rng.random()));
        let mut course = rng.random_range(0.0..TAU);
        if let Some(well) = rules.well() {
            // Its course starts within half a radian of the tangent to a circular orbit.
            let bearing = course - FRAC_PI_2 + rng.random_range(-0.5..0.5);
            position = well.centre
                + Vec2::from_angle(bearing)
                    * rng.random_range(well.lasting_orbits(rules.ship.radius));
        }
        if rng.random() {
            course += TAU / 2.0;
        }
        let hold = match self.motion {
            Motion::Thrust => vec![Key::Thrust],
            Motion::Spiral => vec![
                Key::Thrust,
                if rng.random() { Key::Left } else { Key::Right },
            ],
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

fn fight(setup: &Setup) -> Option<Duel> {
    let (mut game, idle) = (Game::new(setup), Inputs::default());
    let last_saucer = SHIP + Aimer::ALL.len() as u64;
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
            Event::Touched { ids: [_, second] } if second <= last_saucer => return None,
            Event::Touched {
                ids: [first, second],
            } => {
                touched.entry(second).or_insert(first);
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
        || hittable::some_direction_hits(setup.rules(), gun, &course);
    Some(Duel { is_hittable, shots })
}
