//! A file that a command writes never takes the place of one that matters.

use super::Sandbox;

const GAME: &str = "seconds = 1";
const RULES: &str = "ship.thrust = 100";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("o.toml", GAME).write("rules.toml", RULES);
    sandbox
}

#[test]
fn an_output_that_is_an_input_by_any_name_or_a_folder_is_refused() {
    let sandbox = sandbox();
    sandbox.out("ln o.toml hard; ln -s o.toml soft; mkdir folder; ln -s folder to-folder");
    for command in [
        "$D sim o.toml --rules rules.toml --record",
        "$D --scenario soft --rules rules.toml --events",
    ] {
        for (output, why) in [
            ("o.toml", "the scenario"),
            ("folder/../o.toml", "the scenario"),
            ("hard", "the scenario"),
            ("soft", "the scenario"),
            ("rules.toml", "the rules"),
            ("folder", "a folder"),
            ("to-folder", "a folder"),
            ("new/", "a folder"),
        ] {
            sandbox.refuses(&format!("{command} {output}"), &[output, why]);
        }
    }
    sandbox.refuses(
        "$D sim o.toml --interactive --record rules.toml <rules.toml",
        &["standard input"],
    );
    sandbox.refuses(
        "$D sim o.toml --record rules.toml >>rules.toml",
        &["standard output"],
    );
    assert_eq!(
        [sandbox.read("o.toml"), sandbox.read("rules.toml")],
        [GAME.as_bytes(), RULES.as_bytes()]
    );
}

#[test]
fn an_output_that_is_one_of_the_games_saved_files_is_refused() {
    let sandbox = sandbox();
    sandbox.out("mkdir -p s/replays .local/share/deflection; touch s/scores.toml s/replays/best-1.replay; ln s/scores.toml hard");
    for output in [
        "s/scores.toml",
        "s/settings.toml",
        "s/replays/best-1.replay",
        "hard",
    ] {
        sandbox.refuses(
            &format!("$D --config-dir s --events {output}"),
            &["saved file"],
        );
    }
    if cfg!(target_os = "linux") {
        sandbox.refuses(
            "$D sim o.toml --record .local/share/deflection/scores.toml",
            &["saved file"],
        );
    }
}

#[test]
fn a_recording_goes_through_a_symbolic_link_and_over_an_older_one() {
    sandbox().out(
        "ln -s real.replay link; $D sim o.toml --record link && $D sim o.toml --record link \
         && test -L link && $D replay --verify real.replay",
    );
}

#[test]
fn a_recording_that_is_interrupted_leaves_no_stray_file() {
    let sandbox = sandbox();
    let before = sandbox.out("ls -A");
    for signal in ["INT", "TERM", "KILL"] {
        // Its first line shows that the run has started.
        let outcome = sandbox.run(&format!(
            "coproc env --default-signal $D sim o.toml --interactive --record o.replay; \
             game=$COPROC_PID; read -u ${{COPROC[0]}}; kill -{signal} $game; wait $game"
        ));
        assert!(outcome.status > Some(128), "{outcome:?}");
        assert_eq!(sandbox.out("ls -A"), before);
    }
}
