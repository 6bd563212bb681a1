//! What both ends do with a connection: pass its packets on, measure it, and close it with a reason.

use std::time::Duration;

use deflection_wire::{Event, Parting, Traffic, Who, decode, encode};
use iroh::endpoint::{Connection, ConnectionError};
use n0_future::{future::yield_now, time::interval};
use tokio::select;

use crate::Owner;

const MEASURE_EVERY: Duration = Duration::from_millis(250);
/// What IPv4 and UDP add to each packet.
const HEADER_BYTES: u64 = 28;

pub(super) fn close(connection: &Connection, why: &Parting) {
    connection.close(0_u8.into(), &encode(why));
}

/// Closes it with no reason, so that the other end takes it for a break and not for a goodbye.
pub(super) fn abandon(connection: &Connection) {
    connection.close(0_u8.into(), &[]);
}

/// Why the other end has closed it, if it has and said why.
pub(super) fn parting(connection: &Connection) -> Option<Parting> {
    match connection.close_reason()? {
        ConnectionError::ApplicationClosed(close) => decode(&close.reason),
        _ => None,
    }
}

/// Tells the owner what comes, until the connection closes. It calls `heard` for each packet.
pub(super) async fn listen(connection: &Connection, who: Who, owner: &Owner, heard: impl Fn()) {
    let (mut measures, mut before) = (interval(MEASURE_EVERY), Traffic::default());
    loop {
        select! {
            packet = connection.read_datagram() => {
                let Ok(packet) = packet else { return };
                heard();
                owner.tell(Event::Packet(who, packet.into()));
                // The answer is sent before the next is read, so a flood piles nothing up.
                yield_now().await;
            }
            _ = measures.tick() => owner.tell(measure(connection, who, &mut before)),
        }
    }
}

fn measure(connection: &Connection, who: Who, before: &mut Traffic) -> Event {
    let stats = connection.stats();
    let [sent, received] =
        [stats.udp_tx, stats.udp_rx].map(|udp| udp.bytes + HEADER_BYTES * udp.datagrams);
    let before = std::mem::replace(before, Traffic { sent, received });
    let paths = connection.paths();
    Event::Measured {
        who,
        is_direct: (paths.iter()).any(|path| path.is_selected() && !path.is_relay()),
        traffic: Traffic {
            sent: sent.saturating_sub(before.sent),
            received: received.saturating_sub(before.received),
        },
    }
}
