//! The host's end: it seats guests, tells them how things stand, and passes their parcels on.

mod door;

use std::time::Duration;

use deflection_game::MAX_PLAYERS;
use deflection_wire::{Event, Order, Parting, Who, decode, encode};

use super::{
    HEARTBEAT, SILENCE, Shared,
    message::{Message, Parcel, Ticks, bundle},
};
use crate::{
    Member,
    room::{Match, Room, SessionId, Status},
    seating::Pass,
};

#[derive(Default)]
pub(super) struct Host {
    /// The guest in each slot. The first slot is the host's own, and stays empty.
    guests: [Option<SeatedGuest>; MAX_PLAYERS],
    /// The pass of whoever has each slot or had it last, unless they were removed.
    passes: [Option<Pass>; MAX_PLAYERS],
    /// Those who know the code and have no slot yet, and when each came.
    callers: Vec<(Who, Duration)>,
    told_at: Duration,
    /// The room as it was last sent, without the details that change all the time, and its number.
    told: Room,
    room_number: u64,
}

#[derive(Default)]
struct SeatedGuest {
    who: Who,
    heard_at: Duration,
    status: Status,
    status_number: u64,
    /// The smoothed round trip, in milliseconds.
    ping: Option<f32>,
    is_direct: bool,
}

impl SeatedGuest {
    fn send(&self, shared: &mut Shared, message: &Message) {
        shared.orders.push(Order::Send(self.who, encode(message)));
    }
}

impl Host {
    pub fn statuses(&self) -> [Option<Status>; MAX_PLAYERS] {
        (self.guests.each_ref()).map(|guest| guest.as_ref().map(|guest| guest.status))
    }

    fn find(&mut self, who: Who) -> Option<(usize, &mut SeatedGuest)> {
        let mut guests = self.guests.iter_mut().enumerate();
        guests.find_map(|(slot, guest)| {
            Some((slot, guest.as_mut().filter(|guest| guest.who == who)?))
        })
    }

    pub fn hear(&mut self, shared: &mut Shared, event: Event) {
        match event {
            Event::Listening => shared.is_listening = true,
            Event::Knocked(who) => self.admit(shared, who),
            Event::Packet(who, packet) => self.read(shared, who, &packet),
            Event::Measured { who, is_direct, .. } if let Some((_, guest)) = self.find(who) => {
                guest.is_direct = is_direct;
            }
            Event::Left(who) if let Some((slot, _)) = self.find(who) => {
                self.dismiss(shared, slot, Parting::Leaving);
            }
            _ => {}
        }
    }

    fn read(&mut self, shared: &mut Shared, who: Who, packet: &[u8]) {
        let message = decode(packet);
        if let Some(Message::Hello(pass)) = message {
            return self.seat(shared, who, pass);
        }
        let Some(((slot, guest), message)) = self.find(who).zip(message) else {
            return;
        };
        guest.heard_at = shared.now;
        match message {
            Message::Status {
                number,
                status,
                echo,
            } if number > guest.status_number => {
                (guest.status, guest.status_number) = (status, number);
                let ping = clock(shared).saturating_sub(echo).min(9999) as f32;
                guest.ping = Some(guest.ping.map_or(ping, |old| old + (ping - old) / 8.0));
            }
            Message::Parcels {
                session_id,
                parcels,
                ..
            } => self.route(shared, session_id, slot, parcels),
            _ => {}
        }
    }

    pub fn poll(&mut self, shared: &mut Shared) {
        self.dismiss_idle_callers(shared);
        let patience = shared.room.as_ref().map(Room::patience);
        for slot in 1..MAX_PLAYERS {
            let silence =
                (self.guests[slot].as_ref()).map(|guest| shared.now.saturating_sub(guest.heard_at));
            shared.silent[slot] = silence > Some(SILENCE);
            if silence > patience {
                self.dismiss(shared, slot, Parting::Dropped);
            }
        }
        let parcels = std::mem::take(&mut shared.outbox);
        self.route(shared, shared.status.session_id, 0, parcels);

        self.list_members(shared);
        let Some(room) = shared.room.clone() else {
            return;
        };
        let news = without_detail(room.clone());
        if news != self.told || shared.now >= self.told_at + HEARTBEAT {
            (self.told, self.told_at) = (news, shared.now);
            self.tell(shared, &room);
        }
    }

