//! Slips that people make in files, and the hint that each gets.

use super::Sandbox;

#[test]
fn a_heading_with_the_wrong_brackets_gets_the_right_ones() {
    let sandbox = Sandbox::new();
    for (text, hint) in [
        ("[asteroid]\nposition = [1, 2]", "as [[asteroid]]"),
        ("[player]", "as [[player]]"),
        ("[input]\nhold = ['fire']", "as [[input]]"),
        ("[[ship]]\nposition = [1, 2]", "as [ship]"),
        ("[[goal]]\nsurvive = 1", "as [goal]"),
        ("[[rules.ship]]\nthrust = 1", "as [rules.ship]"),
        (
            "[[input]]\nhold = 'fire'",
            "input[0].hold: must be a list in brackets",
        ),
    ] {
        sandbox
            .write("a.toml", text)
            .refuses("$D sim a.toml", &["a.toml", hint]);
    }
}

#[test]
fn a_file_of_one_kind_given_as_another_is_named_for_what_it_is() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", "seconds = 1\n[ship]\nposition = [1, 2]");
    sandbox.write("few.toml", "ship.thrust = 100");
    sandbox.out("$D rules --mode orbit >all.toml && $D sim game.toml --record game.replay");
    for (line, hint) in [
        ("$D sim all.toml", "looks like a rules file"),
        ("$D sim few.toml", "looks like a rules file"),
        ("$D --scenario few.toml", "looks like a rules file"),
        ("$D rules --rules game.toml", "looks like a scenario"),
        ("$D sim game.replay", "`deflection replay`"),
        ("$D replay game.toml", "not a replay"),
    ] {
        sandbox.refuses(line, &[hint]);
    }
}

#[test]
fn a_seed_may_be_written_as_a_decimal_if_it_is_whole() {
    let sandbox = Sandbox::new();
    let game = |seed: &str| {
        sandbox.write(
            "a.toml",
            format!("seed = {seed}\nwaves = true\nseconds = 1"),
        );
        sandbox.run("$D sim a.toml")
    };
    assert!(game("5.0").out.contains("asteroid") && game("5.0").out == game("5").out);
    for seed in ["5.5", "-5.0", "1e30", "nan"] {
        assert!(
            game(seed).err.contains("seed: must be a whole number"),
            "{seed}"
        );
    }
}
