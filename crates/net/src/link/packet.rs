//! Packets, as bytes: a mark, a kind, a body in `bincode`, and a tag that covers them all.
//!
//! The tag of a greeting is a plain checksum. Once a guest is in, it is a keyed hash, with a key for
//! each guest and direction, and a sequence number makes each packet count once.

use bincode::Options;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::room::{Room, SessionId, Status};

/// The longest packet. It crosses any network in one piece.
pub(crate) const MAX_PACKET_BYTES: usize = 1200;
const MARK: &[u8; 4] = b"DFLN";
const GREETING: u8 = 0;
const SEALED: u8 = 1;
const TAG_BYTES: usize = 16;
/// Greetings are all this long, so no answer to a forged sender is longer than its question.
const GREETING_BYTES: usize = 112;
/// The most of a version's name that fits in a greeting.
pub(crate) const MAX_VERSION_BYTES: usize = 40;

/// A nonce, a cookie, a proof or a tag.
pub(crate) type Token = [u8; 16];

/// What passes before a guest is in. `Hello` and `OtherVersion` keep their places and fields in
/// every version, so that any two can tell that they differ.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Greeting {
    Hello {
        nonce: Token,
        version: String,
    },
    OtherVersion {
        nonce: Token,
        version: String,
    },
    /// The cookie shows that the guest gets packets at the address that it sends from.
    Challenge {
        nonce: Token,
        cookie: Token,
    },
    Knock(Knock),
    Refused {
        nonce: Token,
        why: Refusal,
    },
}

/// A guess at the code.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Knock {
    pub nonce: Token,
    pub cookie: Token,
    pub proof: Token,
    pub work: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Refusal {
    WrongCode,
    Full,
    Begun,
}

/// What passes between the host and a guest who is in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Message {
    /// To a guest. `clock` is the host's, in milliseconds.
    Room { slot: u8, clock: u32, room: Room },
    /// To the host. `echo` is the last `clock` plus the time since it came.
    Status {
        status: Status,
        terms_had: u32,
        echo: u32,
    },
    /// To a guest: a piece of the packed terms.
    Terms {
        offset: u32,
        total: u32,
        bytes: Vec<u8>,
    },
    /// In either direction: messages of `ggrs`. `settled` counts only from the host.
    Parcels {
        session_id: SessionId,
        settled: u32,
        parcels: Vec<Parcel>,
    },
    /// In either direction: the sender is closing the link.
    Bye(Parting),
}

/// A message of `ggrs`. A guest names the slot that it is for, and the host the slot that it is
/// from: no guest has a way to name a sender.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Parcel {
    pub slot: u8,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Parting {
    Leaving,
    Dropped,
    Desync { tick: u32 },
}

fn format() -> impl Options {
    bincode::DefaultOptions::new().allow_trailing_bytes()
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    format().serialize(value).expect("it writes to memory")
}

/// No length in `bytes` is believed beyond the bytes that follow it.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    format().deserialize(bytes).ok()
}

/// A keyed hash of some parts, all but the last of a fixed length.
pub(crate) fn digest(key: &[u8; 32], parts: &[&[u8]]) -> [u8; 32] {
    let mut hasher = blake3::Hasher::new_keyed(key);
    for part in parts {
        hasher.update(part);
    }
    hasher.finalize().into()
}

pub(crate) fn token(key: &[u8; 32], parts: &[&[u8]]) -> Token {
    let digest = digest(key, parts);
    std::array::from_fn(|index| digest[index])
}

/// Compares in a time that does not depend on where they differ.
pub(crate) fn are_same(a: &Token, b: &Token) -> bool {
    u128::from_le_bytes(*a) ^ u128::from_le_bytes(*b) == 0
}

fn wrap(kind: u8, key: &[u8; 32], body: &[u8]) -> Vec<u8> {
    let mut packet = [MARK, &[kind][..], body].concat();
    packet.extend(token(key, &[&packet]));
    packet
}

fn unwrap<'a>(kind: u8, key: &[u8; 32], packet: &'a [u8]) -> Option<&'a [u8]> {
    let (covered, tag) = packet.split_last_chunk::<TAG_BYTES>()?;
    let body = covered.strip_prefix(MARK)?.strip_prefix(&[kind])?;
    (packet.len() <= MAX_PACKET_BYTES && are_same(tag, &token(key, &[covered]))).then_some(body)
}

/// A greeting's packet around any body.
pub(crate) fn greeting_of(mut body: Vec<u8>) -> Vec<u8> {
    body.resize(GREETING_BYTES, 0);
    wrap(GREETING, &[0; 32], &body)
}

impl Greeting {
    pub fn write(&self) -> Vec<u8> {
        greeting_of(encode(self))
    }

    pub fn read(packet: &[u8]) -> Option<Self> {
        let body = unwrap(GREETING, &[0; 32], packet)?;
        decode(body).filter(|_| body.len() == GREETING_BYTES)
    }
}

/// The keys and sequence numbers at one end of the link between the host and one guest.
pub(crate) struct Seal {
    outward: [u8; 32],
    inward: [u8; 32],
    sent: u64,
    newest: u64,
    /// Bit `n` is set if the packet `n` before the newest has come.
    seen: u128,
}

impl Seal {
    pub fn new(code_key: &[u8; 32], knock: &Knock, is_host: bool) -> Self {
        let key = |is_hosts: bool| {
            let parts = [b"seal", &[is_hosts.into()][..], &knock.nonce, &knock.cookie];
            digest(code_key, &parts)
        };
        Self {
            outward: key(is_host),
            inward: key(!is_host),
            sent: 0,
            newest: 0,
            seen: 1,
        }
    }

    pub fn write(&mut self, message: &Message) -> Vec<u8> {
        self.write_bytes(&encode(message))
    }

    pub fn write_bytes(&mut self, message: &[u8]) -> Vec<u8> {
        self.sent += 1;
        let body = [&encode(&self.sent), message].concat();
        wrap(SEALED, &self.outward, &body)
    }

    /// The message and its sequence number, the first time that a packet comes whole.
    pub fn read(&mut self, packet: &[u8]) -> Option<(u64, Message)> {
        let (number, message): (u64, Message) = decode(unwrap(SEALED, &self.inward, packet)?)?;
        if number > self.newest {
            let shift = u32::try_from(number - self.newest).unwrap_or(u32::MAX);
            self.seen = self.seen.checked_shl(shift).unwrap_or(0);
            self.newest = number;
        }
        let bit = 1u128.checked_shl(u32::try_from(self.newest - number).ok()?)?;
        let is_new = self.seen & bit == 0;
        self.seen |= bit;
        is_new.then_some((number, message))
    }
}

/// Messages that carry `parcels`, each short enough for a packet.
pub(crate) fn bundle(session_id: SessionId, settled: u32, parcels: Vec<Parcel>) -> Vec<Message> {
    const ROOM: usize = MAX_PACKET_BYTES - 64;
    let size = |parcel: &Parcel| parcel.bytes.len() + 4;
    let mut bundles: Vec<Vec<Parcel>> = Vec::new();
    for parcel in parcels.into_iter().filter(|parcel| size(parcel) <= ROOM) {
        match bundles.last_mut() {
            Some(last) if last.iter().map(size).sum::<usize>() + size(&parcel) <= ROOM => {
                last.push(parcel);
            }
            _ => bundles.push(vec![parcel]),
        }
    }
    let message = |parcels| Message::Parcels {
        session_id,
        settled,
        parcels,
    };
    bundles.into_iter().map(message).collect()
}