    pub fn dismiss(&mut self, shared: &mut Shared, slot: usize, parting: Parting) {
        if let Some(guest) = self.guests.get_mut(slot).and_then(Option::take) {
            self.passes[slot].take_if(|_| parting == Parting::Removed);
            shared.has_dropped = parting == Parting::Dropped;
            shared.orders.push(Order::Dismiss(guest.who, parting));
        }
    }

    pub fn send_ticks(&self, shared: &mut Shared, slot: usize, ticks: Ticks) {
        if let Some(guest) = &self.guests[slot] {
            guest.send(shared, &Message::Ticks(ticks));
        }
    }

    /// Sends each parcel where it is meant to go, marked with the slot that it came from.
    fn route(
        &mut self,
        shared: &mut Shared,
        session_id: SessionId,
        from: usize,
        parcels: Vec<Parcel>,
    ) {
        let game = shared.room.as_ref().and_then(|room| room.game.as_ref());
        let Some(&Match { settled, .. }) = game.filter(|game| game.session_id() == session_id)
        else {
            return;
        };
        let mut sorted: [Vec<Parcel>; MAX_PLAYERS] = Default::default();
        for Parcel { slot, bytes } in parcels {
            if let Some(pile) = (sorted.get_mut(usize::from(slot))).filter(|_| slot != from as u8) {
                let slot = from as u8;
                pile.push(Parcel { slot, bytes });
            }
        }
        for (to, parcels) in sorted.into_iter().enumerate() {
            if to == 0 {
                (parcels.into_iter()).for_each(|parcel| shared.deliver(session_id, parcel));
            } else if let Some(guest) = &self.guests[to] {
                for message in bundle(session_id, settled, parcels) {
                    guest.send(shared, &message);
                }
            }
        }
    }

    pub fn list_members(&self, shared: &mut Shared) {
        let Some(room) = &mut shared.room else {
            return;
        };
        let next = room.next_game();
        let own = SeatedGuest {
            status: shared.status,
            is_direct: true,
            ..SeatedGuest::default()
        };
        // Each machine has one seat, and those that are left go to the first who want more.
        let mut spare =
            usize::from(room.size).saturating_sub(1 + self.guests.iter().flatten().count());
        room.members = std::array::from_fn(|slot| {
            let guest = self.guests[slot].as_ref().or((slot == 0).then_some(&own))?;
            let mut crew = guest.status.crew;
            crew[0].get_or_insert_default();
            for person in crew[1..].iter_mut().filter(|person| person.is_some()) {
                person.take_if(|_| spare == 0);
                spare = spare.saturating_sub(1);
            }
            Some(Member {
                ping: guest.ping.unwrap_or(0.0).round() as u16,
                is_direct: guest.is_direct,
                is_pausing: guest.status.is_pausing,
                is_ready: guest.status.ready_for == next,
                crew,
                is_late: shared.late[slot] || shared.silent[slot],
            })
        });
    }

    fn tell(&mut self, shared: &mut Shared, room: &Room) {
        self.room_number += 1;
        let (number, clock) = (self.room_number, clock(shared));
        for (slot, guest) in (0..).zip(&self.guests) {
            let Some(guest) = guest else {
                continue;
            };
            let room = room.clone();
            guest.send(
                shared,
                &Message::Room {
                    number,
                    slot,
                    clock,
                    room,
                },
            );
        }
    }
}

fn clock(shared: &Shared) -> u32 {
    shared.now.as_millis() as u32
}

/// The room without the pings and the settled tick, which can wait for a heartbeat.
fn without_detail(mut room: Room) -> Room {
    (room.members.iter_mut().flatten()).for_each(|member| member.ping = 0);
    room.game.iter_mut().for_each(|game| game.settled = 0);
    room
}
