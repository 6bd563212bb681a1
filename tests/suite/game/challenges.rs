//! Each challenge can be won, with some slack in timing, and not without looking.

use bevy::math::Vec2;
use deflection_game::{
    Controls, Event, Game, Inputs, Setup, assets::CHALLENGES, frame::Outcome, scenario::Key,
};
use deflection_physics::{Flight, Path, ticks};

use super::blind::{Blind, wins};
use crate::support::{assert_near, play, setup};

/// A solution still wins when all of it is this many ticks early or late.
const SLACK: i64 = 6;

/// Each challenge's name, and its text with its solution after it.
fn solved() -> impl Iterator<Item = (&'static str, String)> {
    CHALLENGES.iter().map(|challenge| {
        let solution = std::fs::read_to_string(crate::support::in_repository(format!(
            "tests/solutions/{}.toml",
            challenge.name
        )))
        .unwrap();
        let text = format!("{}\n{solution}", challenge.text().unwrap());
        (challenge.name, text)
    })
}

#[test]
fn each_challenge_is_won_by_its_solution() {
    assert_eq!(CHALLENGES.len(), 15);
    for (name, text) in solved() {
        let decided = play(&text)
            .each(|event| matches!(event, Event::Won | Event::Lost).then(|| event.clone()));
        assert!(
            matches!(&decided[..], [(_, Event::Won)]),
            "{name}: {decided:?}"
        );
    }
}

#[test]
fn a_solution_wins_a_tenth_of_a_second_early_or_late() {
    for (name, text) in solved() {
        let mut setup = setup(&text);
        let inputs = std::mem::take(&mut setup.scenario.inputs);
        for late in [-SLACK, -SLACK / 2, SLACK / 2, SLACK] {
            let is_down = |key: Key, tick: u64| {
                inputs.iter().any(|input| {
                    let span = i64::from(ticks(input.from))..i64::from(ticks(input.to.unwrap()));
                    input.hold.contains(&key) && span.contains(&(tick as i64 - late))
                })
            };
            assert!(wins(&mut Game::new(&setup), is_down), "{name}, {late} late");
        }
    }
}

#[test]
fn no_constant_or_blindly_repeated_input_wins_a_challenge() {
    let winners = |source| {
        let setup = Setup::load(source, None).unwrap();
        let (mut game, mut all) = (Game::new(&setup), Blind::all(&setup));
        let start = game.snapshot();
        assert!(all.len() > 150);
        all.retain(|blind| {
            game.restore(&start);
            wins(&mut game, |key, tick| blind.is_down(key, tick))
        });
        assert!(all.is_empty(), "{} is won by {all:?}", source.name);
    };
    std::thread::scope(|threads| {
        for source in CHALLENGES {
            threads.spawn(move || winners(*source));
        }
    });
}

fn challenge(name: &str) -> Setup {
    let source = CHALLENGES.iter().find(|it| it.name == name);
    Setup::load(*source.unwrap(), None).unwrap()
}

fn with_solution(name: &str) -> Setup {
    setup(&solved().find(|(of, _)| *of == name).unwrap().1)
}

fn is_won(setup: &Setup) -> bool {
    wins(&mut Game::new(setup), |_, _| false)
}

#[test]
fn behind_the_moon_is_lost_by_the_same_flight_with_no_moon_or_before_it_comes() {
    let mut moonless = with_solution("behind-the-moon");
    moonless.scenario.moons.clear();
    let mut hasty = with_solution("behind-the-moon");
    hasty.scenario.moons[0].angle -= 30.0;
    for setup in [moonless, hasty] {
        let mut game = Game::new(&setup);
        assert!(!wins(&mut game, |_, _| false) && game.frame().outcome == Some(Outcome::Lost));
    }
}

