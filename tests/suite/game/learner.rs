//! The ace that learns. Its table is checked with the studies.

use bevy::prelude::*;
use deflection_game::{Controls, Event, Game, Inputs, Kind, Setup, Source, frame::Shot};
use deflection_gunnery::{Aimer, Reaction};
use rand::RngExt;

use crate::support::{dice, setup};

/// Plays a duel in which the pilot answers signal number `n` with `keys(n, ticks since it)`. It returns
/// each shot with its velocity, and whether it hit.
fn duel(
    setup: &Setup,
    shots: usize,
    mut keys: impl FnMut(usize, u64) -> Controls,
) -> Vec<(Shot, Vec2, bool)> {
    let (mut game, mut fired) = (Game::new(setup), Vec::<(Shot, Vec2, bool)>::new());
    let (mut signals, mut since, mut ended) = (0, None, 0);
    while ended < shots {
        assert!(game.tick() < 20_000, "only {ended} shots");
        let controls = since.map(|since| keys(signals, game.tick() - since));
        game.step(&Inputs::solo(controls.unwrap_or_default()));
        for stamped in game.take_events() {
            match stamped.event {
                Event::Signalled { .. } => (signals, since) = (signals + 1, Some(stamped.tick)),
                Event::Fired {
                    id,
                    aimer,
                    aim_point: Some(_),
                    ..
                } => {
                    assert_eq!(aimer.0, Aimer::Learner);
                    let body = game.frame().body(id).cloned().unwrap();
                    fired.push((body.shot.unwrap(), body.velocity, false));
                }
                Event::Touched { ids: [1, (3..)] }
                | Event::Destroyed {
                    kind: Kind::SHIP, ..
                } => {
                    fired.last_mut().unwrap().2 = true;
                }
                Event::Removed {
                    kind: Kind::MISSILE,
                    ..
                }
                | Event::Destroyed {
                    kind: Kind::MISSILE,
                    ..
                } => ended += 1,
                _ => {}
            }
        }
    }
    fired
}

/// Turns left and thrusts, a quarter of a second after the signal.
fn break_left(ticks: u64) -> Controls {
    Controls::new(
        (15..35).contains(&ticks).into(),
        (25..50).contains(&ticks).into(),
    )
}

const HARMLESS: &str = "harmless = true
    rules = { arena.size = [640, 480], ship.drag = 1 }
    ship.position = [400, 240]
    saucer = [{ position = [150, 240], learns = true, first_shot = 1 }]";

#[test]
fn it_hits_a_dodge_that_it_has_seen_and_can_name_it() {
    let shots = duel(&setup(HARMLESS), 6, |_, ticks| break_left(ticks));
    let hits: Vec<_> = shots.iter().map(|(.., hit)| *hit).collect();
    assert_eq!(hits, [false, true, true, true, true, true]);
    assert_eq!(shots[0].0.habit, None);
    let habit = shots[5].0.habit.unwrap();
    assert_eq!(
        (habit.reaction, habit.times, habit.of),
        (Reaction::Left, 5, 5)
    );
}

#[test]
fn it_uses_nothing_from_after_its_signal() {
    let usual = duel(&setup(HARMLESS), 5, |_, ticks| break_left(ticks));
    for seed in 0..12 {
        let mut dice = dice(seed);
        // The fifth signal is answered at random, from the first tick at which it can have been seen.
        let keys = |signal, ticks| match signal {
            5 => Controls::new(dice.random_range(-1.0..=1.0), dice.random()),
            _ => break_left(ticks),
        };
        let (shot, velocity, _) = duel(&setup(HARMLESS), 5, keys)[4];
        assert_eq!(
            (velocity, shot.aim_point, shot.expects_hit),
            (usual[4].1, usual[4].0.aim_point, true)
        );
    }
}

#[test]
fn what_one_gun_saw_of_one_ship_serves_another_against_the_next() {
    let whole = "waves = true\nreserve = 9\nseed = 3\nship.position = [683, 384]
        [rules]\nship.drag = 1\nwave = { asteroids = [1], speed = [0, 0] }
        saucer = { interval = 2, gun.life = 6, learner = { first_wave = 1, chance = 1 } }";
    let (mut game, mut since) = (Game::new(&setup(whole)), None);
    let (mut ships, mut guns, mut remembered) = (0, Vec::new(), Vec::new());
    while game.tick() < 5000 {
        game.step(&Inputs::solo(
            since
                .map(|since| break_left(game.tick() - since))
                .unwrap_or_default(),
        ));
        for stamped in game.take_events() {
            match stamped.event {
                Event::Spawned {
                    kind: Kind::SHIP, ..
                } => (ships, since) = (ships + 1, None),
                Event::Signalled { .. } => since = Some(stamped.tick),
                Event::Fired {
                    id,
                    shooter,
                    aim_point: Some(_),
                    ..
                } if !guns.contains(&shooter) => {
                    guns.push(shooter);
                    let habit = game.frame().body(id).and_then(|it| it.shot?.habit);
                    remembered.push((ships, habit.map(|it| it.reaction)));
                }
                _ => {}
            }
        }
    }
    // Each is a saucer's first shot.
    assert_eq!(remembered[0], (1, None));
    assert!(
        remembered[1..]
            .iter()
            .all(|(_, habit)| *habit == Some(Reaction::Left)),
        "{remembered:?}"
    );
    assert!(remembered.last().unwrap().0 >= 3, "{remembered:?}");
}

#[test]
fn its_tell_has_a_ghost_for_each_habit_and_the_first_is_where_it_shoots() {
    let (mut game, mut signals) = (Game::new(&setup(HARMLESS)), Vec::new());
    while signals.len() < 4 {
        let sense = [1, -1][signals.len() % 2];
        let keys = signals
            .last()
            .map(|since| break_left(game.tick() - since))
            .unwrap_or_default();
        game.step(&Inputs::solo(Controls {
            turn: keys.turn * sense,
            ..keys
        }));
        let events = game.take_events().into_iter();
        signals.extend(
            events
                .filter(|it| matches!(it.event, Event::Signalled { .. }))
                .map(|it| it.tick),
        );
    }
    let gun = game.frame().guns[0].clone();
    assert_eq!(gun.ghosts.len(), 2);
    assert!(
        gun.ghosts[0].position.distance(gun.aim_point) < 3.0
            && gun.ghosts[1].position.distance(gun.aim_point) > 30.0
    );
    assert!((gun.ghosts.iter().map(|it| it.share).sum::<f32>() - 1.0).abs() < 1e-5);
}

#[test]
fn a_learner_that_is_told_to_be_something_else_is_refused() {
    for keys in ["size = 'large'", "aimer = 'direct'", "ace = false"] {
        let text = format!("saucer = [{{ position = [0, 0], learns = true, {keys} }}]");
        let error = Setup::load(Source::new("test", text.as_bytes()), None).unwrap_err();
        assert!(error.to_string().contains("saucer[0].learns"), "{error}");
    }
}
