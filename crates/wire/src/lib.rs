//! What a game asks of its connections. A *wire* takes [`Order`]s and tells of [`Event`]s, and knows nothing
//! of the game. It finds the host, proves the code, and connects a guest again after any break.
//!
//! `deflection_wire_iroh` is the wire. A page fetches that only when it goes online, and reaches it
//! through the `Wire` here.

mod address;
mod code;
mod error;
#[cfg(target_family = "wasm")]
mod page;
mod plan;
mod signals;

#[cfg(target_family = "wasm")]
pub use self::page::Wire;
pub use self::{
    address::{DEFAULT_PORT, addresses_to_give_out, resolve},
    code::{Code, secret},
    error::{Error, printable},
    plan::{Plan, Relay, Role},
    signals::{
        Event, HOST, MAX_PACKET_BYTES, MAX_WELCOME_BYTES, Order, Parting, Traffic, Who, decode,
        encode,
    },
};
