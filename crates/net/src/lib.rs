//! Deflection's online play, with no window: two to four peers run one game, with rollback.
//!
//! A [`Peer`] is one machine's part. Under it, `link` admits guests and carries sealed packets
//! between them and the host, `line` gives the link a socket and a thread, and `rollback` runs the
//! game on `ggrs`. `docs/online.md` has the protocol, and what it does not protect.

mod address;
mod code;
mod error;
pub mod fuzz;
mod input;
mod line;
mod link;
mod peer;
mod rollback;
mod room;
mod terms;
#[cfg(test)]
mod tests;
mod wired;

pub use address::{DEFAULT_PORT, addresses_to_give_out, resolve};
pub use code::Code;
pub use error::Error;
pub use input::Input;
pub use line::Traffic;
pub use peer::{Hosting, News, Peer, version};
pub use rollback::is_told_early;
pub use room::Member;
pub use terms::Terms;
