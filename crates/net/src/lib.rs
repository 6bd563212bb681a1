//! Deflection's online play, with no window: two to four peers run one game, with rollback.
//!
//! A [`Peer`] is one machine's part. Under it, `talk` is what the host and its guests say to each other,
//! `line` joins that to an encrypted wire, and `rollback` runs the game on `ggrs`. `docs/reference/online.md` has
//! the protocol, and what it does not protect.

mod compression;
mod fake_network;
pub mod fuzz;
mod history;
mod input;
mod invitation;
mod line;
mod peer;
mod rollback;
mod room;
mod seating;
mod talk;
mod terms;
#[cfg(test)]
mod tests;

pub use deflection_wire::{Code, DEFAULT_PORT, Error, Relay, Role, Traffic, resolve};
pub use input::Input;
pub use invitation::{Invitation, Invited};
pub use peer::{Hosting, News, Peer, Started, Wait, version};
pub use rollback::is_told_early;
pub use room::{LONGEST_WAIT, Member};
pub use seating::{Seat, SeatKey, Wish};
pub use terms::{SavedTerms, Terms};
