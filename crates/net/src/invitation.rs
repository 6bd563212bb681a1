//! What a guest needs, to join a game.

use std::net::SocketAddr;

use deflection_wire::{Code, Relay, Role, addresses_to_give_out};

/// What a guest needs, to join a game.
#[derive(Debug, Clone)]
pub struct Invitation {
    /// The code. A guest has the one that it joined with.
    pub code: Code,
    /// The relay at which the code is enough, if there is one.
    pub relay: Option<Relay>,
    /// Otherwise the host's addresses, the likeliest first.
    pub addresses: Vec<SocketAddr>,
}

impl Invitation {
    /// The invitation that a peer in this role gives out. `bound` is the address of its socket.
    pub(crate) fn new(code: &Code, role: &Role, bound: Option<SocketAddr>) -> Self {
        let (relay, addresses) = match role {
            Role::Host(_, Some(relay)) | Role::GuestThrough(relay) => {
                (Some(relay.clone()), Vec::new())
            }
            Role::Host(asked, None) => (None, addresses_to_give_out(bound.unwrap_or(*asked))),
            Role::GuestAt(host) => (None, vec![*host]),
        };
        Self {
            code: code.clone(),
            relay,
            addresses,
        }
    }

    /// The relay, or else the likeliest address.
    pub fn place(&self) -> String {
        let address = || self.addresses.first().map(ToString::to_string);
        (self
            .relay
            .as_ref()
            .map(ToString::to_string)
            .or_else(address))
        .unwrap_or_default()
    }

    /// What follows a page's address in a link that joins, if there is a relay.
    pub fn fragment(&self) -> Option<String> {
        let code = &self.code;
        Some(match self.relay.as_ref()? {
            Relay::Public => format!("#join={code}"),
            Relay::At(url) => format!("#join={code}&relay={url}"),
        })
    }

    /// The commands that join, the likeliest first.
    pub fn commands(&self) -> Vec<String> {
        let code = &self.code;
        match &self.relay {
            Some(Relay::Public) => vec![format!("deflection join --internet {code}")],
            Some(Relay::At(url)) => vec![format!("deflection join --relay {url} {code}")],
            None => (self.addresses.iter())
                .map(|address| format!("deflection join {address} --code {code}"))
                .collect(),
        }
    }
}

/// What a link asks for. Nothing is called until the player agrees.
#[derive(Debug, Clone, PartialEq)]
pub struct Invited {
    /// The game to join. With none, the link only names a relay.
    pub code: Option<Code>,
    /// Where to meet.
    pub relay: Relay,
}
