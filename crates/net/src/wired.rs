//! Peers that are joined by lists in place of sockets, on a clock of their own: for tests and fuzzing.

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use deflection_game::{Inputs, Mode, rules::RuleSheet};

use crate::{Code, Error, Hosting, Input, News, Peer, Terms, line::Line, link::Link};

pub const CODE: &str = "ABC123";
pub const TICK: Duration = Duration::from_micros(16_667);

/// The address of the peer with this index. The host's is 0.
pub fn address(index: usize) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, 1000 + index as u16).into()
}

pub struct FakeNetwork {
    pub ends: Vec<FakePeer>,
    pub now: Duration,
    /// Each packet takes between these many ticks, so they overtake each other.
    pub delay: [u32; 2],
    pub flying: Vec<PacketInFlight>,
    sent: u32,
}

/// A peer, and what its owner has had from it.
pub struct FakePeer {
    pub peer: Peer,
    pub player: Option<usize>,
    pub settled: Vec<Inputs>,
    pub ending: Option<Error>,
    /// Whether its packets get through.
    pub is_plugged: bool,
    /// Whether its owner runs. Its link does either way.
    pub is_running: bool,
    born: Duration,
}

#[derive(Clone)]
pub struct PacketInFlight {
    pub due: Duration,
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
}

impl FakeNetwork {
    /// A network with a host and no guests.
    pub fn hosting(mode: Mode, people: usize) -> Self {
        let terms = Terms {
            mode,
            sheet: RuleSheet::of(mode),
            computers: Vec::new(),
            last_tick: None,
        };
        let code = CODE.parse().expect("it is a code");
        let hosting = Hosting {
            people,
            ..Hosting::new(address(0), code, terms)
        };
        let host = Peer::host_on(&hosting, |link| Ok(Line::unplugged(link)));
        let mut wired = Self {
            ends: Vec::new(),
            now: Duration::ZERO,
            delay: [0, 0],
            flying: Vec::new(),
            sent: 0,
        };
        wired.add(host.expect("the built-in rules are sound"));
        wired
    }

    /// A full room, a few ticks into its game.
    pub fn playing(mode: Mode, people: usize) -> Self {
        let mut wired = Self::hosting(mode, people);
        for _ in 1..people {
            wired.join(CODE, &crate::version());
            wired.wait(0.2);
        }
        wired.wait(0.5);
        wired
    }

    /// Adds a guest, and gives its index.
    pub fn join(&mut self, code: &str, version: &str) -> usize {
        let code: Code = code.parse().expect("it is a code");
        let link = Link::guest(address(0), &code, version);
        self.add(Peer::on(Line::unplugged(link)))
    }

    fn add(&mut self, peer: Peer) -> usize {
        self.ends.push(FakePeer {
            peer,
            player: None,
            settled: Vec::new(),
            ending: None,
            is_plugged: true,
            is_running: true,
            born: self.now,
        });
        self.ends.len() - 1
    }

    /// Lets time pass, with no key pressed.
    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds * 60.0) as u32).for_each(|_| self.tick(|_| Input::default()));
    }

    /// One tick, with each peer's input by its index.
    pub fn tick(&mut self, input: impl FnMut(usize) -> Input) {
        self.run_owners(input);
        self.carry();
    }

    pub fn run_owners(&mut self, mut input: impl FnMut(usize) -> Input) {
        let ends = self.ends.iter_mut().enumerate();
        for (index, end) in ends.filter(|(_, end)| end.is_running) {
            for news in end.peer.update() {
                match news {
                    News::Admitted => {}
                    News::Started { player, .. } => {
                        (end.player, end.settled) = (Some(player), Vec::new())
                    }
                    News::Ended(why) => end.ending = Some(why),
                }
            }
            end.peer.advance(input(index));
            end.settled
                .extend(std::iter::from_fn(|| end.peer.take_settled()));
        }
    }

    /// Lets a tick pass, sends what waits, and delivers what is due.
    pub fn carry(&mut self) {
        self.now += TICK;
        for (index, end) in self.ends.iter().enumerate() {
            let packets = end.peer.line.link().poll(self.now - end.born);
            for (to, bytes) in packets.into_iter().filter(|_| end.is_plugged) {
                self.sent += 1;
                let [least, most] = self.delay;
                let due = self.now
                    + TICK * (least + self.sent.wrapping_mul(7919) % 101 % (most - least + 1));
                let from = address(index);
                self.flying.push(PacketInFlight {
                    due,
                    from,
                    to,
                    bytes,
                });
            }
        }
        let now = self.now;
        for packet in Vec::from_iter(self.flying.extract_if(.., |packet| packet.due <= now)) {
            self.deliver(packet.from, packet.to, &packet.bytes);
        }
    }

    pub fn deliver(&self, from: SocketAddr, to: SocketAddr, bytes: &[u8]) {
        let end = (self.ends.iter().enumerate())
            .find(|(index, end)| address(*index) == to && end.is_plugged);
        if let Some((_, end)) = end {
            let mut link = end.peer.line.link();
            link.receive(from, bytes, self.now - end.born);
        }
    }
}
