//! Games that an earlier release recorded. Their events may gain company and fields, but never change.

use std::{
    fs,
    io::{Read, Write},
    path::PathBuf,
};

use deflection_game::{
    Game, Inputs, Source,
    replay::{HASH_VERSION, Replay},
};
use deflection_physics::ticks;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde_json::{Value, json};

use crate::support::setup;

/// The event streams have a `state` every this many ticks.
const TRACE: u64 = 600;

/// The events that the first release did not have.
const NEWER: [&str; 2] = ["missed", "outwitted"];
/// The folder of replays that have the present version of the hash.
const NEWEST: &str = "hash-3";

fn fixtures(folder: &str, extension: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(format!("tests/fixtures/{folder}")).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort();
    paths
}

fn unpack(path: impl Into<PathBuf>) -> String {
    let mut text = String::new();
    let file = fs::File::open(path.into()).unwrap();
    GzDecoder::new(file).read_to_string(&mut text).unwrap();
    text
}

/// Whether `now` has all that `then` had. The hash may differ.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => (then.iter()).all(|(key, then)| {
            now.get(key)
                .is_some_and(|now| key == "hash" || keeps(now, then))
        }),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn each_released_scenario_gives_the_events_that_it_gave() {
    let scenarios = fixtures("v1/games", "toml");
    assert_eq!(scenarios.len(), 13);
    for path in scenarios {
        let setup = setup(&fs::read_to_string(&path).unwrap());
        let (mut game, mut events) = (Game::new(&setup), Vec::new());
        loop {
            events.extend(game.take_events());
            events.extend(game.tick().is_multiple_of(TRACE).then(|| game.state(false)));
            if game.tick() == u64::from(ticks(setup.scenario.seconds)) {
                break;
            }
            game.step(&Inputs::default());
        }
        events.push(game.end());
        events.retain(|it| !NEWER.contains(&it.event.name()));

        let recorded = unpack(path.with_extension("events.gz"));
        for (now, then) in events.iter().zip(recorded.lines()) {
            let now = serde_json::to_string(now).unwrap();
            let [a, b] = [&*now, then].map(|line| serde_json::from_str::<Value>(line).unwrap());
            assert!(keeps(&a, &b), "{path:?}:\n{now}\nwas\n{then}");
        }
        assert_eq!(events.len(), recorded.lines().count(), "{path:?}");
    }
}

fn difference(bytes: &[u8]) -> Option<String> {
    let replay = Replay::read(Source::new("replay", bytes)).unwrap();
    replay.rerun(&replay.setup("replay").unwrap()).difference
}

#[test]
fn each_released_replay_verifies() {
    let replays = ["v1", "v1/games", "v2", NEWEST].map(|folder| fixtures(folder, "replay"));
    assert_eq!(replays.each_ref().map(Vec::len), [2, 17, 5, 5]);
    for path in replays.concat() {
        assert_eq!(difference(&fs::read(&path).unwrap()), None, "{path:?}");
    }
}

/// When the state changes, so does the hash, and the test above fails. Raise `HASH_VERSION`, and
/// record the scenarios in `v2` again in a new folder.
#[test]
fn the_newest_replays_have_todays_hash() {
    for path in fixtures(NEWEST, "replay") {
        let replay = Replay::read(Source::new("replay", &fs::read(path).unwrap())).unwrap();
        assert_eq!(replay.hash_version, HASH_VERSION);
    }
}

fn edited(path: &str, edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut replay = serde_json::from_str(&unpack(format!("tests/fixtures/{path}"))).unwrap();
    edit(&mut replay);
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(replay.to_string().as_bytes()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn a_changed_input_that_alters_play_fails_whatever_the_hash() {
    // The last has the least to show: two ticks of turning, at the very end, with no event.
    for (at, turn, buttons, complaint) in [
        (200, 0, 1, "\"kind\":\"missile\""),
        (200, 0, 2, "\"event\":\"removed\""),
        (10_798, -127, 0, "is not flying as recorded"),
    ] {
        let pressed = json!({ "players": [{ "turn": turn, "throttle": 0, "buttons": buttons }] });
        let changed = edited("v1/games/hunter-auto.replay", |replay| {
            replay["inputs"] = json!([[at, {}], [2, pressed], [10_798 - at, {}]]);
        });
        let found = difference(&changed).unwrap();
        assert!(found.contains(complaint), "{found}");
    }
}

#[test]
fn the_hash_counts_only_if_its_version_is_todays_but_the_result_always_does() {
    let with = |version: u32, field: &str, value: Value| {
        difference(&edited(
            &format!("{NEWEST}/classic-auto.replay"),
            |replay| {
                (replay["hash_version"], replay["end"][field]) = (version.into(), value);
            },
        ))
    };
    assert!(with(HASH_VERSION, "hash", json!("0")).is_some());
    assert_eq!(with(HASH_VERSION + 1, "hash", json!("0")), None);
    assert!(with(HASH_VERSION + 1, "score", json!(1)).is_some());
}

#[test]
fn an_event_that_a_replays_release_did_not_know_is_not_missed() {
    let without_waves = |knows: bool| {
        difference(&edited("v2/classic-auto.replay", |replay| {
            let events = replay["track"]["events"].as_array_mut().unwrap();
            events.retain(|event| event["event"] != "wave");
            let known = replay["known_events"].as_array_mut().unwrap();
            known.retain(|name| knows || name != "wave");
        }))
    };
    assert_eq!(without_waves(false), None);
    assert!(without_waves(true).unwrap().contains("wave"));
}

#[test]
fn a_replay_of_the_autopilot_holds_its_controls() {
    let without_inputs = edited("v2/classic-auto.replay", |replay| {
        replay["inputs"] = json!([[replay["end"]["tick"], {}]]);
    });
    assert!(difference(&without_inputs).is_some());
}

/// `cargo test` runs them too, so they show that a program written against that release still works.
#[test]
fn the_first_releases_examples_are_unchanged() {
    for (path, checksum) in [
        ("guidance/examples/homing.rs", 0xF93689F6),
        ("gunnery/examples/turret.rs", 0x948BF3F7),
        ("orbit/examples/escort.rs", 0xFC919236),
        ("spawn_safety/examples/respawn.rs", 0x9D66BFEC),
    ] {
        let (mut crc, text) = (
            flate2::Crc::new(),
            fs::read_to_string(format!("crates/{path}")),
        );
        crc.update(text.unwrap().replace('\r', "").as_bytes());
        assert_eq!(crc.sum(), checksum, "{path}");
    }
}
