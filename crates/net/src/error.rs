//! Why online play did not start, or stopped.

use std::net::SocketAddr;

/// Why online play did not start, or stopped. Each reads as one line.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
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
    #[error("the game has begun: join when it is over")]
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
    #[error("the host has dropped this player, who held the game up")]
    Dropped,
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
