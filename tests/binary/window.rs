//! The real window, under Xvfb.

use super::{events, screen::Screen};

/// The pause menu's last row.
const QUIT: &str = "Escape Up Return";

#[test]
fn three_quick_taps_fire_three_shots_and_g_changes_the_picture_and_changes_it_back() {
    let mut screen = Screen::new();
    screen.sandbox.write(
        "still.toml",
        "ship.position = [300, 300]\nsaucer = [{ position = [1250, 500], shots = 0 }]",
    );
    // High contrast has no sky, whose stars drift.
    std::fs::create_dir(screen.sandbox.0.path().join("saves")).unwrap();
    screen
        .sandbox
        .write("saves/settings.toml", "version = 1\nhigh_contrast = true");
    screen.open("--scenario still.toml");
    let plain = screen.picture();
    screen.keys("g");
    screen.wait_for("the gizmos", || screen.picture() != plain);
    screen.keys("g");
    screen.wait_for("the first picture", || screen.picture() == plain);

    screen.keys("--delay 1 space space space");
    screen.wait_for("three shots' ends", || screen.count("removed") >= 3);
    screen.quit(QUIT);
    assert_eq!(
        screen
            .events()
            .iter()
            .filter(|event| event["event"] == "spawned" && event["owner"] == "ship")
            .count(),
        3
    );
    assert_eq!(screen.events().last().unwrap()["event"], "end");
}

#[test]
fn with_no_key_pressed_the_window_writes_the_events_of_sim_however_it_is_resized() {
    let mut screen = Screen::new();
    screen.sandbox.write(
        "game.toml",
        "mode = 'hunter'\nwaves = true\npilot = 'auto'\nseconds = 6\nship.position = [683, 384]",
    );
    let mut expected = events(&screen.sandbox.out("$D sim game.toml --seed 4"));
    expected.pop();
    screen.open("--scenario game.toml --seed 4 --gizmos");
    screen.run("xdotool search --name '^Deflection$' windowsize 300 700");
    screen.wait_for("six seconds", || screen.events().len() >= expected.len());
    assert!(expected.len() > 20);
    assert_eq!(screen.events()[..expected.len()], expected);
}

#[test]
fn a_game_from_the_title_ends_in_a_score_that_is_there_after_a_restart() {
    let mut screen = Screen::new();
    let scores =
        |screen: &Screen| String::from_utf8(screen.sandbox.read("saves/scores.toml")).unwrap();
    // At full thrust and top speed the ship soon rams its way through the reserve.
    std::fs::create_dir(screen.sandbox.0.path().join("saves")).unwrap();
    screen.sandbox.write(
        "saves/settings.toml",
        "version = 1\nspeed = 150\nlesson_done = true",
    );
    screen.open("--seed 1");
    screen.run("xdotool search --name '^Deflection$' windowsize 450 360");
    screen.go_through(&[("Title", "Down Return"), ("Games", "Return")]);
    screen.reaches("Playing");
    screen.run("xdotool keydown Up");
    screen.wait_for("the score", || {
        screen.keys("Left");
        scores(&screen).contains("[[entry]]")
    });
    screen.run("xdotool keyup Up");
    screen.reaches("Debrief");
    screen.keys("Escape");
    screen.reaches("Initials");
    screen.keys("z e d Return");
    screen.wait_for("the initials", || scores(&screen).contains("ZED"));
    let score = screen
        .events()
        .iter()
        .rfind(|event| event["event"] == "scored")
        .unwrap()["score"]
        .clone();
    assert!(
        scores(&screen).contains(&format!("score = {score}\n")),
        "{}",
        scores(&screen)
    );
    screen
        .sandbox
        .out("$D replay --verify saves/replays/best-*.replay");
    screen.kill();

    // The first row of the table opens its replay. There the picture stands still only if paused.
    screen.open("");
    screen.go_through(&[
        ("Title", "Up Up Up Return"),
        ("Records", "Return"),
        ("Scores", "Down Return"),
        ("Viewer", "space"),
    ]);
    let mut last = String::new();
    screen.wait_for("the paused replay", || {
        std::mem::replace(&mut last, screen.picture()) == last
    });
    assert!(scores(&screen).contains("ZED"));
    screen.go_through(&[
        ("Viewer", "Escape"),
        ("Scores", "Escape"),
        ("Records", "Escape"),
    ]);
    screen.reaches("Title");
    screen.quit("Down Down Return");
}

#[test]
fn a_mouse_alone_pauses_the_game_and_quits_it() {
    let mut screen = Screen::new();
    screen
        .sandbox
        .write("still.toml", "ship.position = [300, 300]");
    screen.open("--scenario still.toml");
    // The pause button is in the corner, and Quit is the last row of the menu in the middle.
    screen.reaches("Playing");
    screen.click(1220, 694);
    screen.reaches("Pause");
    screen.click(640, 468);
    screen.wait_for_exit();
    assert_eq!(screen.events().last().unwrap()["event"], "end");
}

#[test]
fn with_no_graphics_adapter_one_line_says_so_and_points_to_sim() {
    let screen = Screen::new();
    let outcome = screen.sandbox.run(
        &screen.line("VK_DRIVER_FILES=none VK_ICD_FILENAMES=none RUST_BACKTRACE=1 $D --gizmos"),
    );
    assert!(
        outcome.status == Some(1) && outcome.err.lines().count() == 1,
        "{outcome:?}"
    );
    assert!(outcome.err.contains("graphics adapter") && outcome.err.contains("deflection sim"));
}
