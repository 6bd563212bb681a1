//! The readers of what is typed or pasted.

use deflection_net::{Code, Relay};

use crate::is_printable;

// It is part of the game's binary, which no other package can depend on.
#[path = "../../../src/link"]
mod link {
    pub mod read;
}

/// The query of a link.
pub fn link(bytes: &[u8]) -> bool {
    let link = link::read::Link::read(&String::from_utf8_lossy(bytes));
    link.inspect_err(|why| assert!(is_printable(why), "{why:?}"))
        .is_ok()
}

/// A code or a relay. A code that is accepted is read back from how it is shown.
pub fn invitation(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let (code, relay) = (text.parse::<Code>(), text.parse::<Relay>());
    match &code {
        Ok(code) => assert!(code.to_string().parse().as_ref() == Ok(code)),
        Err(why) => assert!(is_printable(why), "{why:?}"),
    }
    let shown = relay.as_ref().map_or_else(String::clone, Relay::to_string);
    assert!(is_printable(&shown), "{shown:?}");
    code.is_ok() || relay.is_ok()
}
