//! What passes between the host and a guest who is in. Each message is one packet, in `bincode`.

use deflection_wire::MAX_PACKET_BYTES;
use serde::{Deserialize, Serialize};

use crate::{
    room::{Room, SessionId, Status},
    seating::Pass,
};

/// Each `number` is higher than the last, so that a late message does not replace a newer one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Message {
    /// To a guest. `clock` is the host's, in milliseconds.
    Room {
        number: u64,
        slot: u8,
        clock: u32,
        room: Room,
    },
    /// To the host. `echo` is the last `clock` plus the time since it came.
    Status {
        number: u64,
        status: Status,
        echo: u32,
    },
    /// In either direction: messages of `ggrs`. `settled` counts only from the host.
    Parcels {
        session_id: SessionId,
        settled: u32,
        parcels: Vec<Parcel>,
    },
    /// To the host, until it has given the guest a slot.
    Hello(Pass),
    /// To a guest who is catching up.
    Ticks(Ticks),
}

/// Some of the settled ticks of a game, from this one on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ticks {
    pub game: u32,
    pub from: u32,
    pub packed: Vec<u8>,
}

/// A message of `ggrs`. A guest names the slot that it is for, and the host the slot that it is
/// from: no guest has a way to name a sender.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Parcel {
    pub slot: u8,
    pub bytes: Vec<u8>,
}

/// Messages that carry `parcels`, each short enough for a packet.
pub(crate) fn bundle(session_id: SessionId, settled: u32, parcels: Vec<Parcel>) -> Vec<Message> {
    const ROOM: usize = MAX_PACKET_BYTES - 24;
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
