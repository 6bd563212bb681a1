//! How iroh is set up: its keys, its sockets, and the only relays that it may call.

use std::{
    any::Any,
    env,
    io::{self, ErrorKind},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
    time::{Duration, Instant},
};

use argon2::{Algorithm, Argon2, Params, Version};
use iroh::{
    Endpoint, EndpointAddr, EndpointId, NetReportConfig, RelayConfig, RelayMap, RelayMode,
    RelayUrl, SecretKey, TransportAddr,
    dns::DnsResolver,
    endpoint::{Builder, Controller, ControllerFactory, QuicTransportConfig, presets::Minimal},
    tls::CaTlsConfig,
};
use rustls_pki_types::{CertificateDer, pem::PemObject};
use tokio::{net::UdpSocket, task::spawn_blocking, time::timeout};

use super::socket::{Socket, wrap};
use crate::{Code, Error, MAX_WELCOME_BYTES, Relay, Role, code::secret};

pub(super) const PROTOCOL: &[u8] = b"deflection";
/// How long a relay has to answer.
const RELAY_PATIENCE: Duration = Duration::from_secs(10);
/// Names a PEM file with the certificate of whoever signed a relay's, where that is no public authority.
const AUTHORITY: &str = "DEFLECTION_RELAY_AUTHORITY";
/// The most bytes of packets that wait, or are on their way, in each direction of a connection.
const WINDOW: usize = 64 * 1024;

/// An endpoint for play.
pub(super) struct Bound {
    pub endpoint: Endpoint,
    pub address: Option<SocketAddr>,
    /// Its socket, if it has no relay.
    pub socket: Option<Socket>,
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

/// The key of every host that has no relay. A guest must name a key to call, and one that came from a
/// short code would give that away. It proves nothing: each connection still has keys of its own, and
/// the proof of the code is tied to those.
fn open_key() -> SecretKey {
    SecretKey::from_bytes(&blake3::derive_key("deflection open key", &[]))
}

/// The key of the door at which a host with a relay meets new guests. It takes 64 MB and a good part of a
/// second to work out, so that someone who sees it cannot try codes quickly.
pub(super) async fn door_key(code: &Code) -> Result<SecretKey, Error> {
    let code = code.clone();
    let derive = move || {
        let (params, mut key) = (Params::new(64 * 1024, 3, 1, None)?, [0; 32]);
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into(code.letters().as_bytes(), b"deflection door", &mut key)
            .map(|()| SecretKey::from_bytes(&key))
    };
    (spawn_blocking(derive).await.map_err(Error::system)?).map_err(Error::system)
}

/// The endpoint of that door, once it can be called. It has no socket, so it shows nobody the host's address.
pub(super) async fn open_door(code: &Code, relay: &Relay) -> Result<Endpoint, Error> {
    let builder = with_relay(builder(door_key(code).await?), relay)?;
    let door = builder.bind().await.map_err(Error::system)?;
    reach(&door, relay).await.map(|()| door)
}

/// Waits until an endpoint has reached its relay.
pub(super) async fn reach(endpoint: &Endpoint, relay: &Relay) -> Result<(), Error> {
    let online = timeout(RELAY_PATIENCE, endpoint.online()).await;
    online.map_err(|_| Error::NoRelay(relay.clone()))
}

/// Where to call a host that has no relay.
pub(super) fn at_address(address: SocketAddr) -> EndpointAddr {
    EndpointAddr::from_parts(open_key().public(), [TransportAddr::Custom(wrap(address))])
}

/// Where to call a key at a relay. Of several, it may be at any.
pub(super) fn at_relay(id: EndpointId, relay: &Relay) -> Result<EndpointAddr, Error> {
    let urls: Vec<RelayUrl> = relays(relay)?.urls();
    let places = urls.into_iter().map(TransportAddr::Relay);
    Ok(EndpointAddr::from_parts(id, places))
}

fn relays(relay: &Relay) -> Result<RelayMap, Error> {
    let Relay::At(typed) = relay else {
        return Ok(RelayMode::Default.relay_map());
    };
    let url = typed.parse::<RelayUrl>().map_err(|cause| Error::Address {
        typed: typed.clone(),
        cause: cause.to_string(),
    })?;
    // Only a relay with a certificate can tell a machine its address as the internet sees it.
    Ok(match url.scheme() {
        "https" => RelayConfig::from(url).into(),
        _ => RelayConfig::new(url, None).into(),
    })
}

fn with_relay(builder: Builder, relay: &Relay) -> Result<Builder, Error> {
    let mut authorities = CaTlsConfig::embedded();
    if let Some(path) = env::var_os(AUTHORITY) {
        let own = CertificateDer::from_pem_file(path)
            .map_err(|cause| Error::System(format!("cannot read {AUTHORITY}'s file: {cause}")))?;
        authorities = authorities.with_extra_roots([own]);
    }
    // Left to itself, iroh asks public name servers when the system's do not answer.
    let names = DnsResolver::builder()
        .with_system_defaults()
        .disable_fallback();
    let mut probes = NetReportConfig::minimal();
    probes.https_probes = true;
    Ok(builder
        .relay_mode(RelayMode::Custom(relays(relay)?))
        .net_report_config(probes)
        .dns_resolver(names.build())
        .ca_tls_config(authorities))
}

/// An endpoint with no socket, no relay and no directory. What a peer can make it hold is bounded.
pub(super) fn builder(key: SecretKey) -> Builder {
    let limits = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(1_u8.into())
        .max_concurrent_uni_streams(0_u8.into())
        .receive_window((2 * MAX_WELCOME_BYTES as u32).into())
        .datagram_receive_buffer_size(Some(WINDOW))
        .datagram_send_buffer_size(WINDOW / 4)
        .initial_rtt(Duration::from_millis(100))
        .keep_alive_interval(Duration::from_millis(500))
        .mtu_discovery_config(None)
        .congestion_controller_factory(Arc::new(Steady));
    (Endpoint::builder(Minimal).secret_key(key))
        .relay_mode(RelayMode::Disabled)
        .clear_ip_transports()
        .alpns(vec![PROTOCOL.to_vec()])
        .transport_config(limits.build())
}

/// Sends at the same rate whatever is lost. A game's rate is small and set by its ticks, and QUIC's usual
/// answer to bad Wi-Fi would cut that to less than four players need.
#[derive(Debug, Clone)]
struct Steady;

impl Controller for Steady {
    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, _: bool, _: u64, _: u64) {}

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        WINDOW as u64
    }

    fn initial_window(&self) -> u64 {
        self.window()
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self)
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

impl ControllerFactory for Steady {
    fn build(self: Arc<Self>, _: Instant, _: u16) -> Box<dyn Controller> {
        Box::new(Self)
    }
}
