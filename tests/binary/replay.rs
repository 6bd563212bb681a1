//! `sim --record` and `replay --verify`.

use super::Sandbox;

fn recorded(mode: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox
        .write(
            "game.toml",
            format!("mode = '{mode}'\nwaves = true\npilot = 'auto'\nseconds = 20"),
        )
        .write("rules.toml", "ship.thrust = 150");
    let out = sandbox.out("$D sim game.toml --seed 8 --rules rules.toml --record game.replay && rm game.toml rules.toml");
    (sandbox, out)
}

#[test]
fn a_recorded_game_verifies_in_each_mode_and_prints_its_end() {
    for mode in ["classic", "hunter", "orbit", "range"] {
        let (sandbox, out) = recorded(mode);
        assert_eq!(
            sandbox
                .out("$D replay game.replay --verify")
                .lines()
                .collect::<Vec<_>>(),
            [out.lines().last().unwrap()]
        );
    }
}

#[test]
fn a_changed_input_is_status_1() {
    let (sandbox, _) = recorded("classic");
    // The autopilot's shots are taken away.
    sandbox
        .out(r#"zcat <game.replay | sed 's/"buttons":1}/"buttons":0}/g' | gzip >changed.replay"#);
    let outcome = sandbox.run("$D replay changed.replay --verify");
    assert!(
        outcome.status == Some(1)
            && outcome.err.contains("missile")
            && outcome.out.contains("\"end\""),
        "{outcome:?}"
    );
}

#[test]
fn a_replay_that_is_cut_short_garbled_absurd_or_newer_is_refused() {
    let (sandbox, _) = recorded("classic");
    let whole = sandbox.read("game.replay");
    let mut garbled = whole.clone();
    garbled[whole.len() / 2] ^= 0x10;
    for (bytes, words) in [
        (&whole[..whole.len() / 2], "cut short"),
        (&whole[..whole.len() - 1], "cut short"),
        (&garbled, "garbled"),
        (&[], "not a replay"),
    ] {
        sandbox
            .write("bad.replay", bytes)
            .refuses("$D replay bad.replay --verify", &["bad.replay", words]);
    }
    for (make, words) in [
        ("head -c 200M /dev/zero", "64 MiB"),
        (
            "zcat <game.replay | sed 's/\"version\":3/\"version\":999/'",
            "newer release",
        ),
        (
            "zcat <game.replay | sed 's/inputs\":\\[/&[4000000000,{}],/'",
            "86400",
        ),
        (
            "zcat <game.replay | sed 's/\"arena\":\\[1366.0/\"arena\":[0/'",
            "arena",
        ),
    ] {
        sandbox.out(&format!("{make} | gzip -1 >bad.replay"));
        sandbox.refuses("$D replay bad.replay", &["bad.replay", words]);
    }
}

#[test]
fn verifying_a_replay_with_other_rules_of_play_says_so_with_status_1() {
    let sandbox = Sandbox::new();
    sandbox.write("old.replay", include_bytes!("../fixtures/v1/played.replay"));
    let outcome = sandbox.run("$D replay old.replay --verify");
    assert!(
        outcome.status == Some(1)
            && outcome.out.is_empty()
            && outcome
                .err
                .contains("old.replay: the rules of play have changed")
            && outcome.err.contains("version 1"),
        "{outcome:?}"
    );
}
