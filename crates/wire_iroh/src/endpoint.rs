//! How iroh is set up: its keys, its limits, and the only relays that it may call.

use std::{any::Any, net::SocketAddr, sync::Arc, time::Duration};

use argon2::{Algorithm, Argon2, Params, Version};
use deflection_wire::{Code, Error, MAX_WELCOME_BYTES, Relay};
use iroh::{
    Endpoint, EndpointAddr, EndpointId, NetReportConfig, RelayConfig, RelayMap, RelayMode,
    RelayUrl, SecretKey, TransportAddr,
    endpoint::{Builder, Controller, ControllerFactory, QuicTransportConfig, presets::Minimal},
};
use iroh_base::CustomAddr;
use n0_future::time::timeout;
use web_time::Instant;

use crate::platform::{with_trust, work_aside};

pub(super) const PROTOCOL: &[u8] = b"deflection";
/// How long a relay has to answer.
const RELAY_PATIENCE: Duration = Duration::from_secs(10);
/// Tells our addresses from those of any other transport.
pub(super) const TRANSPORT: u64 = u32::from_be_bytes(*b"DFLN") as u64;
/// The most bytes of packets that wait, or are on their way, in each direction of a connection.
const WINDOW: usize = 64 * 1024;

/// The key of every host that has no relay. A guest must name a key to call, and one that came from a
/// short code would give that away. It proves nothing: each connection still has keys of its own, and
/// the proof of the code is tied to those.
pub(super) fn open_key() -> SecretKey {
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
    work_aside(derive).await?.map_err(Error::system)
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

/// An address as iroh takes it.
pub(super) fn wrap(address: SocketAddr) -> CustomAddr {
    CustomAddr::from_parts(TRANSPORT, address.to_string().as_bytes())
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

pub(super) fn relays(relay: &Relay) -> Result<RelayMap, Error> {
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

pub(super) fn with_relay(builder: Builder, relay: &Relay) -> Result<Builder, Error> {
    let mut probes = NetReportConfig::minimal();
    probes.https_probes = true;
    Ok(with_trust(builder)?
        .relay_mode(RelayMode::Custom(relays(relay)?))
        .net_report_config(probes))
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
    let builder = Endpoint::builder(Minimal);
    #[cfg(not(target_family = "wasm"))]
    let builder = builder.clear_ip_transports();
    (builder.secret_key(key))
        .relay_mode(RelayMode::Disabled)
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
