//! Files of every released format still open whole.

use deflection_game::{Event, Kind, Mode, Source, replay::Replay, rules::RuleSheet};

use crate::support::{assert_near, play};

#[test]
fn rules_scenarios_and_challenges_of_format_1_open() {
    let rules = Source::new("rules", include_bytes!("../../fixtures/v1/rules.toml"));
    assert_eq!(
        RuleSheet::of(Mode::Orbit)
            .with_file(rules)
            .unwrap()
            .rules()
            .ship
            .thrust,
        220.0
    );
    let scenario = play(include_str!("../../fixtures/v1/scenario.toml"));
    assert_eq!(
        scenario.ticks_of(|event| matches!(event, Event::Spawned { .. }))[..7],
        [0; 7]
    );
    assert_eq!(
        play(include_str!("../../fixtures/v1/challenge.toml"))
            .ticks_of(|event| *event == Event::Won),
        [120]
    );
}

#[test]
fn a_replay_of_format_1_opens_and_plays() {
    let replay = Replay::read(Source::new(
        "replay",
        include_bytes!("../../fixtures/v1/game.replay"),
    ))
    .unwrap();
    assert_eq!(
        (
            replay.track.ticks(),
            replay.setup("replay").unwrap().scenario.seed
        ),
        (600, 3)
    );
    let frame = replay.track.frame(40);
    assert!(
        frame.guns.len() == 2
            && frame.homing.len() == 1
            && frame.bodies.iter().any(|body| body.kind == Kind::RAIDER)
    );
    assert_near(
        replay.track.frame(20).body(2).unwrap().position,
        (500.0, 880.0),
        0.5,
    );
}

#[test]
fn a_replay_of_format_1_from_the_window_opens_and_plays() {
    let replay = Replay::read(Source::new(
        "replay",
        include_bytes!("../../fixtures/v1/played.replay"),
    ))
    .unwrap();
    assert!(replay.setup("replay").unwrap().is_whole_game());
    let status = replay.track.frame(replay.track.ticks()).players[0].status;
    assert_eq!(
        (status.score, status.out, replay.track.losses().count()),
        (140, true, 4)
    );
}
