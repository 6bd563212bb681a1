//! Peers that are joined by lists in place of wires, on a clock of their own: for tests and fuzzing.

use std::{net::Ipv4Addr, time::Duration};

use deflection_game::{Inputs, Mode, rules::RuleSheet};
use deflection_wire::{Event, HOST, MAX_PACKET_BYTES, Order, Role, Who};

use crate::{
    Code, Error, Hosting, Input, Invitation, News, Peer, SeatKey, Started, Terms, line::Line,
    talk::Talk,
};

pub const TICK: Duration = Duration::from_micros(16_667);

/// What is added to a peer's index, to ask for the input of a second player there.
pub const SECOND: usize = 100;

/// The host is the first of its ends, and knows each guest by its index.
pub struct FakeNetwork {
    pub ends: Vec<FakePeer>,
    pub now: Duration,
    /// Each packet takes between these many ticks, so they overtake each other.
    pub delay: [u32; 2],
    /// What is on its way: when it is due, and to which end.
    flying: Vec<(Duration, usize, Event)>,
    sent: u32,
}

/// A peer, and what its owner has had from it.
pub struct FakePeer {
    pub peer: Peer,
    pub started: Option<Box<Started>>,
    pub settled: Vec<Inputs>,
    pub ending: Option<Error>,
    /// Whether its packets get through.
    pub is_plugged: bool,
    /// Whether its owner runs. Its wire does either way.
    pub is_running: bool,
}

impl FakeNetwork {
    /// A network with a host and no guests.
    pub fn hosting(mode: Mode, people: usize) -> Self {
        Self::offering(Terms::new(mode, RuleSheet::of(mode)), people)
    }

    /// A network with no guests, and a host who offers these terms.
    pub fn offering(terms: Terms, people: usize) -> Self {
        let hosting = Hosting {
            people,
            ..Hosting::new((Ipv4Addr::LOCALHOST, 1).into(), Code::made_up(), terms)
        };
        let host = Peer::host_on(&hosting, |talk, _| Ok(Line::unplugged(talk)));
        let mut network = Self {
            ends: Vec::new(),
            now: Duration::ZERO,
            delay: [0, 0],
            flying: Vec::new(),
            sent: 0,
        };
        network.add(host.expect("the built-in rules are sound"));
        network.deliver(0, Event::Listening);
        network
    }

    /// A full room, a few ticks into its game.
    pub fn playing(mode: Mode, people: usize) -> Self {
        let mut network = Self::hosting(mode, people);
        for _ in 1..people {
            network.join();
            network.wait(0.2);
        }
        network.wait(0.5);
        network
    }

    /// Adds a guest who knows the code, and gives its index.
    pub fn join(&mut self) -> usize {
        self.join_as(self.ends.len())
    }

    /// Adds a guest on the machine that the guest with this index was on, and gives the new index.
    pub fn join_as(&mut self, machine: usize) -> usize {
        let talk = Talk::guest(SeatKey(machine.to_le_bytes().into()));
        let host = self.ends[0].peer.invitation();
        let invitation = Invitation::new(&host.code, &Role::GuestAt(host.addresses[0]), None);
        let index = self.add(Peer::on(Line::unplugged(talk), invitation));
        self.deliver(0, Event::Knocked(index as Who));
        index
    }

    fn add(&mut self, peer: Peer) -> usize {
        self.ends.push(FakePeer {
            peer,
            started: None,
            settled: Vec::new(),
            ending: None,
            is_plugged: true,
            is_running: true,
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
                    News::Ready => {}
                    News::Started(started) => {
                        (end.started, end.settled) = (Some(started), Vec::new())
                    }
                    News::Ended(why) => end.ending = Some(why),
                }
            }
            end.peer.advance(&[input(index), input(index + SECOND)]);
            end.settled
                .extend(std::iter::from_fn(|| end.peer.take_settled()));
        }
    }

    /// Lets a tick pass, sends what waits, and delivers what is due.
    pub fn carry(&mut self) {
        self.now += TICK;
        for (from, end) in self.ends.iter().enumerate() {
            let orders = end.peer.line.talk().poll(self.now);
            for (to, event) in orders.into_iter().filter_map(|order| heard_as(from, order)) {
                self.sent += 1;
                let [least, most] = self.delay;
                let ticks = least + self.sent.wrapping_mul(7919) % 101 % (most - least + 1);
                (self.flying).extend(end.is_plugged.then(|| (self.now + TICK * ticks, to, event)));
            }
        }
        let now = self.now;
        for (_, to, event) in Vec::from_iter(self.flying.extract_if(.., |(due, ..)| *due <= now)) {
            self.deliver(to, event);
        }
    }

    pub fn deliver(&self, to: usize, event: Event) {
        if self.ends[to].is_plugged {
            self.ends[to].peer.line.talk().hear(event, self.now);
        }
    }
}

/// The end that hears of an order of this one's, and what it hears.
fn heard_as(from: usize, order: Order) -> Option<(usize, Event)> {
    Some(match order {
        Order::Admit(who, terms) => (who as usize, Event::Admitted(terms)),
        Order::Send(who, packet) => {
            assert!(packet.len() <= MAX_PACKET_BYTES);
            (who as usize, Event::Packet(from as Who, packet))
        }
        Order::Dismiss(HOST, _) => (0, Event::Left(from as Who)),
        Order::Dismiss(who, why) => (who as usize, Event::Failed(why.for_guest(""))),
        Order::ChangeCode(_) => return None,
    })
}
