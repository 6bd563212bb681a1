use super::*;

const MODES: [&str; 5] = ["versus", "classic", "hunter", "orbit", "campaign"];

#[test]
fn two_and_four_peers_on_a_bad_network_print_the_same_bytes_in_each_mode() {
    for mode in MODES {
        for mut table in [2, 4].map(|players| Table::new(mode, players, 5, Weather::BAD)) {
            let players = table.peers.len();
            let out = table.agree(&Vec::from_iter(0..players), 5).remove(0).out;
            assert_eq!(
                events(&out).last().unwrap()["players"]
                    .as_array()
                    .unwrap()
                    .len(),
                players
            );
        }
    }
}

/// `cargo speed online` runs this. `DEFLECTION_GAMES` can name some, as `orbit:4,versus:2`. One such as
/// `orbit:4:usual` has the usual few ships.
#[test]
#[ignore = "it takes ten minutes"]
fn ten_minutes_of_each_mode() {
    let all = MODES.map(|mode| format!("{mode}:2,{mode}:4")).join(",");
    let games = std::env::var("DEFLECTION_GAMES").unwrap_or(all);
    let start = |game| {
        let parts: Vec<_> = str::split(game, ':').collect();
        let (mode, players) = (parts[0], parts[1].parse().unwrap());
        let table = match parts.get(2) {
            Some(_) => Table::with_rules(mode, "", players, 600, Weather::BAD),
            None => Table::new(mode, players, 600, Weather::BAD),
        };
        (game, table)
    };
    let mut tables: Vec<_> = games.split(',').map(start).collect();
    // Checking replays would take the processor from those that still play.
    let all_peers = tables.iter_mut().flat_map(|(_, table)| &mut table.peers);
    all_peers.for_each(|peer| drop(peer.running.0.wait()));
    for (game, mut table) in tables {
        let outcomes = table.agree(&Vec::from_iter(0..table.peers.len()), 600);
        println!("{game}, {} events", outcomes[0].out.lines().count());
        (outcomes.iter()).for_each(|it| println!("  {}", it.err.lines().last().unwrap()));
    }
}

#[test]
fn a_code_is_made_up_and_shown_and_a_guest_who_has_had_enough_leaves() {
    let host = Process::start(
        Sandbox::new(),
        "host --bind 127.0.0.1 --port 0 --mode classic --seconds 4",
    );
    host.wait_for("err", "\n");
    let invitation = host.text("err");
    let (_, command) = invitation.trim().split_once("deflection ").unwrap();
    let mut guest = Process::start(Sandbox::new(), &format!("{command} --seconds 1"));
    let [guest, host] = [guest.outcome(), { host }.outcome()];
    assert_eq!([guest.status, host.status], [Some(0); 2]);
    assert_eq!(events(&guest.out).last().unwrap()["tick"], 60);
    assert!(
        host.out.contains(r#""event":"left","player":1"#) && host.err.contains("Player 2 has left")
    );
}
