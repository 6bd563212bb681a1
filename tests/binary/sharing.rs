//! Clips and links, with no display. ImageMagick reads the GIFs.

use super::{
    Sandbox,
    screen::{Running, Screen},
};

/// A ship that stays at the centre, and a rock that crosses the top right quarter.
const SCENE: &str = "seconds = 70\nship.position = [683, 384]\nasteroid = [{ position = [800, 600], velocity = [200, 0] }]";

fn recorded(scenario: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.toml", scenario)
        .out("$D sim a.toml --record a.replay");
    sandbox
}

#[test]
fn a_clip_has_its_length_shows_each_body_where_it_was_and_is_the_same_each_time() {
    let sandbox = recorded(SCENE);
    sandbox.out("$D replay a.replay --clip 1 0:02 --out a.gif && $D replay a.replay --clip 1 2 --out b.gif && cmp a.gif b.gif");
    assert_eq!(
        sandbox.out("identify -format '%wx%h %T\\n' a.gif"),
        "960x540 5\n".repeat(21)
    );
    // The brightest pixel in a box round a place in the arena, in the first frame and in the last.
    let light = |x: f32, y: f32| {
        let (left, top) = (x * 960.0 / 1366.0 - 45.0, 540.0 - y * 540.0 / 768.0 - 45.0);
        let crop = format!("-crop 90x90+{left:.0}+{top:.0} +repage -colorspace Gray");
        sandbox.out(&format!(
            "convert a.gif -coalesce -delete 1-19 {crop} -format '%[fx:maxima>0.7]' info:"
        ))
    };
    assert_eq!(
        [
            light(683.0, 384.0),
            light(1000.0, 600.0),
            light(1200.0, 600.0)
        ],
        ["11", "10", "01"]
    );
}

#[test]
fn a_clip_rests_on_what_destroyed_a_ship_however_late_that_came() {
    let sandbox = Sandbox::new();
    let doomed = "seconds = 6\nship.position = [683, 384]\nasteroid = [{ position = [400, 384], velocity = [200, 0] }]";
    let events = sandbox
        .write("a.toml", doomed)
        .out("$D sim a.toml --record a.replay");
    let mut events = super::events(&events).into_iter();
    let loss = events.find(|it| it["event"] == "destroyed" && it["kind"] == "ship");
    let loss = loss.unwrap()["tick"].as_u64().unwrap();
    // The last frame's delay, and the box round its caption.
    let ending = |from: u64, to: u64| {
        let [from, to] = [from, to].map(|tick| tick as f64 / 60.0);
        let last = "-coalesce -delete 0--2 -crop 600x50+180+490 +repage";
        let ending = sandbox.out(&format!(
            "$D replay a.replay --clip {from} {to} --out a.gif && convert a.gif {last} -colorspace gray -threshold 40% -format '%T %@' info:"
        ));
        let (delay, caption) = ending.split_once(' ').unwrap();
        (delay.parse::<u32>().unwrap(), caption.to_owned())
    };
    let (before, at) = (ending(loss - 7, loss - 1), ending(loss - 6, loss));
    assert_eq!((before.0, at.0), (5, 250));
    assert_ne!(before.1, at.1);
    // Here the loss comes after the last frame.
    assert_eq!(ending(loss - 7, loss), at);
    assert_eq!(ending(loss - 6, loss + 60).0, 150);
}

#[test]
fn gizmos_add_to_a_clip() {
    let sandbox = recorded(
        "seconds = 2\nship = { position = [900, 300], velocity = [0, 40] }\nsaucer = [{ position = [500, 300], aimer = 'iterative' }]",
    );
    let light = |flag: &str| -> f32 {
        let line = format!(
            "$D replay a.replay --clip 1 1 --out a.gif {flag} && convert a.gif -format '%[fx:mean]' info:"
        );
        sandbox.out(&line).parse().unwrap()
    };
    assert!(light("--gizmos") > 1.05 * light(""));
}

#[test]
fn a_bad_clip_is_refused_and_nothing_is_written() {
    let sandbox = recorded(SCENE);
    let before = sandbox.read("a.replay");
    for (arguments, cause) in [
        ("--clip 5 2 --out a.gif", "ends before it begins"),
        ("--clip 71 80 --out a.gif", "at 70.0 s"),
        ("--clip 0 1e300 --out a.gif", "longer than 60 s"),
        ("--clip nan 2 --out a.gif", "a time"),
        ("--clip 1 2", "--out"),
        ("--clip 1 2 --clip 3 4 --out a.gif", "multiple times"),
        ("--clip 1 2 --out a.replay", "would overwrite the replay"),
        ("--clip 1 2 --out .", "is a folder"),
    ] {
        sandbox.refuses(&format!("$D replay a.replay {arguments}"), &[cause]);
    }
    assert!(sandbox.read("a.gif").is_empty() && sandbox.read("a.replay") == before);
}

#[test]
fn a_link_carries_a_scenario_that_is_sound_and_small() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "seed = 3 # &\n");
    assert!(
        sandbox
            .out("$D link a.toml")
            .ends_with("#scenario=seed+%3D+3+%23+%26%0A\n")
    );
    sandbox
        .write("a.toml", "sead = 3")
        .refuses("$D link a.toml", &["a.toml", "sead"]);
    sandbox
        .write("a.toml", "#".repeat(9000))
        .refuses("$D link a.toml", &["at most 8192"]);
    sandbox.refuses("$D --challenge nothing", &["no challenge"]);
}

/// `cargo speed frames` runs this.
#[test]
#[ignore = "it is a benchmark"]
fn frames_of_a_busy_wave() {
    let screen = Screen::new();
    let rules = "wave.asteroids = [11]\nsaucer = { interval = 2, small.first_wave = 1, ace.first_wave = 1 }";
    (screen.sandbox).write(
        "a.toml",
        format!("seed = 1\nwaves = true\npilot = 'auto'\nreserve = 1000\n[rules]\n{rules}"),
    );
    let time = "$D --scenario a.toml --config-dir saves --time-frames 30 2>&1";
    print!("X11, through Xvfb's socket: {}", screen.run(time));

    let weston = "exec weston --no-config --backend=headless-backend.so --use-pixman --idle-time=0 \
        --shell=kiosk-shell.so --width=1280 --height=720 --socket=wayland-test 2>errors.txt";
    let _compositor = Running(screen.sandbox.command(weston).spawn().unwrap());
    let socket = screen.sandbox.0.path().join("wayland-test");
    screen.wait_for("the compositor", || socket.exists());
    let time = format!(
        "DBUS_SESSION_BUS_ADDRESS=unix:path=$PWD/no-bus WAYLAND_DISPLAY=wayland-test {time}"
    );
    print!("Wayland, in shared memory: {}", screen.sandbox.out(&time));
    (screen.sandbox).write("a.toml", include_str!("../../benches/densest.toml"));
    print!("Wayland, the densest fight: {}", screen.sandbox.out(&time));
}
