//! `sim --record` and `replay --verify`.

use super::Desk;

fn recorded(mode: &str) -> (Desk, String) {
    let desk = Desk::new();
    desk.write(
        "game.toml",
        format!("mode = '{mode}'\nwaves = true\npilot = 'auto'\nseconds = 20"),
    )
    .write("rules.toml", "ship.thrust = 150");
    let out = desk.out("$D sim game.toml --seed 8 --rules rules.toml --record game.replay && rm game.toml rules.toml");
    (desk, out)
}

#[test]
fn a_recorded_game_verifies_in_each_mode_and_prints_its_end() {
    for mode in ["classic", "hunter", "orbit", "range"] {
        let (desk, out) = recorded(mode);
        assert_eq!(
            desk.out("$D replay game.replay --verify")
                .lines()
                .collect::<Vec<_>>(),
            [out.lines().last().unwrap()]
        );
    }
}

#[test]
fn a_changed_input_is_status_1() {
    let (desk, _) = recorded("classic");
    let edit = r#"s/\[\[1200,{}\]\]/[[600,{}],[1,{"players":[{"turn":127,"throttle":0,"buttons":0}]}],[599,{}]]/"#;
    desk.out(&format!(
        "zcat <game.replay | sed '{edit}' | gzip >changed.replay"
    ));
    let outcome = desk.run("$D replay changed.replay --verify");
    assert!(
        outcome.status == Some(1)
            && outcome.err.contains("differs")
            && outcome.out.contains("\"end\""),
        "{outcome:?}"
    );
}

#[test]
fn a_replay_that_is_cut_short_garbled_absurd_or_newer_is_refused() {
    let (desk, _) = recorded("classic");
    let whole = desk.read("game.replay");
    let mut garbled = whole.clone();
    garbled[whole.len() / 2] ^= 0x10;
    for (bytes, words) in [
        (&whole[..whole.len() / 2], "cut short"),
        (&whole[..whole.len() - 1], "cut short"),
        (&garbled, "garbled"),
        (&[], "not a replay"),
    ] {
        desk.write("bad.replay", bytes)
            .refuses("$D replay bad.replay --verify", &["bad.replay", words]);
    }
    for (make, words) in [
        ("head -c 200M /dev/zero", "64 MiB"),
        (
            "zcat <game.replay | sed 's/\"version\":1/\"version\":2/'",
            "newer release",
        ),
        (
            "zcat <game.replay | sed 's/\\[\\[1200,/[[4000000000,/'",
            "86400",
        ),
        (
            "zcat <game.replay | sed 's/\"arena\":\\[1366.0/\"arena\":[0/'",
            "arena",
        ),
    ] {
        desk.out(&format!("{make} | gzip -1 >bad.replay"));
        desk.refuses("$D replay bad.replay", &["bad.replay", words]);
    }
}
