//! However the real game ends, its score and its replay are kept.

use super::screen::Screen;

const WINDOW: &str = "xdotool search --name '^Deflection$'";

fn text(screen: &Screen, name: &str) -> String {
    String::from_utf8_lossy(&screen.sandbox.read(name)).into_owned()
}

/// Starts a game with nothing saved, and spins and fires until it has scored.
fn score(screen: &mut Screen) {
    screen.run(
        "rm -rf saves; mkdir saves; echo -e 'speed = 150\\nauto-fire = yes' >saves/settings.toml",
    );
    screen.open("--mode classic --seed 1");
    screen.run(&format!(
        "{WINDOW} windowsize 450 360 keydown Left keydown space"
    ));
    screen.wait_for("a score", || screen.count("scored") > 0);
    screen.run("xdotool keyup Left keyup space");
}

/// Checks that the table has one score, whose replay verifies, and gives it.
fn saved_score(screen: &Screen) -> i64 {
    let scores: toml::Table = text(screen, "saves/scores.toml").parse().unwrap();
    let [entry] = &scores["entry"].as_array().unwrap()[..] else {
        panic!("{scores}");
    };
    let replay = entry["replay"].as_str().unwrap();
    let end = screen
        .sandbox
        .out(&format!("$D replay --verify saves/replays/{replay}"));
    let score = entry["score"].as_integer().unwrap();
    assert_eq!(super::events(&end)[0]["score"], score);
    assert_eq!(screen.sandbox.out("find saves -name '*.journal'"), "");
    score
}

fn assert_saved_whole(screen: &Screen) {
    let end = screen.events().pop().unwrap();
    assert_eq!(end["event"], "end", "{}", text(screen, "errors.txt"));
    assert_eq!(end["score"], saved_score(screen));
}

fn start_again_and_recover(screen: &mut Screen) {
    screen.open("");
    screen.wait_for("the notice", || {
        text(screen, "errors.txt").contains("Recovered an unfinished game")
    });
    assert!(saved_score(screen) > 0);
}

#[test]
fn each_signal_that_can_be_caught_saves_the_game() {
    let mut screen = Screen::new();
    for signal in ["TERM", "INT", "HUP", "QUIT"] {
        score(&mut screen);
        assert_eq!(screen.signal(signal), Some(0), "{signal}");
        assert_saved_whole(&screen);
    }
    let score = saved_score(&screen);
    screen.open("");
    assert_eq!(
        (screen.signal("TERM"), saved_score(&screen)),
        (Some(0), score)
    );
}

#[test]
fn after_sigkill_the_next_start_recovers_the_game() {
    let mut screen = Screen::new();
    score(&mut screen);
    screen.wait_for("the journal", || {
        let journal = screen
            .sandbox
            .run("zcat saves/unfinished/*.journal | grep -c '\"score\":[1-9]'");
        journal.status == Some(0)
    });
    screen.kill();
    assert_eq!(text(&screen, "saves/scores.toml"), "");
    start_again_and_recover(&mut screen);
}

#[test]
fn losing_the_display_saves_the_game() {
    let mut screen = Screen::new();
    score(&mut screen);
    screen.lose_display();
    assert_saved_whole(&screen);
}

#[test]
fn what_cannot_be_saved_at_the_exit_is_named_with_status_1_and_saved_at_the_next_start() {
    let mut screen = Screen::new();
    score(&mut screen);
    screen.run("cd saves; touch replays; printf 'entries = 0\\nchallenges = []' >scores.toml; chmod -w scores.toml");
    assert_eq!(screen.signal("TERM"), Some(1));
    let errors = text(&screen, "errors.txt");
    for lost in ["Cannot save the replay", "Cannot save scores.toml"] {
        assert!(errors.contains(lost), "{errors}");
    }
    screen.run("rm saves/replays; chmod u+w saves/scores.toml");
    start_again_and_recover(&mut screen);
}

#[test]
fn with_bloom_the_game_plays_on_in_a_window_of_any_size() {
    let mut screen = Screen::new();
    screen.sandbox.write(
        "busy.toml",
        "ship.position = [300, 300]\nrules.ship.gun.limit = 50",
    );
    screen.open("--scenario busy.toml --effects full");
    for size in [
        "1280 39", "1 1", "1280 1", "1 720", "480 40", "20000 8", "8 20000", "320 200",
    ] {
        screen.run(&format!("{WINDOW} windowsize {size}"));
        // A shot in one frame and another in a later one show that the first frame was drawn.
        for _ in 0..2 {
            let shots = screen.count("spawned");
            screen.keys("space");
            screen.wait_for(size, || screen.count("spawned") > shots);
        }
    }
    assert_eq!(screen.signal("TERM"), Some(0));
}
