//! Recording, and the track.

use deflection_game::{
    Button, Controls, Game, Inputs, Mode, Setup, Source,
    frame::Frame,
    replay::{Recorder, Replay},
};
use deflection_physics::{Torus, turn_between};
use rand::RngExt;
use serde_json::{Value, json};

use crate::support::{dice, setup};

/// A game through its file and back, and the frames that were shown live.
fn record(
    setup: &Setup,
    ticks: u32,
    mut player: impl FnMut() -> Controls,
) -> (Replay, usize, Vec<Frame>) {
    let mut game = Game::new(setup);
    let mut frames = vec![game.frame()];
    let mut recorder = Recorder::new(&frames[0], &game.take_events());
    for _ in 0..ticks {
        let inputs = Inputs::solo(player());
        game.step(&inputs);
        frames.push(game.frame());
        let events = game.take_events();
        recorder.add(&game, frames.last().unwrap(), &events);
    }
    let bytes = recorder.finish(setup, game.end()).to_bytes().unwrap();
    (
        Replay::read(Source::new("test", &bytes)).unwrap(),
        bytes.len(),
        frames,
    )
}

#[test]
fn a_game_played_with_a_stick_verifies_in_each_mode_and_its_track_shows_what_was_seen() {
    for mode in Mode::ALL {
        let (mut dice, mut held) = (dice(1), Controls::default());
        let player = || {
            if dice.random_bool(0.08) {
                held = Controls::new(dice.random_range(-1.0..1.0), 0.0)
                    .with(Button::Thrust, dice.random_bool(0.2));
            }
            held.with(Button::Fire, dice.random_bool(0.1))
        };
        let (replay, _, frames) = record(&Setup::standard(*mode, u64::MAX), 1800, player);
        let rerun = replay.rerun(&replay.setup("test").unwrap());
        assert_eq!((rerun.difference, &rerun.end), (None, &replay.end));

        // Backward, to show that any tick can be reached from any other.
        for live in frames.iter().rev() {
            let shown = replay.track.frame(live.tick);
            assert_eq!(
                (shown.wave, shown.players[0].status, shown.bodies.len()),
                (live.wave, live.players[0].status, live.bodies.len())
            );
            for (shown, live, torus) in shown
                .bodies
                .iter()
                .zip(&live.bodies)
                .map(|(a, b)| (a, b, Torus::new(live.arena)))
            {
                assert_eq!(
                    (
                        shown.id,
                        shown.appearance,
                        shown.team,
                        shown.player,
                        shown.shot,
                        shown.steered
                    ),
                    (
                        live.id,
                        live.appearance,
                        live.team,
                        live.player,
                        live.shot,
                        live.steered
                    )
                );
                assert!(torus.distance(shown.position, live.position) < 0.51);
                assert!(
                    turn_between(shown.heading.unwrap_or(0.0), live.heading.unwrap_or(0.0)).abs()
                        < 0.021
                );
            }
        }
    }
}

#[test]
fn a_replay_shows_each_aimed_shots_solution_while_it_flies() {
    let duel = setup(
        "ship.position = [100, 100]\nsaucer = [{ position = [400, 100], aimer = 'iterative', shots = 1 }]",
    );
    let (replay, ..) = record(&duel, 200, Controls::default);
    let passes = |tick| {
        replay
            .track
            .frame(tick)
            .guns
            .first()
            .map(|gun| gun.passes.len())
    };
    assert_eq!([2, 60, 190].map(passes), [None, Some(3), None]);
}

#[test]
fn a_replay_shows_the_ghost_while_a_gun_signals() {
    let duel = setup(
        "harmless = true\nship = { position = [100, 100], velocity = [0, 60] }
        saucer = [{ position = [400, 100], aimer = 'deadeye' }]",
    );
    let (replay, _, frames) = record(&duel, 300, Controls::default);
    let ghosts = |frame: &Frame| Vec::from_iter(frame.signalling().map(|(gun, _)| gun.ghosts[0]));
    let mut compared = 0;
    for live in frames.iter().step_by(5) {
        let (seen, shown) = (ghosts(live), ghosts(&replay.track.frame(live.tick)));
        assert_eq!(seen.len(), shown.len(), "at tick {}", live.tick);
        for (seen, shown) in seen.iter().zip(shown) {
            assert!(seen.position.distance(shown.position) < 0.01);
            compared += 1;
        }
    }
    assert!(compared > 8, "{compared}");
}

