//! How a host and its guests are to meet.

use std::{fmt, net::SocketAddr, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Code, Error};

/// What a wire is opened with.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Plan {
    /// Which end it is.
    pub role: Role,
    /// What guests must know.
    pub code: Code,
    /// What the two ends must have in common.
    pub version: String,
}

impl Plan {
    /// Refuses a code that could be found by trying at a relay.
    pub fn check(&self) -> Result<(), Error> {
        let is_short = self.role.relay().is_some() && self.code.letters().len() < Code::USUAL;
        if is_short {
            Err(Error::ShortCode)
        } else {
            Ok(())
        }
    }
}

/// Which end a wire is, and how it meets the other.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A host that listens at this address. With a relay, guests find it there by the code alone.
    Host(SocketAddr, Option<Relay>),
    /// A guest that calls this address, and no other.
    GuestAt(SocketAddr),
    /// A guest that looks for the code's host at a relay.
    GuestThrough(Relay),
}

impl Role {
    /// The relay that it calls, if it calls one.
    pub fn relay(&self) -> Option<&Relay> {
        match self {
            Self::Host(_, relay) => relay.as_ref(),
            Self::GuestAt(_) => None,
            Self::GuestThrough(relay) => Some(relay),
        }
    }
}

/// A server that introduces players, and carries their packets if they cannot reach each other.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relay {
    /// The nearest of iroh's public relays.
    Public,
    /// The `iroh-relay` at this URL.
    At(String),
}

impl Relay {
    const LONGEST: usize = 200;

    /// Says who will be called, and what they will see.
    pub fn notice(&self) -> String {
        let whose = match self {
            Self::Public => ", which n0 runs at relay.n0.iroh.link",
            Self::At(_) => "",
        };
        format!(
            "This calls {self}{whose}. A relay sees the players' addresses, and when and how much they send, but not the code or the game."
        )
    }

    /// The relay that a setting names, which is the public ones if it is empty.
    pub fn of_setting(setting: &str) -> Result<Self, String> {
        match setting.trim() {
            "" => Ok(Self::Public),
            url => (url.parse()).map_err(|cause| format!("the setting `relay` is wrong: {cause}")),
        }
    }
}

impl FromStr for Relay {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let url = typed.trim().to_ascii_lowercase();
        let name = (url.strip_prefix("https://").or(url.strip_prefix("http://")))
            .map(|name| name.trim_end_matches('/'));
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ".:-_[]".contains(letter);
        match name {
            Some(name)
                if (1..Self::LONGEST).contains(&name.len()) && name.chars().all(is_plain) =>
            {
                Ok(Self::At(url.trim_end_matches('/').to_owned()))
            }
            _ => Err("a relay is a URL with no path, such as https://relay.example.org".into()),
        }
    }
}

impl fmt::Display for Relay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Public => out.write_str("iroh's public relays"),
            Self::At(url) => write!(out, "the relay at {url}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relay_is_a_plain_url() {
        let meant = Ok(Relay::At("http://[::1]:3340".into()));
        assert_eq!(" HTTP://[::1]:3340/ ".parse(), meant);
        for typed in [
            "",
            "relay.example.org",
            "https://",
            "https://a b",
            "https://a/b",
            "https://a;b",
        ] {
            assert!(typed.parse::<Relay>().is_err(), "{typed}");
        }
        assert_eq!(Relay::of_setting(" "), Ok(Relay::Public));
    }
}
