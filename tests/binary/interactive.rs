//! `sim --interactive`.

use super::{Sandbox, events};

const GAME: &str = "waves = true\nseconds = 0.1\n[[player]]\n[[player]]";

#[test]
fn each_line_gets_one_state_however_long_and_the_end_of_input_ends_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GAME);
    let lines = r#"echo '{"ticks": 30}'; head -c 300M /dev/zero; printf '\n{"save": "a"}\r\n\xff\n{"ticks": 2}'"#;
    let out = sandbox.out(&format!(
        "({lines}) | (ulimit -v 1000000; $D sim game.toml --interactive --paths --record game.replay)"
    ));
    let events = events(&out);
    let told = |name: &str| -> Vec<_> {
        let named = events.iter().filter(|event| event["event"] == name);
        named.map(|event| event["tick"].as_u64().unwrap()).collect()
    };
    assert_eq!(told("state"), [0, 30, 30, 30, 30, 32]);
    assert_eq!((told("error"), told("end")), (vec![30, 30], vec![32]));
    let ship = &events[2]["bodies"][1];
    assert!(ship["player"] == 1 && ship["path"].is_array(), "{ship}");
    assert_eq!(
        sandbox.out("$D replay game.replay --verify").lines().last(),
        out.lines().last()
    );
    sandbox.refuses("$D sim game.toml --interactive --trace 5", &["--trace"]);
}

/// It waits for each answer before it sends the next line, so this also shows that they are flushed.
#[test]
fn the_python_pilot_plays_and_outlives_a_ship_that_sits_still() {
    let sandbox = Sandbox::new();
    sandbox.write("pilot.py", include_str!("../../examples/pilot.py"));
    let end = &events(&sandbox.out("timeout 120 python3 pilot.py --seconds 40 --game $D"))[0];
    sandbox.write("still.toml", "waves = true\nseconds = 40\n[[player]]");
    let still = events(&sandbox.out("$D sim still.toml")).pop().unwrap();
    let number = |event: &serde_json::Value, key| event[key].as_u64().unwrap();
    assert!(number(end, "score") > 1000, "{end}");
    assert!(
        number(end, "reserve") > number(&still, "reserve"),
        "{end} {still}"
    );
}
