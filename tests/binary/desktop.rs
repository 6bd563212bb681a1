//! The real window on other desktops: under Wayland, and on a small screen.

use super::screen::{Running, Screen};

#[test]
fn under_wayland_the_game_draws_takes_keys_and_quits() {
    let screen = Screen::new();
    screen
        .sandbox
        .write("still.toml", "ship.position = [300, 300]");
    let start = |line: &str| Running(screen.sandbox.command(line).spawn().unwrap());
    // Nested, so that xdotool can send it keys. Its kiosk shell draws nothing of its own.
    let _compositor = start(&screen.line(
        "exec weston --no-config --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so \
         --width=640 --height=400 --socket=wayland-test 2>errors.txt",
    ));
    let socket = screen.sandbox.0.path().join("wayland-test");
    screen.wait_for("the compositor", || socket.exists());

    // It has no `DISPLAY`, so it cannot fall back on X11.
    let mut game = start(
        "DBUS_SESSION_BUS_ADDRESS=unix:path=$PWD/no-bus \
         WAYLAND_DISPLAY=wayland-test exec $D --config-dir saves --events events.jsonl \
         --scenario still.toml 2>>errors.txt",
    );
    screen.wait_for("a picture", || screen.colours() > 50);
    screen.run("xdotool search --class weston windowfocus --sync");
    let shots = || {
        let events = screen.events().into_iter();
        events
            .filter(|event| event["event"] == "spawned" && event["owner"] == "ship")
            .count()
    };
    // A key is lost until the compositor has passed the focus on.
    screen.wait_for("a shot", || {
        screen.keys("space");
        shots() > 0
    });
    screen.keys("Escape Up Return");
    screen.wait_for("the exit", || game.0.try_wait().unwrap().is_some());
    assert!(game.0.wait().unwrap().success());
    assert_eq!(screen.events().last().unwrap()["event"], "end");
}

#[test]
fn on_a_1080p_screen_at_150_per_cent_the_first_window_leaves_room_for_its_title_and_a_panel() {
    let screen = Screen::of_size(1920, 1080);
    let line = screen.line("WINIT_X11_SCALE_FACTOR=1.5 exec $D --config-dir saves 2>errors.txt");
    let _game = Running(screen.sandbox.command(&line).spawn().unwrap());
    screen.wait_for("a picture", || screen.colours() > 50);
    let size = screen.run(
        "eval $(xdotool search --name '^Deflection$' getwindowgeometry --shell); echo $WIDTH $HEIGHT",
    );
    let size: Vec<u32> = size
        .split_whitespace()
        .map(|it| it.parse().unwrap())
        .collect();
    assert!(
        (1500..1800).contains(&size[0]) && (850..950).contains(&size[1]),
        "{size:?}"
    );
}
