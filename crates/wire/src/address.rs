//! Addresses as people type them and give them out.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs, UdpSocket};

use crate::Error;

/// The UDP port of a host who names none.
pub const DEFAULT_PORT: u16 = 7777;

/// The host that someone typed: a name or an IP address, with or without a port.
pub fn resolve(typed: &str) -> Result<SocketAddr, Error> {
    let typed = typed.trim();
    let unusable = |cause: String| Error::Address {
        typed: typed.to_owned(),
        cause,
    };
    let found = match typed.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => Ok(vec![SocketAddr::new(ip, DEFAULT_PORT)].into_iter()),
        Err(_) if typed.is_empty() => return Err(unusable("it is empty".into())),
        Err(_) if typed.contains(':') => typed.to_socket_addrs(),
        Err(_) => (typed, DEFAULT_PORT).to_socket_addrs(),
    };
    // A host listens on IPv4 unless told otherwise.
    let address = (found.map_err(|cause| unusable(cause.to_string()))?)
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or_else(|| unusable("the name has no address".into()))?;
    if address.port() == 0 {
        return Err(unusable("the port must be from 1 to 65535".into()));
    }
    if address.ip().is_unspecified() {
        return Err(unusable("it names no machine".into()));
    }
    Ok(address)
}

/// Where guests can find a host that listens on `bound`, with the default route's first. It asks the
/// system for the interfaces that are up and sends nothing, so an address beyond a router is not among them.
pub fn addresses_to_give_out(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let mut interfaces = own_ips();
    interfaces.retain(|interface| interface.is_ipv4() == bound.is_ipv4());
    if interfaces.iter().any(|interface| !interface.is_loopback()) {
        interfaces.retain(|interface| !interface.is_loopback());
    }
    let mut addresses: Vec<_> = (interfaces.iter())
        .map(|interface| SocketAddr::new(*interface, bound.port()))
        .collect();
    // Home routers give out 192.168.x.x. The other private ranges are often a container's or a VPN's.
    let is_at_home = |ip| matches!(ip, IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]));
    let usual = default_route(bound.ip());
    addresses.sort_by_key(|address| (Some(address.ip()) != usual, !is_at_home(address.ip())));
    if addresses.is_empty() {
        addresses.push(bound);
    }
    addresses
}

/// The address from which this machine would send to the internet. Choosing a route sends nothing.
fn default_route(any: IpAddr) -> Option<IpAddr> {
    // These are set aside for examples.
    let far = if any.is_ipv4() {
        "192.0.2.1:9"
    } else {
        "[2001:db8::1]:9"
    };
    let socket = UdpSocket::bind((any, 0)).ok()?;
    socket.connect(far).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

#[cfg(not(target_family = "wasm"))]
fn own_ips() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let up = interfaces
        .iter()
        .filter(|own| own.is_oper_up() || own.is_loopback());
    up.map(if_addrs::Interface::ip).collect()
}

#[cfg(target_family = "wasm")]
fn own_ips() -> Vec<IpAddr> {
    Vec::new()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_port_may_be_left_out() {
        for (typed, meant) in [
            (" 127.0.0.1 ", "127.0.0.1:7777"),
            ("127.0.0.1:9", "127.0.0.1:9"),
            ("::1", "[::1]:7777"),
            ("[::1]", "[::1]:7777"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(resolve(typed).unwrap().to_string(), meant);
        }
    }

    #[test]
    fn what_can_be_no_host_is_refused() {
        for typed in [
            "",
            "127.0.0.1:0",
            "127.0.0.1:70000",
            "127.0.0.1:",
            "0.0.0.0",
        ] {
            assert!(
                matches!(resolve(typed), Err(Error::Address { .. })),
                "{typed}"
            );
        }
    }
}
