//! Files of every released format still open whole.

use std::{
    collections::BTreeSet,
    fs,
    io::BufReader,
    path::{Path, PathBuf},
};

use deflection_game::{Event, Inputs, Kind, Mode, Setup, Source, replay::Replay, rules::RuleSheet};
use flate2::read::MultiGzDecoder;
use serde_json::Value;

use crate::support::{assert_near, in_repository, play};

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

/// Every file with this extension in a folder of the repository, or in a folder within it.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    found
}

/// The JSON of each gzip member of a file.
fn members(path: &Path) -> Vec<Value> {
    let unpacked = MultiGzDecoder::new(fs::File::open(path).unwrap());
    let values = serde_json::Deserializer::from_reader(BufReader::new(unpacked)).into_iter();
    values.map(Result::unwrap).collect()
}

/// Checks that `now` has all that `then` had. A table may have gained keys.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => {
            for (key, then) in then {
                assert_keeps(&now[key], then, &format!("{place}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (now, then) in now.iter().zip(then) {
                assert_keeps(now, then, place);
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn there_is_a_fixture_of_each_version_of_replays_and_journals() {
    let versions = |extension| {
        let paths = files(&in_repository("tests/fixtures"), extension);
        let version = |path: &PathBuf| members(path)[0]["version"].as_u64().unwrap();
        paths.iter().map(version).collect::<BTreeSet<_>>()
    };
    let fresh =
        serde_json::to_value(Replay::record(&Setup::standard(Mode::Classic, 0), [])).unwrap();
    assert_eq!(
        versions("replay"),
        (1..=fresh["version"].as_u64().unwrap()).collect()
    );
    assert_eq!(versions("journal"), (1..=4).collect());
}

#[test]
fn each_replay_opens_whole_and_plays_to_its_end_from_its_track() {
    for path in files(&in_repository("tests/fixtures"), "replay") {
        let (name, bytes) = (path.to_str().unwrap(), fs::read(&path).unwrap());
        let replay = Replay::read(Source::new(name, &bytes)).unwrap();
        assert_eq!(replay.setup(name).unwrap().scenario.mode, replay.mode);

        let mut stored = members(&path).remove(0);
        // Format 1 has other keys, and the tests above look at what it holds.
        if stored["version"] != 1 {
            stored.as_object_mut().unwrap().remove("known_events");
            let opened = serde_json::from_str(&serde_json::to_string(&replay).unwrap()).unwrap();
            assert_keeps(&opened, &stored, name);
        }

        let track = &replay.track;
        assert_eq!(track.ticks(), replay.end.tick, "{name}");
        let frames = (0..=track.ticks()).map(|tick| track.frame(tick));
        let with_a_ship = frames.filter(|frame| frame.ships().next().is_some());
        assert!(with_a_ship.count() > 0, "{name}");
        let events: usize = (0..=track.ticks())
            .map(|tick| track.events(tick).len())
            .sum();
        assert_eq!(
            events,
            stored["track"]["events"].as_array().unwrap().len(),
            "{name}"
        );
        assert_eq!(
            track.frame(track.ticks()).score(),
            stored["end"]["score"],
            "{name}"
        );
    }
}

#[test]
fn each_modes_replay_from_573b48f_shows_its_own_display_but_is_not_played_again() {
    for &mode in Mode::ALL {
        let path = in_repository(format!("tests/fixtures/573b48f/{mode}.replay"));
        let replay = Replay::read(Source::new("replay", &fs::read(path).unwrap())).unwrap();
        let frame = replay.track.frame(replay.track.ticks());
        assert_eq!((replay.mode, replay.can_rerun()), (mode, false));
        assert_eq!(frame.sector.is_some(), mode == Mode::Campaign);
        assert_eq!(frame.players[0].gear.is_some(), mode == Mode::Campaign);
        assert_eq!(frame.versus.is_some(), mode == Mode::Versus);
    }
}

#[test]
fn each_modes_printed_rules_from_573b48f_open_whole_and_play() {
    for &mode in Mode::ALL {
        let path = in_repository(format!("tests/fixtures/573b48f/{mode}-rules.toml"));
        let text = fs::read_to_string(path).unwrap();
        let sheet = RuleSheet::of(mode)
            .with_file(Source::new(mode.name(), text.as_bytes()))
            .unwrap();
        let [now, then] = [&sheet.to_toml(), &text].map(|text| toml::from_str(text).unwrap());
        assert_keeps(&now, &then, mode.name());

        let replay = Replay::record(
            &Setup::whole_game(mode, sheet, 1, 1)
                .piloted_by(deflection_game::scenario::Pilot::Auto),
            &vec![Inputs::default(); 120],
        );
        assert!(replay.track.frame(120).ships().next().is_some(), "{mode}");
    }
}

#[test]
fn scenarios_that_have_every_table_open_and_play() {
    for path in files(&in_repository("tests/fixtures/v1/games"), "toml") {
        let story = play(&fs::read_to_string(&path).unwrap());
        assert!(!story.spawned(Kind::SHIP).is_empty(), "{path:?}");
    }
}

#[test]
fn each_scenario_and_rules_example_in_the_manual_loads_and_runs() {
    // These pages' TOML is something else: a relay's configuration, or settings.
    const OTHER_TOML: [&str; 2] = ["online", "settings"];
    let mut examples = 0;
    for page in files(&in_repository("docs"), "md") {
        if OTHER_TOML
            .iter()
            .any(|name| page.file_stem().unwrap() == *name)
        {
            continue;
        }
        for block in fs::read_to_string(&page).unwrap().split("```toml").skip(1) {
            let source = Source::new("the example", block.split("```").next().unwrap().as_bytes());
            let setup = Setup::load(source, None)
                .or_else(|error| {
                    Setup::load(Source::new("", b"waves = true"), Some(source)).map_err(|_| error)
                })
                .unwrap_or_else(|error| panic!("{page:?}: {error}"));
            let replay = Replay::record(&setup, &vec![Inputs::default(); 240]);
            assert!(!replay.track.frame(1).bodies.is_empty(), "{page:?}");
            examples += 1;
        }
    }
    assert!(examples >= 4, "{examples}");
}
