//! `sim`, `rules`, and the studies' commands.

use deflection_game::{Game, Inputs, Setup, Source};
use serde_json::json;

use super::{Sandbox, events};

const GAME: &str = "waves = true\npilot = 'auto'\nseconds = 40\nseed = 5\n";

#[test]
fn the_event_stream_has_the_documented_shape() {
    let out = Sandbox::new().out(&format!(
        "$D sim {}/tests/fixtures/v1/scenario.toml --trace 60 --paths",
        env!("CARGO_MANIFEST_DIR")
    ));
    let events = events(&out);
    assert!(events.is_sorted_by_key(|event| event["tick"].as_u64().unwrap()));
    assert_eq!(
        events[0],
        json!({"tick": 0, "event": "spawned", "id": 1, "kind": "ship", "position": [100.0, 100.0], "velocity": [10.0, 10.0], "player": 0,
            "team": "players", "class": "craft", "radius": 12.0, "hull": 1})
    );
    for (name, keys) in [
        ("fired", "aim_point aimer event expects_hit id shooter tick"),
        ("destroyed", "by by_id credit event id kind tick"),
        ("removed", "event id kind tick"),
        ("scored", "event player points score tick"),
        ("state", "bodies event tick"),
        ("end", "event hash players reserve score tick"),
    ] {
        let event = events
            .iter()
            .find(|event| event["event"] == name)
            .expect(name);
        let mut found: Vec<_> = event
            .as_object()
            .unwrap()
            .keys()
            .map(String::as_str)
            .collect();
        found.sort_unstable();
        assert_eq!(found.join(" "), keys);
    }
    let states: Vec<_> = events
        .iter()
        .filter(|event| event["event"] == "state")
        .collect();
    assert_eq!(
        (states.len(), &states[0]["bodies"][0]["heading"]),
        (11, &json!(90.0))
    );
    assert_eq!(
        states[1]["bodies"][0]["path"][5].as_array().unwrap().len(),
        3
    );
    assert_eq!(events.last().unwrap()["tick"], 600);
}

#[test]
fn the_same_seed_gives_the_same_bytes_twice_and_on_one_core() {
    for mode in ["classic", "hunter", "orbit"] {
        let sandbox = Sandbox::new();
        let first = sandbox
            .write("game.toml", format!("mode = '{mode}'\n{GAME}"))
            .out("$D sim game.toml --trace 30");
        assert!(first == sandbox.out("$D sim game.toml --trace 30 --seed 5"));
        assert!(
            first
                == sandbox.out(
                    "taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') $D sim game.toml --trace 30"
                )
        );
        assert!(first != sandbox.out("$D sim game.toml --trace 30 --seed 6"));
    }
}

#[test]
fn a_game_played_after_another_ends_as_it_does_in_a_fresh_process() {
    let end_of = |scenario: &str| {
        let setup = Setup::load(Source::new("test", scenario.as_bytes()), None).unwrap();
        let mut game = Game::new(&setup);
        (0..40 * 60).for_each(|_| game.step(&Inputs::default()));
        serde_json::to_string(&game.end()).unwrap()
    };
    end_of(&format!("mode = 'hunter'\n{GAME}"));
    let here = end_of(GAME);
    assert_eq!(
        Sandbox::new()
            .write("game.toml", GAME)
            .out("$D sim game.toml")
            .lines()
            .last(),
        Some(&*here)
    );
}

#[test]
fn printed_rules_are_accepted_back_and_layers_go_on_in_order() {
    let sandbox = Sandbox::new();
    for mode in ["classic", "hunter", "orbit", "range"] {
        let rules = sandbox.out(&format!("$D rules --mode {mode} | tee all.toml"));
        assert_eq!(rules, sandbox.out("$D rules --rules all.toml"));
    }
    sandbox
        .write("mine.toml", "ship.reserve = 7\narena.size = [500, 500]")
        .write(
            "game.toml",
            "seconds = 0\nrules.ship.reserve = 9\nship.position = [-1, 1e300]",
        );
    let events = events(&sandbox.out("$D sim game.toml --rules mine.toml"));
    assert_eq!(
        (&events[0]["position"][0], &events[1]["reserve"]),
        (&json!(499.0), &json!(9))
    );
}

