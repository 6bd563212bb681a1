//! Coming back to a game, being removed from one, saving its run, and playing it in a hidden window.

use deflection_game::{Controls, Mode, Source, replay::Replay, rules::RuleSheet};
use deflection_net::{Hosting, Peer, Terms};

use super::{super::screen::Screen, *};

impl Process {
    /// Kills it, and starts another in its folder.
    fn restart(mut self, arguments: &str) -> Self {
        self.running.0.kill().unwrap();
        self.running.0.wait().unwrap();
        self.sandbox.out("rm -rf out err saves/replays");
        Self::start(self.sandbox, arguments)
    }
}

#[test]
fn a_guest_who_was_killed_has_its_ship_again_whether_or_not_the_others_went_on() {
    for (wait, moves) in [(60, &[][..]), (4, &["left", "rejoined"])] {
        let mut table = Table::new(&format!("classic --wait {wait}"), 3, 20, Weather::FAIR);
        table.wait_for_play();
        let killed = table.peers.pop().unwrap();
        killed.signal("KILL");
        if !moves.is_empty() {
            table.peers[0].wait_for("err", "has left");
        }
        let address = table.proxies[1].address;
        (table.peers).push(killed.restart(&format!("join {address} --code ABC123 --seconds 20")));
        let events = events(&table.agree(&[0, 1, 2], 20)[0].out);
        let is_move = |it: &&serde_json::Value| it["event"] == "left" || it["event"] == "rejoined";
        assert_eq!(
            Vec::from_iter(
                events
                    .iter()
                    .filter(is_move)
                    .map(|it| it["event"].as_str().unwrap())
            ),
            moves
        );
        let has_ship = |it: &serde_json::Value| it["kind"] == "ship" && it["player"] == 2;
        let mut since_leaving = events.iter().rev().take_while(|it| it["event"] != "left");
        assert!(since_leaving.any(|it| it["event"] == "spawned" && has_ship(it)));
        let sandbox = &table.peers[0].sandbox;
        sandbox.out("cp saves/replays/*.replay own.replay");
        let replay = Replay::read(Source::new("", &sandbox.read("own.replay"))).unwrap();
        let mut late = replay.inputs_after(900);
        assert!(late.any(|inputs| inputs.player(2) != Controls::default()));
    }
}

#[test]
fn one_who_is_removed_cannot_come_back_with_the_old_code_or_with_the_new() {
    let terms = Terms::new(Mode::Classic, RuleSheet::of(Mode::Classic));
    let hosting = Hosting::new(
        "127.0.0.1:0".parse().unwrap(),
        "ABC123".parse().unwrap(),
        terms,
    );
    let mut host = Peer::host(&hosting).unwrap();
    let address = host.address().unwrap();
    let play_until = |host: &mut Peer, guest: &Process, file: &str, words: &str| {
        let came = (0..6000).any(|_| {
            sleep(Duration::from_millis(16));
            host.update();
            host.advance(&[]);
            guest.text(file).contains(words)
        });
        assert!(came, "{words} never came: {}", guest.text("err"));
    };
    let mut guest = Process::guest(address, 600);
    play_until(&mut host, &guest, "out", r#""owner":"ship""#);
    host.remove(1);
    play_until(&mut host, &guest, "err", "the host has removed you");
    assert_eq!(guest.outcome().status, Some(1));
    let new = host.invitation().code.to_string();
    for (code, words) in [("ABC123", "wrong code"), (&new, "has no ship of yours")] {
        guest = guest.restart(&format!("join {address} --code {code} --seconds 1"));
        play_until(&mut host, &guest, "err", words);
    }
}

#[test]
fn when_the_host_is_killed_a_window_has_saved_the_run_and_it_can_be_hosted_again() {
    let mut screen = Screen::new();
    let (host, address) = Process::host(Sandbox::new(), "--mode campaign --wait 10 --seconds 600");
    let join = format!(
        "exec env RUST_LOG=screen=debug $D join {address} --code ABC123 --config-dir saves 2>errors.txt"
    );
    let guest = Running(screen.sandbox.command(&screen.line(&join)).spawn().unwrap());
    screen.reaches("Mods");
    screen.run("xdotool search --name '^Deflection$' windowfocus --sync");
    screen.keys("Return");
    host.wait_for("out", r#""event":"sector""#);
    screen.reaches("Playing");
    host.signal("KILL");
    screen.reaches("GameOver");
    drop(guest);
    screen
        .sandbox
        .out("$D replay --verify saves/replays/*.replay");
    let saved: toml::Table = screen
        .sandbox
        .out("cat saves/campaign.toml")
        .parse()
        .unwrap();
    assert!(!saved.contains_key("current"));

    let sandbox = std::mem::replace(&mut screen.sandbox, Sandbox::new());
    let (host, address) = Process::host(sandbox, "--resume --seconds 2 --record again.replay");
    assert_eq!(Process::guest(address, 2).outcome().status, Some(0));
    let out = events(&host.text("out"));
    assert!(
        out.iter().any(|it| it["event"] == "sector")
            && !out.iter().any(|it| it["event"] == "offered")
    );
    Sandbox::new().refuses(
        "$D host --bind 127.0.0.1 --resume --config-dir saves",
        &["no online run"],
    );
}

/// With vsync such a window gets no frames, and the host would drop it.
#[test]
fn under_wayland_a_guest_whose_window_is_hidden_plays_on() {
    let screen = Screen::new();
    let start = |line: &str| Running(screen.sandbox.command(line).spawn().unwrap());
    let _compositor = start(&screen.line(
        "exec weston --no-config --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so \
         --width=320 --height=200 --socket=wayland-test 2>errors.txt",
    ));
    screen.wait_for("the compositor", || {
        screen.sandbox.0.path().join("wayland-test").exists()
    });
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", "ship.reserve = 1000");
    let (mut host, address) = Process::host(
        sandbox,
        "--mode classic --rules rules.toml --wait 10 --seconds 20",
    );
    let wayland =
        "DBUS_SESSION_BUS_ADDRESS=unix:path=$PWD/no-bus WAYLAND_DISPLAY=wayland-test exec";
    let _guest = start(&format!(
        "{wayland} $D join {address} --code ABC123 --config-dir saves 2>>errors.txt"
    ));
    host.wait_for("out", r#""owner":"ship""#);
    // This shell shows only the newest window.
    let _cover = start(&format!("{wayland} weston-flower"));
    let outcome = host.outcome();
    assert!(
        outcome.status == Some(0) && !outcome.out.contains(r#""left""#),
        "{}",
        outcome.err
    );
}
