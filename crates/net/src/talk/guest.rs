//! A guest's end: it hears how things stand, and reports its status.

use std::time::Duration;

use deflection_game::MAX_PLAYERS;
use deflection_wire::{Event, HOST, Order, decode, encode};

use super::{
    HEARTBEAT, SILENCE, Shared,
    message::{Message, bundle},
};
use crate::{
    Error, SeatKey,
    room::{LONGEST_WAIT, Room, Status},
};

/// The most packets of ticks that wait for a game that is too busy to take them.
const MOST_TICKS_WAITING: usize = 64;

pub(super) struct Guest {
    key: SeatKey,
    heard_at: Duration,
    told_at: Option<Duration>,
    told: Status,
    /// The numbers of the last status that it sent, and of the room that it has.
    status_number: u64,
    room_number: u64,
    /// The host's last clock, and when it came.
    clock: (u32, Duration),
}

impl Guest {
    pub fn new(key: SeatKey) -> Self {
        Self {
            key,
            heard_at: Duration::ZERO,
            told_at: None,
            told: Status::default(),
            status_number: 0,
            room_number: 0,
            clock: (0, Duration::ZERO),
        }
    }

    pub fn hear(&mut self, shared: &mut Shared, event: Event) {
        match event {
            Event::Admitted(terms) => (shared.terms, self.heard_at) = (Some(terms), shared.now),
            Event::Packet(_, packet) if let Some(message) = decode(&packet) => {
                self.heard_at = shared.now;
                self.read(shared, message);
            }
            _ => {}
        }
    }

    pub fn poll(&mut self, shared: &mut Shared) -> Result<(), Error> {
        let (now, silence) = (shared.now, shared.now.saturating_sub(self.heard_at));
        let Some(terms) = &shared.terms else {
            return Ok(());
        };
        if silence > shared.room.as_ref().map_or(LONGEST_WAIT, Room::patience) {
            return Err(Error::HostSilent);
        }
        shared.silent[0] = silence > SILENCE;
        let parcels = std::mem::take(&mut shared.outbox);
        let mut messages = bundle(shared.status.session_id, 0, parcels);
        let is_due =
            self.told != shared.status || self.told_at.is_none_or(|at| now >= at + HEARTBEAT);
        if is_due {
            (self.told, self.told_at) = (shared.status, Some(now));
        }
        if is_due && shared.room.is_none() {
            messages.push(Message::Hello(self.key.pass(terms)));
        } else if is_due {
            self.status_number += 1;
            let (clock, came_at) = self.clock;
            messages.push(Message::Status {
                number: self.status_number,
                status: shared.status,
                echo: clock.saturating_add(now.saturating_sub(came_at).as_millis() as u32),
            });
        }
        let packets = messages.iter().map(encode);
        (shared.orders).extend(packets.map(|packet| Order::Send(HOST, packet)));
        Ok(())
    }

    fn read(&mut self, shared: &mut Shared, message: Message) {
        match message {
            Message::Room {
                number,
                slot,
                clock,
                room,
            } if number > self.room_number
                && room.is_sound()
                && (1..MAX_PLAYERS).contains(&slot.into()) =>
            {
                (self.room_number, self.clock) = (number, (clock, shared.now));
                shared.slot = slot;
                shared.room = Some(keeping_settled(room, shared.room.as_ref()));
            }
            Message::Parcels {
                session_id,
                settled,
                parcels,
            } => {
                let game = shared.room.as_mut().and_then(|room| room.game.as_mut());
                if let Some(game) = game.filter(|game| game.session_id() == session_id) {
                    game.settled = game.settled.max(settled);
                }
                (parcels.into_iter()).for_each(|parcel| shared.deliver(session_id, parcel));
            }
            Message::Ticks(ticks) if shared.ticks.len() < MOST_TICKS_WAITING => {
                shared.ticks.push(ticks)
            }
            _ => {}
        }
    }
}

/// A parcel sent after this room may have come before it, with a later settled tick.
fn keeping_settled(mut room: Room, old: Option<&Room>) -> Room {
    if let (Some(game), Some(old)) = (&mut room.game, old.and_then(|old| old.game.as_ref()))
        && game.session_id() == old.session_id()
    {
        game.settled = game.settled.max(old.settled);
    }
    room
}