#[test]
fn files_as_people_save_them_read_as_the_clean_ones_do() {
    let clean = "# 90° is up\nseconds = 2\nmode = \"classic\"\n[[asteroid]]\nposition = [5, 5]\nsize = \"large\"\n[[saucer]]\nposition = [200, 5]\naimer = \"fixed-lead\"\n";
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    let marked = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let sandbox = Sandbox::new();
    let expected = sandbox.write("game.toml", clean).out("$D sim game.toml");
    for variant in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        clean.replace('\n', "\r").into_bytes(),
        clean.chars().map(|letter| letter as u8).collect(),
        clean
            .replace("large", "Large")
            .replace("classic", "CLASSIC")
            .replace("fixed-lead", " Fixed-Lead")
            .into_bytes(),
    ] {
        assert_eq!(
            sandbox.write("game.toml", variant).out("$D sim game.toml"),
            expected
        );
    }
    for (variant, cause) in [
        (
            utf16(clean, u16::to_le_bytes),
            "UTF-16 with no byte-order mark",
        ),
        (
            utf16(clean, u16::to_be_bytes),
            "UTF-16 with no byte-order mark",
        ),
        (
            clean.replace(" = ", "\u{A0}= ").into_bytes(),
            "no-break space",
        ),
        (format!("{clean}\u{1A}").into_bytes(), "U+001A"),
    ] {
        (sandbox.write("game.toml", variant))
            .refuses("$D sim game.toml", &["game.toml: line", cause]);
    }
    sandbox.write(
        "rules.toml",
        utf16("\u{FEFF}ship.reserve = 8\r\n", u16::to_le_bytes),
    );
    assert!(
        sandbox
            .out("$D rules --rules rules.toml")
            .contains("reserve = 8")
    );
}

#[test]
fn a_closed_pipe_is_no_error_and_a_full_disk_is_status_1() {
    let sandbox = Sandbox::new();
    sandbox
        .write("game.toml", GAME)
        .out("$D sim game.toml --trace 1 | head -n 1");
    sandbox.out("$D sim game.toml --trace 1 --record game.replay | head -n 1 && $D replay game.replay --verify");
    for line in [
        "$D sim game.toml >/dev/full",
        "$D rules >/dev/full",
        "$D sim game.toml --record nowhere/game.replay",
    ] {
        assert_eq!(sandbox.run(line).status, Some(1), "{line}");
    }
}

#[test]
fn a_study_gives_the_same_bytes_on_any_number_of_cores() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.out("$D lab aim --cases 2 --out a"),
        sandbox.out("RAYON_NUM_THREADS=1 $D lab aim --cases 2 --out b")
    );
    assert!(
        sandbox
            .read("a/aim.csv")
            .starts_with(b"aimer,motion,speed_from,speed_to,cases,hittable,hits\n")
    );
    assert_eq!(sandbox.read("a/aim.csv"), sandbox.read("b/aim.csv"));
}

#[test]
fn help_has_examples_and_the_version_is_the_packages() {
    assert!(Sandbox::new().out("$D --help").contains("Examples:"));
    assert_eq!(
        Sandbox::new().out("$D --version").trim(),
        format!("deflection {}", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn with_no_display_one_line_says_so_and_points_to_sim() {
    let outcome = Sandbox::new().run("RUST_BACKTRACE=1 $D");
    assert!(
        outcome.status == Some(1) && outcome.err.lines().count() == 1,
        "{outcome:?}"
    );
    assert!(outcome.err.contains("no display") && outcome.err.contains("deflection sim"));
}
