//! One shot of an ace's, against three kinds of pilot.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_game::{
    Button, Cause, Controls, Event, Game, Inputs, Kind, LoadError, Setup,
    scenario::{Saucer, Ship},
};
use deflection_physics::ticks;
use rand::RngExt;

use super::{Figure, ends, setups};
use crate::{
    late_pilot::REACTION,
    trials::{self, TrialRng},
};

const PILOTS: [&str; 3] = ["steady", "dodges", "taps"];
/// A tapping pilot changes keys after this many ticks: a tenth to half a second.
const TAP: std::ops::Range<u64> = 6..30;
/// By this tick the shot has been fired and has expired.
const LAST_TICK: u64 = 600;

pub(super) fn study(seed: u64, cases: usize) -> Result<Vec<Figure>, LoadError> {
    let setup = setups::saucer_duel("")?;
    let duels = PILOTS.map(|pilot| {
        let shots = trials::seeded("aces", seed, cases, |rng| duel(&setup, pilot, rng));
        (pilot, shots)
    });
    let mut figures = Vec::new();
    for (enemy, counts_all) in [("ace with a shot", false), ("ace anywhere", true)] {
        for (pilot, duels) in &duels {
            let shots = duels
                .iter()
                .flatten()
                .filter(|shot| counts_all || shot.expects_hit);

            figures.push(Figure {
                test: "hit",
                enemy: enemy.to_owned(),
                pilot,
                cases: shots.clone().count(),
                count: shots.filter(|shot| shot.hits).count(),
            });
        }
    }
    Ok(figures)
}

struct Shot {
    expects_hit: bool,
    hits: bool,
}

/// The result of the ace's one shot; `None` if the ship flew into the saucer.
fn duel(setup: &Setup, pilot: &str, rng: &mut TrialRng) -> Option<Shot> {
    let (mut setup, arena) = (setup.clone(), setup.rules().arena.size);
    let [ship, saucer] =
        [(); 2].map(|()| (arena * Vec2::new(rng.random(), rng.random())).as_dvec2());
    let velocity = Vec2::from_angle(rng.random_range(0.0..TAU)) * rng.random_range(0.0..200.0);
    setup.scenario.players[0].ship = Some(Ship {
        position: ship,
        velocity,
        heading: rng.random_range(0.0..360.0),
    });
    setup.scenario.saucers = vec![Saucer {
        position: saucer,
        ace: Some(true),
        first_shot: Some(1.0),
        shots: Some(1),
        ..default()
    }];

    let keys = |rng: &mut TrialRng| (rng.random_range(-1..=1_i8), rng.random::<bool>());
    let (mut game, (mut turn, mut thrusts)) = (Game::new(&setup), keys(rng));
    let mut change = if pilot == "taps" { 0 } else { u64::MAX };
    let mut expects_hit = false;
    while game.tick() < LAST_TICK {
        if game.tick() == change && pilot == "taps" {
            ((turn, thrusts), change) = (keys(rng), change + rng.random_range(TAP));
        } else if game.tick() == change {
            // The simplest dodge: stop turning, and toggle the thrust.
            (turn, thrusts) = (0, !thrusts);
        }
        game.step(&Inputs::solo(
            Controls::new(turn.into(), 0.0).with(Button::Thrust, thrusts),
        ));
        for stamped in game.take_events() {
            match stamped.event {
                Event::Signalled { .. } if pilot == "dodges" => {
                    change = stamped.tick + u64::from(ticks(REACTION))
                }
                Event::Destroyed {
                    kind: Kind::SHIP,
                    by,
                    ..
                } => {
                    return (by == Cause::Contact(Kind::MISSILE)).then_some(Shot {
                        expects_hit,
                        hits: true,
                    });
                }
                Event::Fired {
                    expects_hit: expects,
                    ..
                } => expects_hit = expects,
                _ if ends(&stamped, Kind::MISSILE) => {
                    return Some(Shot {
                        expects_hit,
                        hits: false,
                    });
                }
                _ => {}
            }
        }
    }
    None
}
