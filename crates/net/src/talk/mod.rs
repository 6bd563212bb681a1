//! What the host and its guests say to each other, with no socket and no clock: a wire's events and the
//! time go in, and orders for the wire come out. Guests talk only to the host, who passes their parcels on.

mod guest;
mod host;
pub(crate) mod message;

use std::time::Duration;

use deflection_game::MAX_PLAYERS;
use deflection_wire::{Event, Order, Parting, Traffic};

use self::{
    guest::Guest,
    host::Host,
    message::{Parcel, Ticks},
};
use crate::{
    Code, Error, SeatKey,
    room::{Room, SessionId, Status},
};

/// How often each end says how things stand, if nothing has changed.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// An end that has not been heard from for this long is called silent.
const SILENCE: Duration = Duration::from_millis(500);
/// The most parcels that wait for a game that is too busy to take them.
const MAX_WAITING: usize = 2048;

/// One peer's end of the talk.
pub(crate) struct Talk {
    pub shared: Shared,
    side: Side,
}

enum Side {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

/// What the talk and the peer above it both read and write.
#[derive(Default)]
pub(crate) struct Shared {
    /// The time since the talk began.
    pub now: Duration,
    /// This peer's slot.
    pub slot: u8,
    /// This peer's account of itself.
    pub status: Status,
    /// The host's account of the room. A guest has none until it is admitted.
    pub room: Option<Room>,
    /// The packed terms. A guest has none until it is admitted.
    pub terms: Option<Vec<u8>>,
    /// For the host: whether guests can find it.
    pub is_listening: bool,
    /// Whether each slot is silent. A guest knows that only of the host.
    pub silent: [bool; MAX_PLAYERS],
    /// For the host: the slots that hold the game up, and whether the last guest to go was dropped for that.
    pub late: [bool; MAX_PLAYERS],
    pub has_dropped: bool,
    /// Parcels that have come, each with its sender's slot.
    pub inbox: Vec<(SessionId, Parcel)>,
    /// Parcels of `status.session_id` to send, each with its receiver's slot.
    pub outbox: Vec<Parcel>,
    /// For a guest: settled ticks that have come.
    pub ticks: Vec<Ticks>,
    pub traffic: Traffic,
    /// Why the talk has ended.
    pub ending: Option<Error>,
    orders: Vec<Order>,
}

impl Shared {
    fn deliver(&mut self, session_id: SessionId, parcel: Parcel) {
        if self.inbox.len() == MAX_WAITING {
            self.inbox.drain(..MAX_WAITING / 2);
        }
        self.inbox.push((session_id, parcel));
    }
}

impl Talk {
    pub fn host(room: Room, terms: Vec<u8>) -> Self {
        Self {
            shared: Shared {
                room: Some(room),
                terms: Some(terms),
                ..Shared::default()
            },
            side: Side::Host(Box::default()),
        }
    }

    pub fn guest(key: SeatKey) -> Self {
        Self {
            shared: Shared::default(),
            side: Side::Guest(Box::new(Guest::new(key))),
        }
    }

    pub fn hear(&mut self, event: Event, now: Duration) {
        let shared = &mut self.shared;
        shared.now = now;
        if let Event::Measured { traffic, .. } = event {
            shared.traffic.sent += traffic.sent;
            shared.traffic.received += traffic.received;
        }
        match (event, &mut self.side) {
            _ if shared.ending.is_some() => {}
            (Event::Failed(why), _) => self.close(why),
            (event, Side::Host(host)) => host.hear(shared, event),
            (event, Side::Guest(guest)) => guest.hear(shared, event),
        }
    }

    /// Lets time pass, and gives the orders for the wire.
    pub fn poll(&mut self, now: Duration) -> Vec<Order> {
        self.shared.now = now;
        match &mut self.side {
            _ if self.shared.ending.is_some() => {}
            Side::Host(host) => host.poll(&mut self.shared),
            Side::Guest(guest) => {
                if let Err(why) = guest.poll(&mut self.shared) {
                    self.close(why);
                }
            }
        }
        self.shared.outbox.clear();
        std::mem::take(&mut self.shared.orders)
    }

    /// Says goodbye, and ends the talk.
    pub fn close(&mut self, why: Error) {
        if self.shared.ending.is_some() {
            return;
        }
        let parting = match why {
            Error::Desync { tick } => Parting::Desync(tick),
            _ => Parting::Leaving,
        };
        match self.side {
            Side::Host(_) => (1..MAX_PLAYERS).for_each(|slot| self.dismiss(slot, parting.clone())),
            Side::Guest(_) => {
                (self.shared.orders).push(Order::Dismiss(deflection_wire::HOST, parting))
            }
        }
        self.shared.ending = Some(why);
    }

    /// For the host: each guest's last account of itself, by slot. The room is made to agree with them.
    pub fn statuses(&mut self) -> [Option<Status>; MAX_PLAYERS] {
        match &self.side {
            Side::Host(host) => {
                host.list_members(&mut self.shared);
                host.statuses()
            }
            Side::Guest(_) => Default::default(),
        }
    }

    /// For the host: sends settled ticks to a guest.
    pub fn send_ticks(&mut self, slot: usize, ticks: Ticks) {
        if let Side::Host(host) = &self.side {
            host.send_ticks(&mut self.shared, slot, ticks);
        }
    }

    /// For the host: sends a guest away.
    pub fn dismiss(&mut self, slot: usize, parting: Parting) {
        if let Side::Host(host) = &mut self.side {
            host.dismiss(&mut self.shared, slot, parting);
        }
    }

    /// For the host: from now on new guests need this code.
    pub fn change_code(&mut self, code: Code) {
        self.shared.orders.push(Order::ChangeCode(code));
    }
}
