//! The ace that learns, against pilots whose habits are drawn at random.

use std::f32::consts::TAU;

use deflection_game::{
    Controls,
    frame::BodyView,
    rules::Rules,
    scenario::{Saucer, Ship},
};
use deflection_physics::{DT, Flight, Gravity, Intent, Torus, ticks};

use super::{Figure, setups};
use crate::prelude::*;

/// How many shots a duel has, and how many at its start do not count.
const SHOTS: usize = 24;
const LEARNING: usize = 5;
/// The pilot who changes its dodge does so at this shot, and the six shots from there on do not count.
const CHANGE: usize = 10;
const RELEARNING: usize = 6;
/// A dodge with jitter has each of its changes up to this many ticks early or late: 50 ms.
const JITTER: i64 = 3;
/// A duel is given up after this many ticks.
const LAST_TICK: u64 = 20_000;

#[derive(Clone, Copy, PartialEq)]
enum DodgeStyle {
    Steady,
    Fixed,
    Changing,
    Random,
    Jittery,
}

const PILOTS: [(DodgeStyle, &str); 5] = [
    (DodgeStyle::Steady, "steady"),
    (DodgeStyle::Fixed, "one fixed dodge"),
    (DodgeStyle::Changing, "changes its dodge"),
    (DodgeStyle::Random, "one of four at random"),
    (DodgeStyle::Jittery, "fixed, with 50 ms of jitter"),
];

/// The turn and the thrust, from each of these ticks after a signal. The last entry lets go of the keys.
#[derive(Clone, Default)]
struct Dodge(Vec<(u64, Intent)>);

impl Dodge {
    /// A reaction after 0.15 to 0.4 s, and one to three sets of keys for 0.15 to 0.6 s each.
    fn draw(rng: &mut TrialRng) -> Self {
        let (mut tick, mut changes) = (rng.random_range(9..=24), Vec::new());
        let count = rng.random_range(1..=3);
        let sure_thrust = rng.random_range(0..count);
        for index in 0..count {
            let thrusts = index == sure_thrust || rng.random();
            let turn = rng.random_range(-1..=1) as f32;
            changes.push((tick, Intent::new(turn, thrusts.into())));
            tick += rng.random_range(9..=36);
        }
        changes.push((tick, Intent::default()));
        Self(changes)
    }

    fn at(&self, tick: u64) -> Option<Intent> {
        let change = self.0.iter().rfind(|(from, _)| *from <= tick);
        change.map(|(_, intent)| *intent)
    }

    fn jittered(&self, rng: &mut TrialRng) -> Self {
        let mut dodge = self.clone();
        for (tick, _) in &mut dodge.0 {
            *tick = tick.saturating_add_signed(rng.random_range(-JITTER..=JITTER));
        }
        dodge
    }

    /// Where it takes a ship from rest, at each tick of a shot's life.
    fn course(&self, setup: &Setup) -> Vec<Vec2> {
        let engine = setup.rules().ship.engine();
        let mut flight = Flight::new(Vec2::ZERO, Vec2::ZERO).piloted(engine, 0.0, default());
        let step = |tick| {
            flight.intent = self.at(tick).unwrap_or_default();
            flight.step(Gravity::NONE);
            flight.position
        };
        (0..200).map(step).collect()
    }

    /// Draws this many dodges, of which no two are within two ships' widths from a second after the signal on.
    fn distinct(count: usize, setup: &Setup, rng: &mut TrialRng) -> Vec<Self> {
        let mut dodges: Vec<Self> = Vec::new();
        while dodges.len() < count {
            let dodge = Self::draw(rng);
            let (own, apart) = (dodge.course(setup), 4.0 * setup.rules().ship.radius);
            let is_apart = |other: &Self| {
                (own.iter().zip(other.course(setup)).skip(75)).all(|(a, b)| a.distance(b) > apart)
            };
            if dodges.iter().all(is_apart) {
                dodges.push(dodge);
            } else if rng.random_ratio(1, 50) {
                // The ones so far may leave no room for another.
                dodges.clear();
            }
        }
        dodges
    }
}

/// Whether one shot could hit two of the dodges, from a ship in this state at a signal.
fn overlap(dodges: &[Dodge], ship: &BodyView, gun: Vec2, rules: &Rules) -> bool {
    const LINES: usize = 720;
    let weapon = rules.weapon(&rules.saucer.gun, rules.saucer.small.radius);
    let signal = ticks(rules.saucer.gun.signal);
    let (engine, heading) = (rules.ship.engine(), ship.heading.unwrap_or(0.0));
    let mut hit_by = [None; LINES];
    for (index, dodge) in dodges.iter().enumerate() {
        let mut flight =
            Flight::new(ship.position, ship.velocity).piloted(engine, heading, default());
        for tick in 1..signal + ticks(weapon.life) {
            flight.intent = dodge.at(tick.into()).unwrap_or_default();
            flight.step(Gravity::NONE);
            let ring = weapon.muzzle + weapon.speed * (tick + 1).saturating_sub(signal) as f32 * DT;
            let offset = rules.torus().delta(gun, flight.position);
            let reach = rules.ship.radius + weapon.radius;
            for line in (0..LINES).take_while(|_| (offset.length() - ring).abs() <= reach) {
                let shot = Vec2::from_angle(TAU * line as f32 / LINES as f32) * ring;
                if shot.distance(offset) <= reach && *hit_by[line].get_or_insert(index) != index {
                    return true;
                }
            }
        }
    }
    false
}

