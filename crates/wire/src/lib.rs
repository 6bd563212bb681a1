//! Encrypted connections between a host and the guests who know its code, on iroh.
//!
//! A [`Wire`] takes [`Order`]s and tells of [`Event`]s, and knows nothing of the game. It finds the host,
//! proves the code, and connects a guest again after any break. `docs/online.md` has the protocol.

mod address;
mod code;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod error;
#[cfg(target_family = "wasm")]
mod page;
mod plan;
mod signals;

#[cfg(not(target_family = "wasm"))]
pub use self::desktop::Wire;
#[cfg(target_family = "wasm")]
pub use self::page::Wire;
pub use self::{
    address::{DEFAULT_PORT, addresses_to_give_out, resolve},
    code::Code,
    error::{Error, printable},
    plan::{Plan, Relay, Role},
    signals::{Event, HOST, MAX_PACKET_BYTES, MAX_WELCOME_BYTES, Order, Parting, Traffic, Who},
};
