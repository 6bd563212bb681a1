//! Orbit.

use std::collections::BTreeSet;

use bevy::prelude::*;
use deflection_game::{Cause, Cheat, Command, Event, Game, Inputs, Kind};
use deflection_gunnery::Aimer;
use deflection_orbit::Navigator;
use deflection_physics::Torus;

use crate::support::{Story, play, setup};

const ORBITING: &str =
    "mode = 'orbit'\nship = { position = [1024, 376], velocity = [122.47, 0] }\n";

#[test]
fn the_planet_destroys_what_falls_on_it_and_leaves_no_pieces() {
    let story =
        play("mode = 'orbit'\nseconds = 5\nreserve = 0\nasteroid = [{ position = [1300, 576] }]");
    assert_eq!(
        story
            .ticks_of(|event| matches!(
                event,
                Event::Destroyed {
                    by: Cause::Contact(Kind::PLANET),
                    by_id: None,
                    ..
                }
            ))
            .len(),
        1
    );
    assert_eq!(story.spawned(Kind::ASTEROID).len(), 1);
}

#[test]
fn the_path_in_a_state_event_is_the_one_that_is_then_flown() {
    let mut game = Game::new(&setup(
        "mode = 'orbit'\nship = { position = [1424, 576], velocity = [0, 55] }",
    ));
    let Event::State { bodies } = game.state(true).event else {
        panic!()
    };
    let (path, torus) = (
        bodies[0].path.clone().unwrap(),
        Torus::new(Vec2::new(2048.0, 1152.0)),
    );
    assert!(path.len() >= 99);
    let flown: Vec<_> = (0..1600)
        .map(|_| (game.position(1).unwrap(), game.step(&Inputs::default())).0)
        .collect();
    for [seconds, x, y] in path {
        let (tick, part) = ((seconds * 60.0) as usize, (seconds * 60.0).fract());
        assert!(torus.distance(flown[tick].lerp(flown[tick + 1], part), Vec2::new(x, y)) < 3.0);
    }
}

#[test]
fn an_armed_raider_signals_and_hits_a_coasting_ship_with_deadeye_but_not_in_the_truce() {
    let story = play(&format!(
        "{ORBITING}seconds = 8\nreserve = 0\nraider = [{{ position = [1024, 276], velocity = [100, 0] }}]"
    ));
    let fired = story.each(|event| {
        if let Event::Fired {
            aimer, expects_hit, ..
        } = event
        {
            Some((aimer.0, *expects_hit))
        } else {
            None
        }
    });
    let [(tick, (Aimer::Deadeye, true))] = fired[..] else {
        panic!("{fired:?}")
    };
    let signal = story.ticks_of(|event| matches!(event, Event::Signalled { .. }))[0];
    assert!(signal >= 120 && tick == signal + 36);
    assert_eq!(story.destroyed(Kind::SHIP).len(), 1);
}

#[test]
fn a_scenarios_rocket_hits_the_ship_from_behind_the_planet() {
    let story = play(&format!(
        "{ORBITING}seconds = 15\ntorpedo = [{{ position = [1024, 876], velocity = [-100, 0], law = 'predictive' }}]"
    ));
    assert_eq!(
        story
            .ticks_of(|event| matches!(
                event,
                Event::Destroyed {
                    kind: Kind::SHIP,
                    by: Cause::Contact(Kind::TORPEDO),
                    ..
                }
            ))
            .len(),
        1
    );
}

#[test]
fn each_system_has_its_own_planet_rings_that_last_and_more_raiders_up_to_twenty() {
    let mut game = Game::new(&setup(&format!("{ORBITING}waves = true\nreserve = 99")));
    let (mut planets, mut raiders) = (BTreeSet::new(), Vec::new());
    for _ in 0..9 {
        game.step(&Inputs {
            commands: vec![Command::Cheat(Cheat::SkipWave)],
            ..Inputs::default()
        });
        planets.insert(game.frame().body(0).unwrap().radius.to_bits());
        (0..560).for_each(|_| game.step(&Inputs::default()));
        let story = Story(game.take_events());
        raiders.push(story.spawned(Kind::RAIDER).len());
        assert!(story.spawned(Kind::ASTEROID).len() >= 4);
        let fallen = story.ticks_of(|event| {
            matches!(
                event,
                Event::Destroyed {
                    kind: Kind::ASTEROID | Kind::SHIP,
                    by: Cause::Contact(Kind::PLANET),
                    ..
                }
            )
        });
        assert_eq!(fallen, [0; 0]);
    }
    assert_eq!(
        (planets.len(), raiders),
        (9, vec![1, 2, 3, 5, 7, 10, 14, 20, 20])
    );
}

#[test]
fn of_twenty_raiders_two_attack_at_once_and_two_rockets_fly() {
    let rules = "rules = { orbit = { raiders = [20], grace = [0], rockets_from = 1 }, ship.radius = 0, missile.radius = 0, torpedo.radius = 0 }";
    let mut game = Game::new(&setup(&format!(
        "{ORBITING}waves = true\nreserve = 99\n{rules}"
    )));
    let (mut rockets, mut shooters) = (0, BTreeSet::new());
    for game_tick in 1..=3600 {
        game.step(&Inputs::default());
        let frame = game.frame();
        rockets = rockets.max(
            frame
                .bodies
                .iter()
                .filter(|body| body.kind == Kind::TORPEDO)
                .count(),
        );
        // An attacker closes to its range; the others stand off.
        let world = game.world_mut();
        let mut navigators = world.query::<&Navigator>();
        let attackers = navigators
            .iter(world)
            .filter(|it| it.range() == Some(150.0));
        assert!(
            game_tick < 2 || attackers.count() == 2,
            "at tick {game_tick}"
        );
        shooters.extend(
            frame
                .bodies
                .iter()
                .filter_map(|body| Some(body.shot?.shooter)),
        );
    }
    assert!(rockets == 2 && shooters.len() > 4, "{rockets} {shooters:?}");
}
