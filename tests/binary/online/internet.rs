//! Machines behind routers of their own, and a relay, all in network namespaces that nothing can leave.

use std::{env, path::Path};

use super::*;

/// Runs a script that has the functions of `routers.sh`.
#[track_caller]
fn internet(script: &str) -> Sandbox {
    internet_for(300, script)
}

/// The same, for at most this many seconds.
#[track_caller]
fn internet_for(patience: u32, script: &str) -> Sandbox {
    let relay = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tools/bin/iroh-relay");
    assert!(
        relay.is_file(),
        "there is no iroh-relay: `cargo ci` installs it"
    );
    let sandbox = Sandbox::new();
    sandbox.write("script.sh", [include_str!("routers.sh"), script].concat());
    sandbox.write("rules.toml", "ship.reserve = 1000");
    // All that it started ends with it.
    let apart = "unshare --user --map-root-user --net --mount-proc --pid --fork --kill-child";
    let outcome = sandbox.run(&format!(
        "IROH_RELAY='{}' PATH=$PATH:/usr/sbin timeout {patience} {apart} sh script.sh || {{ tail *.err *.log >&2; false; }}",
        relay.display()
    ));
    assert_eq!(outcome.status, Some(0), "{}", outcome.err);
    sandbox
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(file)).unwrap()
}

/// The packets that each of a machine's `nft` counters has seen.
fn counts(sandbox: &Sandbox, name: &str) -> Vec<u32> {
    let table = text(sandbox, &format!("{name}.counts"));
    let counts = table.split("packets ").skip(1);
    Vec::from_iter(counts.filter_map(|rest| rest.split(' ').next()?.parse().ok()))
}

