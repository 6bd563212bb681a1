//! A guest's end: it knocks, fetches the terms, and then reports its status.

use std::{collections::BTreeMap, net::SocketAddr, time::Duration};

use deflection_game::MAX_PLAYERS;

use super::{
    GOODBYES, HEARTBEAT, SILENCE, Shared,
    packet::{Greeting, Knock, MAX_VERSION_BYTES, Message, Parting, Refusal, Seal, Token, bundle},
};
use crate::{
    Code, Error,
    code::secret,
    room::{Room, Status},
    terms::{MAX_PACKED_BYTES, printable},
};

/// How long a guest knocks before it gives up.
pub(crate) const PATIENCE: Duration = Duration::from_secs(6);
/// How long it may take to get in and fetch the terms.
const LONGEST_ARRIVAL: Duration = Duration::from_secs(20);
/// The most pieces of the terms that wait for an earlier one.
const MAX_EARLY_PIECES: usize = 16;

pub(super) struct Guest {
    host: SocketAddr,
    code_key: [u8; 32],
    version: String,
    nonce: Token,
    /// The guess at the code and its seal, once the host has sent its challenge.
    knock: Option<(Knock, Seal)>,
    heard_at: Duration,
    told_at: Option<Duration>,
    told: Status,
    /// The sequence number of the room, so that a late one does not replace it.
    room_number: u64,
    /// The host's last clock, and when it came.
    clock: (u32, Duration),
    terms: Vec<u8>,
    early_pieces: BTreeMap<usize, Vec<u8>>,
}

impl Guest {
    pub fn new(host: SocketAddr, code: &Code, version: &str) -> Self {
        Self {
            host,
            code_key: code.key(),
            version: version.to_owned(),
            nonce: secret(),
            knock: None,
            heard_at: Duration::ZERO,
            told_at: None,
            told: Status::default(),
            room_number: 0,
            clock: (0, Duration::ZERO),
            terms: Vec::new(),
            early_pieces: BTreeMap::new(),
        }
    }

    pub fn seal(&mut self) -> Option<&mut Seal> {
        self.knock.as_mut().map(|(_, seal)| seal)
    }

    /// The sender's address is not looked at: a host with several may answer from another. The
    /// nonce or the seal shows whose a packet is.
    pub fn receive(&mut self, shared: &mut Shared, packet: &[u8]) {
        if let Some(greeting) = Greeting::read(packet) {
            if shared.room.is_none() {
                self.hear_greeting(shared, greeting);
            }
        } else if let Some((number, message)) = self.seal().and_then(|seal| seal.read(packet)) {
            self.heard_at = shared.now;
            self.hear(shared, number, message);
        }
    }

    pub fn poll(&mut self, shared: &mut Shared) {
        let now = shared.now;
        let is_in = shared.room.is_some();
        if is_in && now > self.heard_at + SILENCE {
            self.leave(shared);
            shared.ending = Some(Error::HostSilent);
            return;
        }
        if (!is_in && now > PATIENCE) || (shared.terms.is_none() && now > LONGEST_ARRIVAL) {
            shared.ending = Some(Error::NoAnswer(self.host));
            return;
        }
        let parcels = std::mem::take(&mut shared.outbox);
        for message in bundle(shared.status.session_id, 0, parcels) {
            self.send(shared, &message);
        }
        if self.told == shared.status && self.told_at.is_some_and(|at| now < at + HEARTBEAT) {
            return;
        }
        (self.told, self.told_at) = (shared.status, Some(now));
        if is_in {
            let (clock, came_at) = self.clock;
            let status = Message::Status {
                status: shared.status,
                terms_had: self.terms.len() as u32,
                echo: clock.saturating_add(now.saturating_sub(came_at).as_millis() as u32),
            };
            self.send(shared, &status);
        } else {
            let greeting = match &self.knock {
                Some((knock, _)) => Greeting::Knock(*knock),
                None => Greeting::Hello {
                    nonce: self.nonce,
                    version: self.version.clone(),
                },
            };
            shared.packets.push((self.host, greeting.write()));
        }
    }

    pub fn leave(&mut self, shared: &mut Shared) {
        (0..GOODBYES).for_each(|_| self.send(shared, &Message::Bye(Parting::Leaving)));
    }

    fn send(&mut self, shared: &mut Shared, message: &Message) {
        let packet = self.seal().map(|seal| seal.write(message));
        (shared.packets).extend(packet.map(|packet| (self.host, packet)));
    }

    fn hear_greeting(&mut self, shared: &mut Shared, greeting: Greeting) {
        match greeting {
            Greeting::Challenge { nonce, cookie }
                if nonce == self.nonce && self.knock.is_none() =>
            {
                let knock = Knock::new(&self.code_key, nonce, cookie);
                self.knock = Some((knock, Seal::new(&self.code_key, &knock, false)));
                self.told_at = None;
            }
            Greeting::OtherVersion { nonce, version } if nonce == self.nonce => {
                shared.ending = Some(Error::OtherVersion {
                    theirs: printable(&version, MAX_VERSION_BYTES),
                    ours: self.version.clone(),
                });
            }
            Greeting::Refused { nonce, why } if nonce == self.nonce => {
                shared.ending = Some(match why {
                    Refusal::WrongCode => Error::WrongCode,
                    Refusal::Full => Error::Full,
                    Refusal::Begun => Error::Begun,
                });
            }
            _ => {}
        }
    }

    fn hear(&mut self, shared: &mut Shared, number: u64, message: Message) {
        match message {
            Message::Room { slot, clock, room }
                if number > self.room_number
                    && room.is_sound()
                    && (1..MAX_PLAYERS).contains(&slot.into()) =>
            {
                (self.room_number, self.clock) = (number, (clock, shared.now));
                shared.slot = slot;
                shared.room = Some(keeping_settled(room, shared.room.as_ref()));
            }
            Message::Terms {
                offset,
                total,
                bytes,
            } if shared.terms.is_none() => {
                self.add_piece(shared, offset as usize, total as usize, bytes);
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
            Message::Bye(parting) => {
                shared.ending = Some(match parting {
                    Parting::Leaving => Error::HostLeft,
                    Parting::Dropped => Error::Dropped,
                    Parting::Desync { tick } => Error::Desync { tick },
                });
            }
            _ => {}
        }
    }

    fn add_piece(&mut self, shared: &mut Shared, offset: usize, total: usize, bytes: Vec<u8>) {
        if total > MAX_PACKED_BYTES || offset.saturating_add(bytes.len()) > total {
            self.leave(shared);
            shared.ending = Some(Error::Terms("its rules are too long".into()));
            return;
        }
        if offset >= self.terms.len() {
            self.early_pieces.insert(offset, bytes);
        }
        while let Some(piece) = self.early_pieces.remove(&self.terms.len()) {
            self.terms.extend(piece);
        }
        if self.early_pieces.len() > MAX_EARLY_PIECES {
            self.early_pieces.pop_last();
        }
        if self.terms.len() >= total {
            shared.terms = Some(self.terms.clone());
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