pub(super) fn study(seed: u64, duels: usize) -> Result<Vec<Figure>, LoadError> {
    // The reload is longer than a shot's life and a signal, so there is one shot in flight at a time.
    let setup = setups::saucer_duel("saucer.gun.reload = 3.7")?;
    let figures = PILOTS.into_iter().flat_map(|(pilot, name)| {
        [("deadeye", false), ("learner", true)].map(|(aimer, learns)| {
            let results = trials::seeded(name, seed, duels, |rng| duel(&setup, pilot, learns, rng));
            let shots = results.concat();
            Figure {
                test: "hit",
                // The enemy and the pilot are swapped, so that the table has a row for each pilot and a column for each aimer.
                enemy: name.to_owned(),
                pilot: aimer,
                cases: shots.len(),
                count: shots.iter().filter(|hit| **hit).count(),
            }
        })
    });
    Ok(figures.collect())
}

/// Whether each shot that counts hit. The game is harmless, so that one ship can take them all.
fn duel(setup: &Setup, pilot: DodgeStyle, learns: bool, rng: &mut TrialRng) -> Vec<bool> {
    let dodges = match pilot {
        DodgeStyle::Steady => vec![Dodge::default()],
        DodgeStyle::Fixed | DodgeStyle::Jittery => Dodge::distinct(1, setup, rng),
        DodgeStyle::Changing => Dodge::distinct(2, setup, rng),
        DodgeStyle::Random => Dodge::distinct(4, setup, rng),
    };
    let (mut setup, rules) = (setup.clone(), setup.rules());
    let gun = trials::anywhere(rules.arena.size, rng);
    let ship = gun + trials::any_way(150.0..400.0, rng);
    setup.scenario.harmless = true;
    setup.scenario.players[0].ship = Some(Ship {
        position: ship.as_dvec2(),
        velocity: trials::any_way(0.0..100.0, rng),
        heading: rng.random_range(0.0..360.0),
    });
    setup.scenario.saucers = vec![Saucer {
        position: gun.as_dvec2(),
        ace: Some(true),
        learns: Some(learns),
        first_shot: Some(1.0),
        ..default()
    }];

    let held = match pilot {
        DodgeStyle::Steady => {
            Intent::new(rng.random_range(-1..=1) as f32, rng.random::<bool>().into())
        }
        _ => Intent::default(),
    };
    let weapon = rules.weapon(&rules.saucer.gun, rules.saucer.small.radius);
    let (mut game, mut dodge, mut signalled) = (Game::new(&setup), Dodge::default(), 0);
    let (mut shots, mut results, mut could_have_hit) = (0, Vec::new(), 0);
    let mut is_fair = true;
    // The shot in flight: its id, when it left, whether it hit, and whether any shot could have.
    let mut flying: Option<(u64, u64, bool, bool)> = None;
    while shots < SHOTS && game.tick() < LAST_TICK {
        let keys = dodge.at(game.tick() - signalled).unwrap_or(held);
        game.step(&Inputs::solo(Controls::new(keys.turn, keys.thrust)));
        if let (Some((_, left, _, could)), Some(ship)) = (&mut flying, game.position(1)) {
            // Some shot hits if the ring of all possible shots ever passes over the ship's centre.
            let ring = weapon.muzzle + weapon.speed * (game.tick() - *left) as f32 * DT;
            *could |= (Torus::new(rules.arena.size).distance(gun, ship) - ring).abs()
                < rules.ship.radius / 2.0;
        }
        for stamped in game.take_events() {
            match (stamped.event, &mut flying) {
                (Event::Signalled { .. }, _) => {
                    signalled = stamped.tick;
                    let has_room = |ship: &BodyView| !overlap(&dodges, ship, gun, rules);
                    is_fair =
                        pilot != DodgeStyle::Random || game.frame().ship(0).is_some_and(has_room);
                    dodge = match pilot {
                        DodgeStyle::Changing => dodges[usize::from(shots >= CHANGE)].clone(),
                        DodgeStyle::Jittery => dodges[0].jittered(rng),
                        _ => dodges[rng.random_range(0..dodges.len())].clone(),
                    };
                }
                (Event::Fired { id, .. }, _) => flying = Some((id, stamped.tick, false, false)),
                (Event::Touched { ids }, Some((id, _, hit, _))) => *hit |= ids.contains(id),
                (Event::Removed { kind, .. }, Some((_, _, hit, could)))
                    if kind == Kind::MISSILE =>
                {
                    let is_late_enough =
                        pilot != DodgeStyle::Changing || shots >= CHANGE + RELEARNING;
                    if (*hit || *could) && could_have_hit >= LEARNING && is_late_enough && is_fair {
                        results.push(*hit);
                    }
                    could_have_hit += usize::from(*hit || *could);
                    (shots, flying) = (shots + 1, None);
                }
                _ => {}
            }
        }
    }
    results
}