/// Two homes whose routers have this flag play by the code alone. It gives what the guest said.
#[track_caller]
fn game(flag: &str, seconds: u32, meanwhile: &str) -> String {
    let sandbox = internet(&format!(
        "relay; home host 2 {flag}; home guest 3 {flag}
        at host host --relay $RELAY --mode classic --rules rules.toml --seconds {seconds} & host=$!
        wait_for host.err 'To join'
        at guest $(sed -n 's/To join: deflection //p' host.err) --seconds {seconds} & guest=$!
        {meanwhile}
        wait $host; wait $guest"
    ));
    let out = text(&sandbox, "host.out");
    assert!(out == text(&sandbox, "guest.out") && !out.contains(r#""left""#));
    assert_eq!(events(&out).last().unwrap()["tick"], 60 * seconds);
    for name in ["host", "guest"] {
        assert!(out.ends_with(&sandbox.out(&format!("$D replay --verify {name}/replays/*"))));
    }
    text(&sandbox, "guest.err")
}

#[test]
fn two_homes_meet_by_the_code_alone_and_play_directly_where_their_routers_allow() {
    let said = game("", 8, "");
    assert!(said.contains("directly"), "{said}");
}

#[test]
fn where_they_do_not_the_relay_carries_the_game() {
    let said = game("fully-random", 5, "");
    assert!(said.contains("through the relay"), "{said}");
}

#[test]
fn play_goes_on_when_the_guests_address_changes_and_when_the_hosts_does() {
    let moves = "wait_for guest.out '\"tick\":1[0-9][0-9],'; move guest 3 7
        wait_for guest.out '\"tick\":4[0-9][0-9],'; move host 2 7";
    game("", 12, moves);
}

/// `cargo speed routers` runs this. `DEFLECTION_PATHS` can name one of `direct` and `relayed`.
#[test]
#[ignore = "it takes ten minutes for each path, and more"]
fn four_homes_play_the_campaign_on_bad_lines() {
    let paths = env::var("DEFLECTION_PATHS").unwrap_or("direct,relayed".to_owned());
    for path in paths.split(',') {
        let flag = if path == "direct" { "" } else { "fully-random" };
        let sandbox = internet_for(3600, &format!(
            "relay; home host 2 {flag}; echo 'ship.hull = 1000' >rules.toml
            for number in 3 4 5; do home guest$number $number {flag}; impair guest$number; done
            at host host --relay $RELAY --mode campaign --players 4 --seed 1 --rules rules.toml --seconds 600 & all=$!
            wait_for host.err 'To join'
            for number in 3 4 5; do
              at guest$number $(sed -n 's/To join: deflection //p' host.err) --seconds 600 & all=\"$all $!\"
            done
            for one in $all; do wait $one; done"
        ));
        println!("{path}");
        for name in ["host", "guest3", "guest4", "guest5"] {
            assert!(text(&sandbox, &format!("{name}.out")) == text(&sandbox, "host.out"));
            println!(
                "  {}",
                text(&sandbox, &format!("{name}.err"))
                    .lines()
                    .last()
                    .unwrap()
            );
        }
    }
}

#[test]
fn each_failure_to_connect_names_its_cause() {
    let sandbox = internet(
        "relay; for number in 2 3 4 5 6; do home m$number $number; done
        code=AAAA-BBBB-CCCC
        ip -n m2 route delete default
        at m2 join 198.51.100.9 --code A --seconds 1 & all=$!
        ip netns exec m3 nft 'table ip own { chain out { type filter hook output priority 0; drop; }; }'
        at m3 join 198.51.100.9 --code A --seconds 1 & all=\"$all $!\"
        at m4 join --relay https://198.51.100.9 $code --seconds 1 & all=\"$all $!\"
        at m5 host --relay https://198.51.100.9 --seconds 1 & all=\"$all $!\"
        mkdir m6; echo \"relay = '$RELAY'\" >m6/settings.toml
        at m6 join --internet $code --seconds 1 & all=\"$all $!\"
        for one in $all; do wait $one || echo $? >>statuses; done",
    );
    assert_eq!(text(&sandbox, "statuses"), "1\n".repeat(5));
    for (name, words) in [
        ("m2", "no route to 198.51.100.9:7777"),
        ("m3", "system refuses to send"),
        ("m4", "cannot reach the relay at https://198.51.100.9"),
        ("m5", "cannot reach the relay at https://198.51.100.9"),
        (
            "m6",
            "no game has that code at the relay at https://198.51.100.1",
        ),
    ] {
        let said = text(&sandbox, &format!("{name}.err"));
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn through_a_forwarded_port_neither_sends_to_anyone_else_and_the_default_route_is_listed_first() {
    let sandbox = internet(
        r#"home host 2; home guest 3
        ip netns exec host-router nft 'table ip forward { chain in {
          type nat hook prerouting priority -100; udp dport 7777 dnat to 192.168.2.2; }; }'
        ip -n host link add spare type veth peer name idle
        ip -n host address add 192.168.0.9/24 dev spare
        ip -n host link add other type veth peer name end
        ip -n host address add 192.168.1.9/24 dev other
        ip -n host link set other up; ip -n host link set end up
        count() {
          ip netns exec $1 nft "table ip own { chain out { type filter hook output priority 0;
            ip daddr 198.51.100.$2 counter accept; counter; }; }"
        }
        count host 3; count guest 2
        at host host --code A --seconds 7 & host=$!
        wait_for host.err 'To join'
        at guest join 198.51.100.2 --code A --seconds 7
        wait $host
        for name in host guest; do ip netns exec $name nft list table ip own >$name.counts; done"#,
    );
    for name in ["host", "guest"] {
        assert!(matches!(counts(&sandbox, name)[..], [(100..), 0]), "{name}");
    }
    let said = text(&sandbox, "host.err");
    let addresses = Vec::from_iter(said.split(' ').filter(|word| word.ends_with(":7777")));
    assert_eq!(addresses, ["192.168.2.2:7777", "192.168.1.9:7777"]);
}

#[test]
fn a_relays_name_is_asked_only_of_the_systems_own_name_server() {
    let sandbox = internet(
        "relay; home host 2
        echo 'nameserver 198.51.100.9' >resolv.conf; mount --bind resolv.conf /etc/resolv.conf
        ip netns exec host nft 'table ip own { chain out { type filter hook output priority 0;
          ip daddr 198.51.100.9 counter accept; oifname wire counter; }; }'
        at host host --relay https://relay.test --seconds 1 || true
        ip netns exec host nft list table ip own >host.counts",
    );
    assert!(text(&sandbox, "host.err").contains("cannot reach the relay"));
    assert!(matches!(counts(&sandbox, "host")[..], [(1..), 0]));
}
