//! The host's end: it admits guests, tells them how things stand, and passes their parcels on.

use std::{net::SocketAddr, time::Duration};

use deflection_game::MAX_PLAYERS;

use super::{
    GOODBYES, HEARTBEAT, SILENCE, Shared,
    door::{Door, Verdict},
    packet::{Greeting, Knock, Message, Parcel, Parting, Refusal, Seal, bundle},
};
use crate::{
    Code, Member,
    room::{Match, Room, SessionId, Status},
};

/// The terms go in pieces of this size, in bytes.
const PIECE_BYTES: usize = 1024;
/// How many pieces go with each heartbeat.
const PIECES: usize = 8;

pub(super) struct Host {
    door: Door,
    /// The guest in each slot. The first slot is the host's own, and stays empty.
    guests: [Option<AdmittedGuest>; MAX_PLAYERS],
    told_at: Duration,
    /// The room as it was last sent, without the details that change all the time.
    told: Room,
}

struct AdmittedGuest {
    address: SocketAddr,
    seal: Seal,
    heard_at: Duration,
    status: Status,
    /// The sequence number of `status`, so that a late one does not replace it.
    status_number: u64,
    terms_had: usize,
    /// The smoothed round trip, in milliseconds.
    ping: Option<f32>,
}

impl AdmittedGuest {
    fn send(&mut self, shared: &mut Shared, message: &Message) {
        (shared.packets).push((self.address, self.seal.write(message)));
    }
}

impl Host {
    pub fn new(code: &Code, version: &str) -> Self {
        Self {
            door: Door::new(code.key(), version.to_owned()),
            guests: Default::default(),
            told_at: Duration::ZERO,
            told: Room::default(),
        }
    }

    pub fn statuses(&self) -> [Option<Status>; MAX_PLAYERS] {
        (self.guests.each_ref()).map(|guest| guest.as_ref().map(|guest| guest.status))
    }

    pub fn first_seal(&mut self) -> Option<&mut Seal> {
        (self.guests.iter_mut().flatten().next()).map(|guest| &mut guest.seal)
    }

    pub fn receive(&mut self, shared: &mut Shared, from: SocketAddr, packet: &[u8]) {
        if let Some(greeting) = Greeting::read(packet) {
            let answer = match self.door.judge(from, greeting, shared.now) {
                Verdict::Ignore => None,
                Verdict::Answer(answer) => Some(answer),
                Verdict::Right(knock) => (self.admit(shared, from, &knock).err()).map(|why| {
                    let nonce = knock.nonce;
                    Greeting::Refused { nonce, why }
                }),
            };
            (shared.packets).extend(answer.map(|answer| (from, answer.write())));
            return;
        }
        let mut guests = self.guests.iter_mut().enumerate();
        let heard = guests.find_map(|(slot, guest)| {
            let guest = guest.as_mut().filter(|guest| guest.address == from)?;
            Some((slot, guest.seal.read(packet)?, guest))
        });
        let Some((slot, (number, message), guest)) = heard else {
            return;
        };
        guest.heard_at = shared.now;
        match message {
            Message::Status {
                status,
                terms_had,
                echo,
            } if number > guest.status_number => {
                (guest.status, guest.status_number) = (status, number);
                guest.terms_had = terms_had as usize;
                let ping = clock(shared).saturating_sub(echo).min(9999) as f32;
                guest.ping = Some(guest.ping.map_or(ping, |old| old + (ping - old) / 8.0));
            }
            Message::Parcels {
                session_id,
                parcels,
                ..
            } => self.route(shared, session_id, slot, parcels),
            Message::Bye(_) => self.guests[slot] = None,
            _ => {}
        }
    }

    pub fn poll(&mut self, shared: &mut Shared) {
        for slot in 1..MAX_PLAYERS {
            let is_silent = |guest: &AdmittedGuest| shared.now > guest.heard_at + SILENCE;
            if self.guests[slot].as_ref().is_some_and(is_silent) {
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
        if let Some(mut guest) = self.guests.get_mut(slot).and_then(Option::take) {
            (0..GOODBYES).for_each(|_| guest.send(shared, &Message::Bye(parting)));
        }
    }

    fn admit(&mut self, shared: &Shared, from: SocketAddr, knock: &Knock) -> Result<(), Refusal> {
        let room = shared.room.as_ref().ok_or(Refusal::Full)?;
        let free = (self.guests.iter_mut().take(room.size.into()).skip(1))
            .find(|guest| guest.is_none())
            .ok_or(Refusal::Full)?;
        if room.is_playing() {
            return Err(Refusal::Begun);
        }
        self.door.spend(knock);
        *free = Some(AdmittedGuest {
            address: from,
            seal: Seal::new(self.door.code_key(), knock, true),
            heard_at: shared.now,
            status: Status::default(),
            status_number: 0,
            terms_had: 0,
            ping: None,
        });
        Ok(())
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
            } else if let Some(guest) = &mut self.guests[to] {
                for message in bundle(session_id, settled, parcels) {
                    guest.send(shared, &message);
                }
            }
        }
    }

    fn list_members(&self, shared: &mut Shared) {
        let Some(room) = &mut shared.room else {
            return;
        };
        let next = room.next_game();
        let member = |status: &Status, ping: f32| Member {
            ping: ping.round() as u16,
            is_pausing: status.is_pausing,
            is_ready: status.ready_for == next,
        };
        room.members = (self.guests.each_ref()).map(|guest| {
            (guest.as_ref()).map(|guest| member(&guest.status, guest.ping.unwrap_or(0.0)))
        });
        room.members[0] = Some(member(&shared.status, 0.0));
    }

    fn tell(&mut self, shared: &mut Shared, room: &Room) {
        let clock = clock(shared);
        for (slot, guest) in (0..).zip(&mut self.guests) {
            let Some(guest) = guest else {
                continue;
            };
            let mut room = room.clone();
            if let Some(game) = &mut room.game
                && (game.is_over || game.session_id() == guest.status.session_id)
            {
                game.lineup.recent.clear();
            }
            guest.send(shared, &Message::Room { slot, clock, room });
            let terms = shared.terms.as_deref().unwrap_or_default();
            let lacking = terms.get(guest.terms_had..).unwrap_or_default();
            let pieces: Vec<_> = (lacking.chunks(PIECE_BYTES).take(PIECES).enumerate())
                .map(|(index, bytes)| Message::Terms {
                    offset: (guest.terms_had + index * PIECE_BYTES) as u32,
                    total: terms.len() as u32,
                    bytes: bytes.to_vec(),
                })
                .collect();
            pieces.iter().for_each(|piece| guest.send(shared, piece));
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
