//! A desktop's endpoint for play, and the socket that it is bound to.

use std::{
    future::pending,
    io::{self, ErrorKind},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
};

use deflection_wire::{Error, Relay, Role, secret};
use iroh::{Endpoint, RelayUrl, SecretKey};
use tokio::net::UdpSocket;

use super::socket::Socket;
use crate::endpoint::{builder, open_key, relays, with_relay};

/// An endpoint for play.
pub(crate) struct Bound {
    pub endpoint: Endpoint,
    pub address: Option<SocketAddr>,
    /// Its socket, if it has no relay.
    socket: Option<Socket>,
}

impl Bound {
    pub async fn open(role: &Role) -> Result<Self, Error> {
        let random = SecretKey::from_bytes(&secret());
        match role {
            Role::Host(address, None) => Self::alone(*address, open_key()).await,
            Role::GuestAt(host) => Self::alone((own_side(host.ip()), 0).into(), random).await,
            Role::Host(address, Some(relay)) => Self::at_relay(*address, relay, random).await,
            Role::GuestThrough(relay) => {
                let urls: Vec<RelayUrl> = relays(relay)?.urls();
                let ip = urls.first().and_then(|url| url.host_str()?.parse().ok());
                let own = ip.map_or(Ipv4Addr::UNSPECIFIED.into(), own_side);
                Self::at_relay((own, 0).into(), relay, random).await
            }
        }
    }

    /// Waits for the system to refuse a guest's packet to the host.
    pub async fn refusal(&self, role: &Role) -> Error {
        let (Role::GuestAt(host), Some(socket)) = (role, &self.socket) else {
            return pending().await;
        };
        let mut refusals = socket.refusal.subscribe();
        let refusal = refusals.wait_for(Option::is_some).await;
        match refusal.ok().and_then(|kind| *kind) {
            Some(
                ErrorKind::NetworkUnreachable | ErrorKind::HostUnreachable | ErrorKind::NetworkDown,
            ) => Error::NoRoute(*host),
            _ => Error::Forbidden(*host),
        }
    }

    async fn alone(address: SocketAddr, key: SecretKey) -> Result<Self, Error> {
        let udp = bind(address).await?;
        let (address, socket) = (udp.local_addr().ok(), Socket::new(udp));
        let builder = builder(key).add_custom_transport(Arc::new(socket.clone()));
        Ok(Self {
            endpoint: builder.bind().await.map_err(Error::system)?,
            address,
            socket: Some(socket),
        })
    }

    async fn at_relay(address: SocketAddr, relay: &Relay, key: SecretKey) -> Result<Self, Error> {
        // iroh's own error does not say what is wrong with an address.
        drop(bind(address).await?);
        let builder = with_relay(builder(key), relay)?.bind_addr(address);
        let endpoint = builder.map_err(Error::system)?.bind().await;
        let endpoint = endpoint.map_err(Error::system)?;
        Ok(Self {
            address: endpoint.bound_sockets().first().copied(),
            endpoint,
            socket: None,
        })
    }
}

/// Where to bind, to call this address. A game on this machine alone opens nothing to the network.
fn own_side(other: IpAddr) -> IpAddr {
    match (other, other.is_loopback()) {
        (IpAddr::V4(_), true) => Ipv4Addr::LOCALHOST.into(),
        (IpAddr::V4(_), false) => Ipv4Addr::UNSPECIFIED.into(),
        (IpAddr::V6(_), true) => Ipv6Addr::LOCALHOST.into(),
        (IpAddr::V6(_), false) => Ipv6Addr::UNSPECIFIED.into(),
    }
}

async fn bind(address: SocketAddr) -> Result<UdpSocket, Error> {
    let refused = |cause: io::Error| Error::Listen {
        address,
        cause: match cause.kind() {
            ErrorKind::AddrInUse => "another program uses that port".into(),
            ErrorKind::AddrNotAvailable => "this machine has no such address".into(),
            _ => cause.to_string(),
        },
    };
    UdpSocket::bind(address).await.map_err(refused)
}
