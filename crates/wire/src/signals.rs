//! What passes between a wire and its owner.

use bincode::Options;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Code, Error, printable};

/// The longest packet that a wire is sure to carry. With QUIC's own bytes it crosses any network in one piece.
pub const MAX_PACKET_BYTES: usize = 1100;
/// The most that a host can give a guest as it is admitted.
pub const MAX_WELCOME_BYTES: usize = 64 * 1024;

/// Names the other end. A guest keeps its number when it connects again, and no two have the same.
pub type Who = u32;
/// The number by which a guest knows the host.
pub const HOST: Who = 0;

/// What a wire tells its owner.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// A fiftieth of a second has passed.
    Tick,
    /// To a host: guests can find it now.
    Listening,
    /// To a host: a new guest has proved that it knows the code. It waits to be admitted or dismissed.
    Knocked(Who),
    /// To a guest: it is in, and this is what the host gave it.
    Admitted(Vec<u8>),
    /// A packet has come. Packets can be lost and can overtake each other, but none is forged or comes twice.
    Packet(Who, Vec<u8>),
    /// What has crossed a connection since it was last measured.
    Measured {
        /// The other end.
        who: Who,
        /// Whether its packets pass through no relay.
        is_direct: bool,
        /// The bytes each way.
        traffic: Traffic,
    },
    /// To a host: a guest has said goodbye.
    Left(Who),
    /// The wire can do no more.
    Failed(Error),
}

/// What an owner tells its wire.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Lets in a guest who has knocked, and gives it these bytes.
    Admit(Who, Vec<u8>),
    /// Sends a packet, unless it is lost.
    Send(Who, Vec<u8>),
    /// Ends a connection for good, and says why.
    Dismiss(Who, Parting),
    /// From now on new guests need this code. Those who are in stay.
    ChangeCode(Code),
}

/// Why one end has closed a connection.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Parting {
    /// The host has this version. It stays first in every release, so that any two can tell that they differ.
    OtherVersion(String),
    /// The guest's proof failed.
    WrongCode,
    /// Every seat is taken.
    Full,
    /// A game is under way.
    Begun,
    /// The player has gone.
    Leaving,
    /// The host has stopped waiting for the guest.
    Dropped,
    /// The host has removed the guest.
    Removed,
    /// The peers' games differ at this tick.
    Desync(u32),
}

impl Parting {
    /// What it means to a guest that has this version.
    pub fn for_guest(self, version: &str) -> Error {
        match self {
            Self::OtherVersion(theirs) => Error::OtherVersion {
                theirs: printable(&theirs, 40),
                ours: version.to_owned(),
            },
            Self::WrongCode => Error::WrongCode,
            Self::Full => Error::Full,
            Self::Begun => Error::Begun,
            Self::Leaving => Error::HostLeft,
            Self::Dropped => Error::Dropped,
            Self::Removed => Error::Removed,
            Self::Desync(tick) => Error::Desync { tick },
        }
    }
}

/// Bytes that have crossed the network, with the headers of QUIC, UDP and IPv4.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traffic {
    /// Those that this end has sent.
    pub sent: u64,
    /// Those that it has received.
    pub received: u64,
}

/// A value as it travels, in `bincode`.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    (bincode::options().serialize(value)).expect("it writes to memory")
}

/// Reads what [`encode`] wrote. The value must use all of `bytes`, and no length in them is
/// believed beyond the bytes that follow it.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::options().deserialize(bytes).ok()
}
