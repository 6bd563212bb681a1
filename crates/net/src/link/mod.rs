//! The protocol between the host and its guests, with no socket and no clock: packets and the time go
//! in, and packets come out. Guests talk only to the host, who passes their parcels on.

mod door;
mod guest;
mod host;
pub(crate) mod packet;

use std::{net::SocketAddr, time::Duration};

use deflection_game::MAX_PLAYERS;

use self::{
    guest::Guest,
    host::Host,
    packet::{Parcel, Parting, Seal},
};
use crate::{
    Code, Error,
    room::{Room, SessionId, Status},
};

/// How often each end says how things stand, if nothing has changed.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// How long either end may be silent before it is taken for gone.
pub(crate) const SILENCE: Duration = Duration::from_millis(3500);
/// How many copies of a goodbye are sent. All go at once, since nobody stays to send it again.
const GOODBYES: usize = 6;
/// The most parcels that wait for a game that is too busy to take them.
const MAX_WAITING: usize = 2048;

/// A packet, and where it goes.
pub(crate) type Addressed = (SocketAddr, Vec<u8>);

/// One peer's end of the link.
pub(crate) struct Link {
    pub shared: Shared,
    side: Side,
}

enum Side {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

/// What the link and the peer above it both read and write.
#[derive(Default)]
pub(crate) struct Shared {
    /// The time since the link was made.
    pub now: Duration,
    /// This peer's slot.
    pub slot: u8,
    /// This peer's account of itself.
    pub status: Status,
    /// The host's account of the room. A guest has none until it is admitted.
    pub room: Option<Room>,
    /// The packed terms, once they are whole.
    pub terms: Option<Vec<u8>>,
    /// Parcels that have come, each with its sender's slot.
    pub inbox: Vec<(SessionId, Parcel)>,
    /// Parcels of `status.session_id` to send, each with its receiver's slot.
    pub outbox: Vec<Parcel>,
    /// Why the link has closed.
    pub ending: Option<Error>,
    packets: Vec<Addressed>,
}

impl Shared {
    fn deliver(&mut self, session_id: SessionId, parcel: Parcel) {
        if self.inbox.len() == MAX_WAITING {
            self.inbox.drain(..MAX_WAITING / 2);
        }
        self.inbox.push((session_id, parcel));
    }
}

impl Link {
    pub fn host(code: &Code, version: &str, size: u8, terms: Vec<u8>) -> Self {
        let mut room = Room {
            size,
            ..Room::default()
        };
        room.members[0] = Some(crate::Member::default());
        Self {
            shared: Shared {
                room: Some(room),
                terms: Some(terms),
                ..Shared::default()
            },
            side: Side::Host(Box::new(Host::new(code, version))),
        }
    }

    pub fn guest(host: SocketAddr, code: &Code, version: &str) -> Self {
        Self {
            shared: Shared::default(),
            side: Side::Guest(Box::new(Guest::new(host, code, version))),
        }
    }

    /// Takes in whatever came to the socket.
    pub fn receive(&mut self, from: SocketAddr, packet: &[u8], now: Duration) {
        self.shared.now = now;
        match &mut self.side {
            _ if self.shared.ending.is_some() => {}
            Side::Host(host) => host.receive(&mut self.shared, from, packet),
            Side::Guest(guest) => guest.receive(&mut self.shared, packet),
        }
    }

    /// Lets time pass, and gives the packets to send.
    pub fn poll(&mut self, now: Duration) -> Vec<Addressed> {
        self.shared.now = now;
        match &mut self.side {
            _ if self.shared.ending.is_some() => {}
            Side::Host(host) => host.poll(&mut self.shared),
            Side::Guest(guest) => guest.poll(&mut self.shared),
        }
        self.shared.outbox.clear();
        std::mem::take(&mut self.shared.packets)
    }

    /// Says goodbye and closes the link.
    pub fn close(&mut self, why: Error) {
        if self.shared.ending.is_some() {
            return;
        }
        let parting = match why {
            Error::Desync { tick } => Parting::Desync { tick },
            _ => Parting::Leaving,
        };
        match &mut self.side {
            Side::Host(host) => {
                (1..MAX_PLAYERS).for_each(|slot| host.dismiss(&mut self.shared, slot, parting));
            }
            Side::Guest(guest) => guest.leave(&mut self.shared),
        }
        self.shared.ending = Some(why);
    }

    /// For the host: each guest's last account of itself, by slot.
    pub fn statuses(&self) -> [Option<Status>; MAX_PLAYERS] {
        match &self.side {
            Side::Host(host) => host.statuses(),
            Side::Guest(_) => Default::default(),
        }
    }

    /// For the host: sends a guest away.
    pub fn dismiss(&mut self, slot: u8) {
        if let Side::Host(host) = &mut self.side {
            host.dismiss(&mut self.shared, slot.into(), Parting::Dropped);
        }
    }

    /// The seal of a guest's packets to the host, or of the host's to its first guest.
    pub fn seal(&mut self) -> Option<&mut Seal> {
        match &mut self.side {
            Side::Host(host) => host.first_seal(),
            Side::Guest(guest) => guest.seal(),
        }
    }
}