#[test]
fn a_minute_of_classic_takes_under_100_kib_even_with_a_trembling_stick() {
    let mut dice = dice(2);
    let busy = setup(
        "waves = true\nreserve = 99\nrules = { wave.asteroids = [11], spawn = { delay = 0, patience = 0 } }",
    );
    let player = || {
        Controls::new(dice.random_range(-1.0..1.0), dice.random())
            .with(Button::Fire, dice.random_bool(0.2))
    };
    let (_, bytes, _) = record(&busy, 3600, player);
    assert!(bytes < 100 << 10, "{bytes}");
}

#[test]
fn a_game_at_the_limits_leaves_a_replay_that_opens_and_verifies() {
    for keys in [
        "rules.planet.gm = 1e12",
        "mode = 'orbit'\nwaves = true\nrules = { planet.gm = 1e12, orbit.grace = [0], ship.top_speed = 10000 }",
        "ship = { position = [0, 0], velocity = [9000, 0] }\nsaucer = [{ position = [500, 300] }]
         rules = { saucer.gun.speed = 0.01, ship = { drag = 0, top_speed = 10000 } }",
        "ship.position = [9, 9]\ntorpedo = [{ position = [9, 300] }]\nrules.torpedo.turn_rate = 0",
    ] {
        let (replay, ..) = record(&setup(keys), 300, Controls::default);
        assert_eq!(
            replay.rerun(&replay.setup("test").unwrap()).difference,
            None,
            "{keys}"
        );
    }
}

/// The first difference that verifying finds in a scenario's replay, once its JSON has been edited.
fn difference_after(scenario: &str, edit: impl FnOnce(&mut Value)) -> Option<String> {
    let (replay, ..) = record(&setup(scenario), 600, Controls::default);
    let mut json = serde_json::to_value(&replay).unwrap();
    edit(&mut json);
    let replay: Replay = serde_json::from_value(json).unwrap();
    replay.rerun(&replay.setup("test").unwrap()).difference
}

#[test]
fn verifying_names_a_changed_input_even_if_it_makes_no_event() {
    for (at, turn, buttons, complaint) in [
        (200, 0, 1, "\"kind\":\"missile\""),
        (200, 0, 2, "\"event\":\"removed\""),
        (598, -127, 0, "is not flying as recorded"),
    ] {
        let pressed = json!({ "players": [{ "turn": turn, "throttle": 0, "buttons": buttons }] });
        let found = difference_after("ship.position = [300, 300]", |replay| {
            replay["inputs"] = json!([[at, {}], [2, pressed], [598 - at, {}]]);
        });
        assert!(found.as_ref().unwrap().contains(complaint), "{found:?}");
    }
}

#[test]
fn verifying_notices_another_hash_another_result_a_missing_event_and_missing_controls() {
    let game = "waves = true\npilot = 'auto'";
    assert_eq!(difference_after(game, |_| {}), None);
    assert!(difference_after(game, |replay| replay["end"]["hash"] = json!("0")).is_some());
    assert!(difference_after(game, |replay| replay["end"]["score"] = json!(1)).is_some());
    // The autopilot does not fly a replay again: its controls are among the inputs.
    assert!(difference_after(game, |replay| replay["inputs"] = json!([[600, {}]])).is_some());
    let without_waves = difference_after(game, |replay| {
        let events = replay["track"]["events"].as_array_mut().unwrap();
        events.retain(|event| event["event"] != "wave");
    });
    assert!(without_waves.unwrap().contains("wave"));
}
