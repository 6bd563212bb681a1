//! One shot of an ace's, against three kinds of pilot.

use deflection_game::{
    Button, Cause, Controls,
    scenario::{Saucer, Ship},
};
use deflection_physics::ticks;

use super::{Figure, ends, setups};
use crate::{late_pilot::REACTION, prelude::*};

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
            let shots = duels.iter().flatten();
            let shots = shots.filter(|shot| counts_all || shot.expects_hit);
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

#[derive(Default)]
struct Shot {
    expects_hit: bool,
    hits: bool,
}

/// The result of the ace's one shot; `None` if the ship flew into the saucer.
fn duel(setup: &Setup, pilot: &str, rng: &mut TrialRng) -> Option<Shot> {
    let (mut setup, arena) = (setup.clone(), setup.rules().arena.size);
    let [ship, saucer] = [(); 2].map(|()| trials::anywhere(arena, rng).as_dvec2());

    setup.scenario.players[0].ship = Some(Ship {
        position: ship,
        velocity: trials::any_way(0.0..200.0, rng),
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
    let mut shot = Shot::default();
    while game.tick() < LAST_TICK {
        if game.tick() == change && pilot == "taps" {
            ((turn, thrusts), change) = (keys(rng), change + rng.random_range(TAP));
        } else if game.tick() == change {
            // The simplest dodge: stop turning, and toggle the thrust.
            (turn, thrusts) = (0, !thrusts);
        }
        let controls = Controls::new(turn.into(), 0.0).with(Button::Thrust, thrusts);
        game.step(&Inputs::solo(controls));
        for stamped in game.take_events() {
            match stamped.event {
                Event::Signalled { .. } if pilot == "dodges" => {
                    change = stamped.tick + u64::from(ticks(REACTION))
                }
                Event::Destroyed { kind, by, .. } if kind == Kind::SHIP => {
                    shot.hits = true;
                    return (by == Cause::Contact(Kind::MISSILE)).then_some(shot);
                }
                Event::Fired { expects_hit, .. } => shot.expects_hit = expects_hit,
                _ if ends(&stamped, Kind::MISSILE) => return Some(shot),
                _ => {}
            }
        }
    }
    None
}
