//! The golden games: a short scenario of each mode in `tests/golden/`, with its replay beside it.
//! They are how we notice that the rules of play have changed.

use std::{env, fs};

use deflection_game::{Inputs, Mode, Source, replay::Replay};
use deflection_physics::ticks;

use crate::support::{in_repository, setup};

const WHAT_TO_DO: &str = "If play was meant to change, raise PLAY_VERSION, unless that has been done \
    since the last release. Then record the golden games again with\n    \
    DEFLECTION_GOLDEN=record cargo test --workspace golden";

/// The first way in which a fresh recording differs from the golden one.
fn difference(golden: &Replay, fresh: &Replay) -> Option<String> {
    if !golden.can_rerun() {
        return Some(format!(
            "it has version {} of the rules of play",
            golden.play_version
        ));
    }
    let rerun = match golden.setup("its setup") {
        Ok(setup) => golden.rerun(&setup),
        Err(error) => return Some(error.to_string()),
    };
    // A replay holds its own rules and its pilots' controls, so only a fresh game shows a change in those.
    let is_same = golden.end == fresh.end && golden.inputs_after(0).eq(fresh.inputs_after(0));
    (rerun.difference).or((!is_same).then(|| "its rules or its pilot have changed".to_owned()))
}

#[test]
fn each_golden_game_plays_as_it_was_recorded() {
    for &mode in Mode::ALL {
        let path = in_repository("tests/golden").join(mode.name());
        let setup = setup(&fs::read_to_string(path.with_extension("toml")).unwrap());
        assert_eq!(setup.scenario.mode, mode);
        let inputs = vec![Inputs::default(); ticks(setup.scenario.seconds) as usize];
        let fresh = Replay::record(&setup, &inputs);

        let path = path.with_extension("replay");
        if env::var("DEFLECTION_GOLDEN").is_ok_and(|wish| wish == "record") {
            fs::write(&path, fresh.to_bytes().unwrap()).unwrap();
        }
        let bytes =
            fs::read(&path).unwrap_or_else(|error| panic!("{path:?}: {error}.\n{WHAT_TO_DO}"));
        let golden = Replay::read(Source::new(mode.name(), &bytes)).unwrap();
        if let Some(difference) = difference(&golden, &fresh) {
            panic!("The golden game of {mode} has changed: {difference}.\n{WHAT_TO_DO}");
        }
    }
}
