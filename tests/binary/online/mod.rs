//! Real processes that play each other on loopback, through proxies.

mod failures;
mod games;
mod internet;
mod nothing_lost;
mod proxy;

use std::{net::SocketAddr, thread::sleep, time::Duration};

use self::proxy::{Proxy, Weather};
use super::{Outcome, Sandbox, events, screen::Running};

/// A headless peer, in a folder of its own.
struct Process {
    running: Running,
    sandbox: Sandbox,
}

impl Process {
    fn start(sandbox: Sandbox, arguments: &str) -> Self {
        let line = format!(
            "exec env --default-signal $D {arguments} --headless --config-dir saves >out 2>err"
        );
        let running = Running(sandbox.command(&line).spawn().unwrap());
        Self { running, sandbox }
    }

    /// A host on a free port, and its address.
    fn host(sandbox: Sandbox, arguments: &str) -> (Self, SocketAddr) {
        let host = Self::start(
            sandbox,
            &format!("host --bind 127.0.0.1 --port 0 --code ABC123 {arguments}"),
        );
        host.wait_for("err", "ABC123\n");
        let address = host
            .text("err")
            .split(' ')
            .find_map(|word| word.parse().ok());
        (host, address.unwrap())
    }

    fn guest(address: SocketAddr, seconds: u32) -> Self {
        Self::start(
            Sandbox::new(),
            &format!("join {address} --code abc123 --seconds {seconds}"),
        )
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8(self.sandbox.read(file)).unwrap()
    }

    #[track_caller]
    fn wait_for(&self, file: &str, words: &str) {
        let came = (0..3000).any(|_| {
            self.text(file).contains(words) || (sleep(Duration::from_millis(20)), false).1
        });
        assert!(came, "{words} never came: {}", self.text("err"));
    }

    fn signal(&self, name: &str) {
        self.sandbox
            .out(&format!("kill -{name} {}", self.running.0.id()));
    }

    /// Waits for it to end, and checks that it has saved a replay that verifies and ends as it did.
    #[track_caller]
    fn outcome(&mut self) -> Outcome {
        let status = self.running.0.wait().unwrap().code();
        let (out, err) = (self.text("out"), self.text("err"));
        assert!(!err.contains("panicked"), "{err}");
        let end = self
            .sandbox
            .out("$D replay --verify saves/replays/*.replay");
        assert!(out.ends_with(&end), "{end} {err}");
        Outcome { status, out, err }
    }
}

/// A host and its guests, each behind a proxy of its own.
struct Table {
    peers: Vec<Process>,
    proxies: Vec<Proxy>,
}

impl Table {
    /// The ships last, so that the whole time is play. More of the host's flags may follow the mode.
    fn new(mode: &str, players: usize, seconds: u32, weather: Weather) -> Self {
        let rules = match mode.split(' ').next() {
            Some("versus") => "versus.wins = 1000",
            Some("campaign") => "ship.hull = 1000",
            _ => "ship.reserve = 1000",
        };
        Self::with_rules(mode, rules, players, seconds, weather)
    }

    fn with_rules(mode: &str, rules: &str, players: usize, seconds: u32, weather: Weather) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("rules.toml", rules);
        let arguments = format!(
            "--mode {mode} --players {players} --seconds {seconds} --seed 1 --rules rules.toml"
        );
        let (host, address) = Process::host(sandbox, &arguments);
        let proxies: Vec<_> = (1..players as u64)
            .map(|seed| Proxy::to(address, weather, seed))
            .collect();
        let guests = proxies
            .iter()
            .map(|proxy| Process::guest(proxy.address, seconds));
        Self {
            peers: [host].into_iter().chain(guests).collect(),
            proxies,
        }
    }

    /// Waits until every peer has seen a shot.
    fn wait_for_play(&self) {
        (self.peers.iter()).for_each(|peer| peer.wait_for("out", r#""owner":"ship""#));
    }

    /// Checks that these peers end well at this second, with the same bytes, and gives what each said.
    #[track_caller]
    fn agree(&mut self, peers: &[usize], seconds: u32) -> Vec<Outcome> {
        let outcomes: Vec<_> = peers
            .iter()
            .map(|&peer| self.peers[peer].outcome())
            .collect();
        for outcome in &outcomes {
            assert_eq!(outcome.status, Some(0), "{}", outcome.err);
            assert!(outcome.out == outcomes[0].out, "{}", outcome.err);
        }
        let events = events(&outcomes[0].out);
        assert!(events.len() > 10 && events.last().unwrap()["tick"] == seconds * 60);
        outcomes
    }
}
