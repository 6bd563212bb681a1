//! Playing together in real windows, under Xvfb.

use super::screen::Screen;

/// A small window keeps software rendering quick.
const SHRINK: &str = "xdotool search --name '^Deflection$' windowsize 520 400";

#[test]
fn two_join_on_one_keyboard_finish_a_round_of_versus_and_see_its_result() {
    let mut screen = Screen::new();
    // With no ring, nothing but a shot can end the round.
    screen.sandbox.write(
        "duel.toml",
        "[versus]\nwins = 1\narenas = ['open']\nstart = 150\nring.after = 600\ntime_limit = 600",
    );
    screen.open("--seed 1 --rules duel.toml");
    screen.run(SHRINK);
    screen.reaches("Title");
    for (keys, leads_to) in [
        ("Down Down Return", "Together"),
        ("Return", "Join"),
        ("space slash Return", "TogetherGames"),
        ("Return", "Versus"),
        ("Return", "Playing"),
    ] {
        screen.keys(keys);
        screen.reaches(leads_to);
    }
    screen.wait_for("the round", || screen.count("round") == 1);
    // The second player sweeps the arena with fire, and the first does nothing.
    screen.run("xdotool keydown Left");
    screen.wait_for("the round's end", || {
        screen.keys("slash slash slash");
        screen.count("round_over") == 1
    });
    screen.run("xdotool keyup Left");
    screen.wait_for("the end", || screen.count("game_over") == 1);
    let events = screen.events();
    let named = |name: &'static str| events.iter().filter(move |it| it["event"] == name);
    assert!(
        named("round_over")
            .chain(named("match_over"))
            .all(|it| it["winner"] == 1)
    );
    assert!(named("destroyed").any(|it| it["kind"] == "ship" && it["by"] == "missile"));

    // The display along the top has gone, and under it is a heading in the winner's yellow-green.
    let has = |band: &str, keep: &str, least: f32| {
        let line = format!(
            "import -window root miff:- | convert - -crop {band} {keep} -format '%[fx:mean]' info:"
        );
        screen.run(&line).parse::<f32>().unwrap() > least
    };
    screen.wait_for("the result", || {
        !has("520x40+0+0", "-threshold 50%", 0.0)
            && has(
                "520x60+0+80",
                "-fuzz 7% -fill black +opaque '#D6F556'",
                0.01,
            )
    });
    screen
        .sandbox
        .out("$D replay --verify saves/replays/*-versus.replay");
    screen.wait_for("the rematch", || {
        screen.keys("r");
        screen.count("round") >= 2
    });
}
