//! Why online play did not start, or stopped.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::{Code, Relay};

/// Why online play did not start, or stopped. Each reads as one line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    /// What was typed is no address.
    #[error("cannot use the address {typed:?}: {cause}")]
    Address {
        /// The address as it was typed.
        typed: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The system refused a socket.
    #[error("cannot listen on {address}: {cause}")]
    Listen {
        /// The address that was asked for.
        address: SocketAddr,
        /// The reason that the system gave.
        cause: String,
    },
    /// The system could not give something that a wire needs.
    #[error("cannot go online: {0}")]
    System(String),
    /// Anyone can try codes at a relay, so a short one would be found.
    #[error(
        "with a relay, a code needs at least {} letters and digits",
        Code::USUAL
    )]
    ShortCode,
    /// The system knows no way to the host's address.
    #[error("no route to {0}: check the address, and that this machine is on a network")]
    NoRoute(SocketAddr),
    /// The system would not send to the host.
    #[error(
        "this machine's system refuses to send to {0}: check its firewall, and that the game may use the network"
    )]
    Forbidden(SocketAddr),
    /// No relay answered.
    #[error("cannot reach {0}: check this machine's connection, or try another relay")]
    NoRelay(Relay),
    /// No host with this code answered at the relay.
    #[error("no game has that code at {0}: check the code, and that the host is still there")]
    NoGame(Relay),
    /// The host did not answer.
    #[error("no answer from {0}: check the address, and that the host's UDP port is open")]
    NoAnswer(SocketAddr),
    /// The host has another code.
    #[error("wrong code: ask the host for this game's code")]
    WrongCode,
    /// The two programs might not play alike.
    #[error("the host has another version of Deflection: it has {theirs}, and this is {ours}")]
    OtherVersion {
        /// The host's version.
        theirs: String,
        /// This program's version.
        ours: String,
    },
    /// Every seat is taken.
    #[error("the game is full")]
    Full,
    /// There is a free seat, but not in the middle of a game.
    #[error("the game has begun, and has no ship of yours: join when it is over")]
    Begun,
    /// The game on offer does not pass the limits that a file must.
    #[error("the host's game cannot be played: {0}")]
    Terms(String),
    /// The host said goodbye.
    #[error("the host has left")]
    HostLeft,
    /// The host's packets stopped.
    #[error("the connection to the host is lost")]
    HostSilent,
    /// The host went on without this guest.
    #[error("the host has stopped waiting for you")]
    Dropped,
    /// The host sent this guest away.
    #[error("the host has removed you from the game")]
    Removed,
    /// The host of a match has lost its last guest to silence. It may be the host that was cut off.
    #[error("the connection to the other players is lost, so nobody wins")]
    GuestsSilent,
    /// The host answers, but its game does not move.
    #[error("the host's game has stopped moving")]
    Stalled,
    /// Two peers made different games of the same inputs.
    #[error("desync: the players' games differ at tick {tick}")]
    Desync {
        /// The first check that failed. The cause is in the second or so before it.
        tick: u32,
    },
}

impl Error {
    /// The system could not give something, for this cause.
    pub fn system(cause: impl ToString) -> Self {
        Self::System(cause.to_string())
    }
}

/// A stranger's words as one short line, with nothing that a terminal would act on.
pub fn printable(words: &str, longest: usize) -> String {
    let plain = |letter: char| {
        if letter.is_ascii_graphic() {
            letter
        } else {
            ' '
        }
    };
    words.chars().take(longest).map(plain).collect()
}
