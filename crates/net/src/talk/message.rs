//! What passes between the host and a guest who is in. Each message is one packet, in `bincode`.

use bincode::Options;
use deflection_wire::MAX_PACKET_BYTES;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::room::{Room, SessionId, Status};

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
}

/// A message of `ggrs`. A guest names the slot that it is for, and the host the slot that it is
/// from: no guest has a way to name a sender.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Parcel {
    pub slot: u8,
    pub bytes: Vec<u8>,
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    (bincode::options().serialize(value)).expect("it writes to memory")
}

/// It must use all of `bytes`, and no length in them is believed beyond the bytes that follow it.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::options().deserialize(bytes).ok()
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
