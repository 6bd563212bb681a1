//! The same setup is the same game, however it is run.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
};
use deflection_game::{Game, Inputs, Kind, Mode};
use deflection_physics::headless_app;

use crate::support::{Story, play, seating, setup};

fn scenario(mode: Mode, seed: u64) -> String {
    let seating = seating(mode, "auto");
    format!("mode = '{mode}'\nseed = {seed}\nwaves = true\n{seating}\nseconds = 30")
}

#[test]
fn each_mode_plays_the_same_at_1_3_and_20_ticks_a_frame_and_whether_or_not_it_is_watched() {
    for mode in Mode::ALL {
        let (scenario, mut watched) = (scenario(*mode, 3), Game::new(&setup(&scenario(*mode, 3))));
        let story = |game: &mut Game| Story([game.take_events(), vec![game.end()]].concat());
        let expected = play(&scenario);
        assert!(expected.0.len() > 100);
        for ticks_a_frame in [1, 3, 20] {
            let mut app = headless_app(ticks_a_frame);
            Game::install(&mut app, &setup(&scenario));
            (0..=1800 / ticks_a_frame).for_each(|_| app.update());
            assert!(
                story(&mut Game::adopt(app)) == expected,
                "{mode} at {ticks_a_frame}"
            );
        }
        for _ in 0..1800 {
            watched.step(&Inputs::default());
            let _ = (watched.frame(), watched.state(true));
        }
        assert!(story(&mut watched) == expected, "{mode}, watched");
    }
}

#[test]
fn another_seed_is_another_game() {
    for mode in Mode::ALL {
        let placed = match mode {
            Mode::Versus => Kind::SHIP,
            _ => Kind::ASTEROID,
        };
        let first = |seed| play(&scenario(*mode, seed)).spawned(placed)[0].position;
        assert_ne!(first(1), first(2), "{mode}");
    }
}

#[test]
fn the_order_of_the_ticks_systems_is_never_ambiguous() {
    for mode in Mode::ALL {
        for pilot in ["auto", "script"] {
            let script = if pilot == "auto" {
                ""
            } else {
                "input = [{ hold = ['fire'] }]"
            };
            let pilot = format!("{}\n{script}", seating(*mode, pilot));
            let mut app = App::new();
            Game::install(
                &mut app,
                &setup(&format!(
                    "mode = '{mode}'\nwaves = true\n{pilot}\ngoal.score = 1\nraider = [{{ position = [0, 0] }}]"
                )),
            );
            app.world_mut()
                .schedule_scope(FixedUpdate, |world, schedule| {
                    schedule.set_build_settings(ScheduleBuildSettings {
                        ambiguity_detection: LogLevel::Error,
                        ..default()
                    });
                    if let Err(error) = schedule.initialize(world) {
                        panic!("{mode}: {}", error.to_string(schedule.graph(), world));
                    }
                });
        }
    }
}

#[test]
fn the_hash_tells_apart_states_that_look_alike() {
    let hash = |keys: &str| {
        play(&format!("seconds = 0\n{keys}\nposition = [0, 0]"))
            .0
            .pop()
            .unwrap()
    };
    for [a, b] in [
        ["[[torpedo]]\nlaw = 'naive'", "[[torpedo]]\nlaw = 'pn3d'"],
        [
            "[[saucer]]\naimer = 'sweep'",
            "[[saucer]]\naimer = 'direct'",
        ],
        ["[[raider]]\nplanner = 'closing-speed'", "[[raider]]"],
    ] {
        assert_ne!(hash(a), hash(b));
    }
}
