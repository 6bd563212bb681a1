use std::net::UdpSocket;

use deflection_game::{Mode, rules::RuleSheet};
use deflection_net::{Hosting, News, Peer, Role, SeatKey, Terms};

use super::*;

/// Checks that a guest is turned away with one line and status 1, with a window or without.
#[track_caller]
fn is_turned_away(address: SocketAddr, code: &str, words: &str) {
    for flags in ["--headless --seconds 1", ""] {
        let outcome = Sandbox::new().run(&format!("$D join {address} --code {code} {flags}"));
        assert_eq!(
            (outcome.status, &*outcome.out),
            (Some(1), ""),
            "{}",
            outcome.err
        );
        assert!(
            outcome.err.lines().count() == 1 && outcome.err.contains(words),
            "{}",
            outcome.err
        );
    }
}

#[test]
fn a_wrong_code_and_a_full_game_are_refused_and_the_game_is_none_the_worse() {
    let (host, address) = Process::host(Sandbox::new(), "--seconds 6");
    is_turned_away(address, "ABC124", "wrong code");
    let mut table = Table {
        peers: vec![host, Process::guest(address, 6)],
        proxies: Vec::new(),
    };
    table.peers[1].wait_for("out", "round");
    is_turned_away(address, "ABC123", "the game is full");
    table.agree(&[0, 1], 6);
}

#[test]
fn another_version_is_named() {
    let terms = Terms::new(Mode::Versus, RuleSheet::of(Mode::Versus));
    let hosting = Hosting {
        version: "7.0.0/9".to_owned(),
        ..Hosting::new(
            "127.0.0.1:0".parse().unwrap(),
            "ABC123".parse().unwrap(),
            terms,
        )
    };
    let host = Peer::host(&hosting).unwrap();
    is_turned_away(
        host.address().unwrap(),
        "ABC123",
        "another version of Deflection: it has 7.0.0/9",
    );
}

#[test]
fn no_answer_and_a_port_in_use_are_each_one_line() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    is_turned_away(address, "ABC123", &format!("no answer from {address}"));
    let outcome = Sandbox::new().run(&format!(
        "$D host --bind 127.0.0.1 --port {}",
        address.port()
    ));
    assert!(
        outcome.status == Some(1) && outcome.err.contains("another program uses that port"),
        "{outcome:?}"
    );
}

#[test]
fn bad_flags_and_rules_are_refused_before_anything_listens() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "versus.wins = 0");
    for (arguments, words) in [
        ("host --bind 127.0.0.1 --players 5", "--players"),
        ("host --bind 127.0.0.1 --mode range", "versus"),
        ("host --bind 127.0.0.1 --code a_b", "letters"),
        ("host --bind 127.0.0.1 --rules bad.toml", "versus.wins"),
        ("host --bind 127.0.0.1 --headless", "--seconds"),
        ("host --bind 127.0.0.1 --headless --seconds nan", "86400"),
        (
            "host --bind 127.0.0.1 --headless --seconds 1 --record .",
            "folder",
        ),
        ("join 127.0.0.1:99999 --code A", "address"),
        ("join 127.0.0.1", "--code"),
        ("host --bind 127.0.0.1 --wait 61", "--wait"),
        ("host --relay relay.example.org", "https://"),
        (
            "host --relay http://127.0.0.1:9 --code ABC123",
            "at least 12",
        ),
        ("join --relay http://127.0.0.1:9 ABC123", "at least 12"),
        (
            "join --relay http://127.0.0.1:9 127.0.0.1 --code A",
            "no address",
        ),
    ] {
        sandbox.refuses(&format!("$D {arguments}"), &[words]);
    }
}

#[test]
fn a_guest_who_is_killed_or_falls_silent_is_announced_and_the_rest_play_on() {
    let mut table = Table::new("hunter --wait 8", 4, 8, Weather::BAD);
    table.wait_for_play();
    table.peers[1].signal("KILL");
    table.proxies[2].set_cut(true);
    let outcomes = table.agree(&[0, 2], 8);
    let left = events(&outcomes[1].out)
        .into_iter()
        .filter(|it| it["event"] == "left");
    assert_eq!(left.count(), 2);
    let cut_off = table.peers[3].outcome();
    assert!(
        cut_off.status == Some(1) && cut_off.err.contains("connection to the host is lost"),
        "{}",
        cut_off.err
    );
}

