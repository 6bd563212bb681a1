//! The real window, playing through a PulseAudio server of its own that has a null sink.

use std::{fs, thread::sleep, time::Duration};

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

/// The milliseconds that the game's stream holds, as the server measures it.
fn buffered(screen: &Screen) -> Option<u32> {
    let streams = pactl(screen, "list sink-inputs");
    let microseconds = |label: &str| -> Option<u32> {
        streams
            .split_once(label)?
            .1
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    Some((microseconds("Buffer Latency:")? + microseconds("Sink Latency:")?) / 1000)
}

/// The hundredths of a second of processor time that the game's sound threads have used.
fn sound_time(screen: &Screen) -> u64 {
    let threads = fs::read_dir(format!("/proc/{}/task", screen.game_id())).unwrap();
    let stats = threads.filter_map(|it| fs::read_to_string(it.ok()?.path().join("stat")).ok());
    let names = ["(speaker)", "(cpal_alsa_out)", "(threaded-ml)"];
    let times: Vec<u64> = stats
        .filter(|stat| names.iter().any(|name| stat.contains(name)))
        .map(|stat| {
            stat.split(' ')
                .skip(13)
                .take(2)
                .map(|it| it.parse::<u64>().unwrap())
                .sum()
        })
        .collect();
    assert!((1..=5).contains(&times.len()), "{} threads", times.len());
    times.iter().sum()
}

#[track_caller]
fn stays_calm(screen: &Screen) {
    let before = sound_time(screen);
    sleep(Duration::from_secs(2));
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
        errors.lines().count() <= 3 && !errors.contains("panicked"),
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
    // A null sink that starts with no stream fills itself for two seconds, and reports them as delay.
    // It may do so again when a busy machine starves the stream, so there are three tries.
    let mut readings = Vec::new();
    let is_prompt = (0..3).any(|_| {
        sleep(Duration::from_secs(2));
        readings.clear();
        screen.wait_for("nine readings of the delay", || {
            readings.extend(buffered(&screen).filter(|delay| *delay > 0));
            readings.len() == 9
        });
        readings.sort();
        readings[4] <= 25
    });
    assert!(is_prompt, "{readings:?} ms");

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