#[test]
fn slingshot_is_won_by_no_burn_at_all_if_the_moon_does_not_pull() {
    let mut setup = with_solution("slingshot");
    (setup.scenario.moons[0].gm, setup.scenario.moons[0].radius) = (Some(0.0), 0.0);
    assert!(!is_won(&setup));

    // All the fuel, spent at once at the lowest point, is the most energy that the engine can give.
    let (ship, rules) = (
        setup.scenario.players[0].ship.clone().unwrap(),
        setup.rules(),
    );
    let (gravity, goal) = (rules.gravity(), setup.scenario.goal.clone().unwrap());
    let height = |at: &Vec2| at.distance(rules.torus().centre());
    let fly = |velocity| {
        let path = Path::predict(
            Flight::new(ship.position.as_vec2(), velocity),
            0.0,
            &gravity,
            60.0,
        );
        path.points().iter().map(height).collect::<Vec<_>>()
    };
    let lowest = fly(ship.velocity).into_iter().fold(f32::MAX, f32::min);
    assert!(height(&ship.position.as_vec2()) - lowest < 0.5);
    let kick = ship.velocity.normalize() * rules.ship.thrust * goal.fuel.unwrap() as f32;
    let highest = fly(ship.velocity + kick).into_iter().fold(0.0, f32::max);
    let ring =
        height(&setup.scenario.asteroids[0].position.as_vec2()) - goal.station.unwrap().within;
    assert!(highest < 0.6 * ring, "{highest}");
}

#[test]
fn the_engine_stops_when_the_fuel_is_burnt_and_a_restore_brings_it_back() {
    let mut game = Game::new(&setup(
        "ship = { position = [9, 9], heading = 0 }\nrules.ship = { drag = 0, thrust = 100 }
        goal = { survive = 9, fuel = 1 }",
    ));
    let start = game.snapshot();
    for (throttle, left) in [(1.0, 0.0), (0.2, 0.6)] {
        game.restore(&start);
        (0..120).for_each(|_| game.step(&Inputs::solo(Controls::new(0.0, throttle))));
        let frame = game.frame();
        assert!((frame.fuel.unwrap() - left).abs() < 1e-3);
        assert_near(frame.bodies[0].velocity, [100.0 * (1.0 - left), 0.0], 0.01);
    }
}

/// Whether a pilot wins who flies into the ring, and then answers each signal a quarter of a second
/// late: with a turn of this many ticks, to the left if positive, and a burn; or for 0, with nothing.
fn wins_by_dodging(setup: &Setup, turns: &[i64]) -> bool {
    let (mut game, mut turns) = (Game::new(setup), turns.iter().cycle());
    let mut dodge = None;
    loop {
        let now = game.tick() as i64;
        let controls = match dodge {
            _ if now < 120 => {
                Controls::new(-f32::from(now < 18), ((29..110).contains(&now)).into())
            }
            Some((since, turn)) if turn != 0 => {
                let (time, turn): (i64, i64) = (now - since - 15, turn);
                let is_turning = (0..turn.abs()).contains(&time);
                let is_burning = (turn.abs()..turn.abs() + 22).contains(&time);
                Controls::new(
                    turn.signum() as f32 * f32::from(is_turning),
                    is_burning.into(),
                )
            }
            _ => Controls::default(),
        };
        game.step(&Inputs::solo(controls));
        for stamped in game.take_events() {
            match stamped.event {
                Event::Signalled { .. } => dodge = turns.next().map(|turn| (now, *turn)),
                Event::Won | Event::Lost => return stamped.event == Event::Won,
                _ => {}
            }
        }
    }
}

#[test]
fn the_learner_is_fooled_by_a_change_of_dodge_and_not_by_the_one_that_beats_an_ace() {
    let learner = challenge("fool-the-learner");
    let mut ace = learner.clone();
    (ace.scenario.saucers[0].learns, ace.scenario.saucers[0].ace) = (None, Some(true));
    for turn in [-40, -25, 25, 40] {
        assert!(!wins_by_dodging(&learner, &[turn]), "{turn}");
    }
    assert!(
        [-40, -25, 25, 40]
            .iter()
            .any(|turn| wins_by_dodging(&ace, &[*turn]))
    );
    assert!(wins_by_dodging(&learner, &[25, -25, 0]));
}
