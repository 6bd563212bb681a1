//! The real window, playing through a PulseAudio server of its own that has a null sink.

use std::fs;

use super::screen::{Running, Screen};

/// Keeps every PulseAudio program to the server in the sandbox, and off the desktop's bus.
const PRIVATE: &str = "export PULSE_SERVER=unix:$PWD/sound PULSE_RUNTIME_PATH=$PWD/pulse \
                       DBUS_SESSION_BUS_ADDRESS=unix:path=$PWD/no-bus LC_ALL=C;";

fn start_server(screen: &Screen) -> Running {
    let line = format!(
        "{PRIVATE} exec pulseaudio -n --daemonize=no --use-pid-file=no --exit-idle-time=-1 \
         --realtime=no --high-priority=no --disable-shm 2>server.txt \
         -L \"module-native-protocol-unix socket=$PWD/sound auth-anonymous=1\""
    );
    let server = Running(screen.sandbox.command(&line).spawn().unwrap());
    let answers = || screen.sandbox.run(&format!("{PRIVATE} pactl info")).status == Some(0);
    screen.wait_for("the sound server; `cargo ci` installs it", answers);
    server
}

fn pactl(screen: &Screen, arguments: &str) -> String {
    screen.run(&format!("{PRIVATE} pactl {arguments}"))
}

/// Adds a sink, and records it while firing until both channels have been heard.
#[track_caller]
fn hear_on_a_new_sink(screen: &Screen, name: &str, rate: u32) {
    pactl(
        screen,
        &format!("load-module module-null-sink sink_name={name} rate={rate}"),
    );
    let line = format!(
        "{PRIVATE} exec parec --device={name}.monitor --format=s16le --channels=2 \
         --latency-msec=50 >{name}.raw"
    );
    let _recorder = Running(screen.sandbox.command(&line).spawn().unwrap());
    screen.wait_for(&format!("sound on {name}"), || {
        screen.keys("space");
        let bytes = screen.sandbox.read(&format!("{name}.raw"));
        [0, 1].into_iter().all(|channel| {
            let samples = bytes.as_chunks().0.iter().skip(channel).step_by(2);
            let loud = samples.filter(|sample| i16::from_le_bytes(**sample).unsigned_abs() > 300);
            loud.count() > 200
        })
    });
}

/// The milliseconds that the game's stream holds, and those that it has asked the sink to hold.
fn buffered(screen: &Screen) -> Option<u32> {
    let microseconds = |list: &str, label: &str| -> Option<u32> {
        let text = pactl(screen, list);
        text.split_once(label)?
            .1
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    let stream = microseconds("list sink-inputs", "Buffer Latency:")?;
    Some((stream + microseconds("list sinks", "configured")?) / 1000)
}

/// The hundredths of a second of processor time that a process or a thread has used, from its `stat`.
fn time_used(stat: &str) -> u64 {
    let fields = stat.rsplit_once(')').unwrap().1.split_whitespace();
    let times = fields.skip(11).take(2);
    times.map(|time| time.parse::<u64>().unwrap()).sum()
}

/// The hundredths of a second of processor time that the game's sound threads have used.
fn sound_time(screen: &Screen) -> u64 {
    let threads = fs::read_dir(format!("/proc/{}/task", screen.game_id())).unwrap();
    let stats = threads.filter_map(|it| fs::read_to_string(it.ok()?.path().join("stat")).ok());
    let names = ["(speaker)", "(cpal_alsa_out)", "(threaded-ml)"];
    let times: Vec<u64> = stats
        .filter(|stat| names.iter().any(|name| stat.contains(name)))
        .map(|stat| time_used(&stat))
        .collect();
    assert!((1..=5).contains(&times.len()), "{} threads", times.len());
    times.iter().sum()
}

/// Checks that sound takes little of the game's next two seconds of processor time.
#[track_caller]
fn stays_calm(screen: &Screen) {
    let path = format!("/proc/{}/stat", screen.game_id());
    let game_time = || time_used(&fs::read_to_string(&path).unwrap());
    let (before, until) = (sound_time(screen), game_time() + 200);
    screen.wait_for("two seconds of work", || game_time() >= until);
    let used = sound_time(screen).saturating_sub(before);
    assert!(used < 15, "{used} hundredths of a second");
}

fn make_the_server_the_default(screen: &Screen) {
    let socket = screen.sandbox.0.path().join("sound");
    let config = format!(
        "pcm.default {{ type pulse server \"unix:{}\" }}",
        socket.display()
    );
    screen.sandbox.write("alsa.conf", config);
}

#[track_caller]
fn quits_with_no_flood_of_errors(mut screen: Screen) {
    screen.quit("Escape Up Return");
    let errors = String::from_utf8(screen.sandbox.read("errors.txt")).unwrap();
    assert!(
        errors
            .lines()
            .filter(|line| !line.contains("DEBUG"))
            .count()
            <= 3
            && !errors.contains("panicked"),
        "{errors}"
    );
}

#[test]
fn sound_is_prompt_and_in_both_channels_and_comes_back_after_its_sink_or_its_server_has_gone() {
    let mut screen = Screen::new();
    make_the_server_the_default(&screen);
    screen
        .sandbox
        .write("still.toml", "ship.position = [683, 384]");
    // The game starts before there is any device.
    screen.open("--scenario still.toml");
    screen.run("xdotool search --name '^Deflection$' windowsize 320 240");
    let server = start_server(&screen);
    hear_on_a_new_sink(&screen, "speakers", 44_100);
    let mut readings = Vec::new();
    screen.wait_for("nine readings of the buffers", || {
        readings.extend(buffered(&screen));
        readings.len() == 9
    });
    readings.sort();
    assert!(readings[4] <= 25, "{readings:?} ms");

    pactl(&screen, "unload-module module-null-sink");
    stays_calm(&screen);
    hear_on_a_new_sink(&screen, "headphones", 48_000);

    drop(server);
    stays_calm(&screen);
    let _server = start_server(&screen);
    hear_on_a_new_sink(&screen, "again", 44_100);

    quits_with_no_flood_of_errors(screen);
}

#[test]
fn a_device_that_refuses_every_write_is_given_up_for_one_that_works() {
    let mut screen = Screen::new();
    // ALSA's file plugin copies what is played, and fails when the copy does.
    let config = "pcm.default { type file slave.pcm { type null } file \"/dev/full\" }";
    screen.sandbox.write("alsa.conf", config);
    screen
        .sandbox
        .write("still.toml", "ship.position = [683, 384]");
    screen.open("--scenario still.toml");
    screen.run("xdotool search --name '^Deflection$' windowsize 320 240");
    stays_calm(&screen);

    let _server = start_server(&screen);
    make_the_server_the_default(&screen);
    hear_on_a_new_sink(&screen, "speakers", 44_100);
    quits_with_no_flood_of_errors(screen);
}
