//! One duel: eight saucers in one place each fire once at a ship, in the game's own simulation.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use deflection_game::{
    Event, Game, Inputs, LoadError, Mode, Setup, Source,
    rules::RuleBook,
    scenario::{Input, Key, Named, Saucer, Ship},
};
use deflection_gunnery::Aimer;
use deflection_physics::ticks;
use rand::RngExt;

use super::hittable;
use crate::trials::Dice;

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
pub(super) struct Pitch {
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

impl Pitch {
    pub fn new(
        motion: Motion,
        [width, height]: [f32; 2],
        book: &RuleBook,
    ) -> Result<Self, LoadError> {
        let mut rules = format!("arena.size = [{width}, {height}]\n");
        if matches!(motion, Motion::Coast | Motion::Orbit) {
            rules += "ship.drag = 0\n";
        }
        if motion == Motion::Orbit {
            let planet = book.sheet(Mode::Orbit)?.rules().planet.clone();
            rules += &format!(
                "planet = {{ gm = {}, radius = {} }}\n",
                planet.gm, planet.radius
            );
        }
        let sheet = book
            .sheet(Mode::Classic)?
            .with_file(Source::new("--arena", rules.as_bytes()))?;
        let mut setup = Setup::whole_game(Mode::Classic, sheet, 0);
        setup.scenario.waves = false;
        Ok(Self { motion, setup })
    }

    /// A duel in which the ship hits neither the saucer nor the planet, if one can be drawn.
    pub fn duel(&self, band: [u32; 2], dice: &mut Dice) -> Option<Duel> {
        (0..DRAWS).find_map(|_| fight(&self.draw(band, dice)))
    }

    fn draw(&self, [slowest, fastest]: [u32; 2], dice: &mut Dice) -> Setup {
        let (mut setup, rules) = (self.setup.clone(), self.setup.rules());
        let [gun, mut position] =
            [(); 2].map(|()| rules.arena.size * Vec2::new(dice.random(), dice.random()));
        let mut course = dice.random_range(0.0..TAU);
        if let Some(well) = rules.well() {
            // It starts within half a radian of going round.
            let bearing = course - FRAC_PI_2 + dice.random_range(-0.5..0.5);
            position = well.centre
                + Vec2::from_angle(bearing)
                    * dice.random_range(well.lasting_orbits(rules.ship.radius));
        }
        if dice.random() {
            course += TAU / 2.0;
        }
        let hold = match self.motion {
            Motion::Thrust => vec![Key::Thrust],
            Motion::Spiral => vec![
                Key::Thrust,
                if dice.random() { Key::Left } else { Key::Right },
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
        scenario.seed = dice.random();
        scenario.saucer = Aimer::ALL.iter().map(saucer).collect();
        scenario.input = vec![Input { hold, ..default() }];
        scenario.ship = Some(Ship {
            position: position.as_dvec2(),
            velocity: Vec2::from_angle(course) * dice.random_range(slowest as f32..fastest as f32),
            heading: Some(dice.random_range(0.0..360.0)),
        });
        setup
    }
}

fn fight(setup: &Setup) -> Option<Duel> {
    let (mut game, idle) = (Game::harmless(setup), Inputs::default());
    let last_saucer = SHIP + Aimer::ALL.len() as u64;
    let mut course = vec![game.position(SHIP)?];
    // Each missile, and the first thing that it touched.
    let mut touched = std::collections::BTreeMap::new();
    for _ in 0..ticks(setup.rules().saucer.gun.life) {
        game.step(&idle);
        course.push(game.position(SHIP)?);
        for [first, second] in game.contacts() {
            if second <= last_saucer {
                return None;
            }
            touched.entry(second).or_insert(first);
        }
    }
    let shots: Vec<_> = (game.take_events().into_iter())
        .filter_map(|stamped| match stamped.event {
            Event::Fired {
                id, expects_hit, ..
            } => Some(Shot {
                expects_hit,
                hits: touched.get(&id) == Some(&SHIP),
            }),
            _ => None,
        })
        .collect();
    let gun = setup.scenario.saucer.first()?.position;
    let is_hittable = shots.iter().any(|shot| shot.hits)
        || hittable::some_direction_hits(setup.rules(), gun, &course);
    Some(Duel { is_hittable, shots })
}