#[test]
fn when_the_host_goes_the_game_ends_for_all_and_is_saved() {
    for (signal, words) in [
        ("KILL", "connection to the host is lost"),
        ("INT", "the host has left"),
    ] {
        let mut table = Table::new("versus --wait 8", 3, 600, Weather::FAIR);
        table.wait_for_play();
        table.peers[0].signal(signal);
        for guest in &mut table.peers[1..] {
            let outcome = guest.outcome();
            assert!(
                outcome.status == Some(1) && outcome.err.contains(words),
                "{}",
                outcome.err
            );
        }
        if signal == "INT" {
            assert_eq!(table.peers[0].outcome().status, Some(0));
        }
    }
}

#[test]
fn a_desync_is_reported_by_all_and_recorded() {
    let (mut host, address) =
        Process::host(Sandbox::new(), "--mode classic --players 3 --seconds 600");
    let mut guest = Process::guest(address, 600);
    let mut faulty = Peer::join(
        Role::GuestAt(address),
        &"ABC123".parse().unwrap(),
        SeatKey::made_up(),
    )
    .unwrap();
    let ending = (0..6000).find_map(|_| {
        sleep(Duration::from_millis(16));
        faulty.advance(&[]);
        match faulty.update().pop() {
            Some(News::Started(_)) => faulty.force_desync(),
            Some(News::Ended(why)) => return Some(why.to_string()),
            _ => {}
        }
        None
    });
    let words = "desync: the players' games differ at tick 60";
    assert_eq!(ending.as_deref(), Some(words));
    for peer in [&mut host, &mut guest] {
        let outcome = peer.outcome();
        assert!(
            outcome.status == Some(1) && outcome.err.contains(words),
            "{}",
            outcome.err
        );
        assert!(
            peer.sandbox
                .out("ls saves/replays")
                .ends_with("-desync.replay\n")
        );
    }
}

#[test]
fn junk_among_the_packets_changes_nothing() {
    let littered = Weather {
        has_junk: true,
        ..Weather::FAIR
    };
    let out = Table::new("versus", 3, 5, littered)
        .agree(&[0, 1, 2], 5)
        .remove(0)
        .out;
    assert!(!out.contains(r#""left""#));
}

#[test]
fn after_thirty_seconds_of_silence_all_play_on_together() {
    let mut table = Table::new("campaign", 3, 8, Weather::BAD);
    table.peers[2].wait_for("out", "upgraded");
    table.proxies[1].set_cut(true);
    table.peers[1].wait_for("err", "Waiting for player");
    sleep(Duration::from_secs(30));
    table.proxies[1].set_cut(false);
    let outcomes = table.agree(&[0, 1, 2], 8);
    assert!(!outcomes[0].out.contains(r#""left""#));
}

#[test]
fn a_host_who_is_cut_off_does_not_win() {
    let mut table = Table::new("versus --wait 5", 2, 600, Weather::FAIR);
    table.wait_for_play();
    table.proxies[0].set_cut(true);
    let host = table.peers[0].outcome();
    assert!(
        host.status == Some(1) && host.err.contains("nobody wins"),
        "{}",
        host.err
    );
    assert!(!host.out.contains(r#""left""#));
}

/// The same keys are held for many ticks, so in the clear the same bytes would come again and again.
#[test]
fn a_recording_shows_no_word_and_no_pattern() {
    let mut table = Table::new("classic", 2, 4, Weather::FAIR);
    table.agree(&[0, 1], 4);
    let recording = table.proxies[0].recording();
    for word in ["ABC123", &deflection_net::version()] {
        assert!(
            !recording
                .concat()
                .windows(word.len())
                .any(|own| own == word.as_bytes())
        );
    }
    // A packet begins with the number of its connection, and only those of QUIC's handshake have the high bit.
    let sealed = recording
        .iter()
        .filter(|packet| packet[0] < 0x80 && packet.len() > 40);
    let mut pieces = Vec::from_iter(sealed.flat_map(|packet| packet[21..].windows(8)));
    let count = pieces.len();
    pieces.sort_unstable();
    pieces.dedup();
    assert!(count > 10_000 && pieces.len() == count);
}
