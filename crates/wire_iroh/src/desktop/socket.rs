//! The socket of a game that has no relay.
//!
//! On sockets of its own, iroh tells the other end every address of this machine, and both try them all.
//! Beyond a forwarded port, those are other people's machines. This one sends only where it is told to.

use std::{
    io::{self, ErrorKind, IoSliceMut},
    net::SocketAddr,
    sync::Arc,
    task::{Context, Poll, ready},
};

use iroh::endpoint::transports::{
    CustomEndpoint, CustomSender, CustomTransport, RecvInfo, Transmit,
};
use iroh_base::CustomAddr;
use n0_watcher::{Direct, Watchable};
use noq_udp::RecvMeta;
use tokio::{io::ReadBuf, net::UdpSocket, sync::watch};

use crate::endpoint::{TRANSPORT, wrap};

#[derive(Debug, Clone)]
pub(super) struct Socket {
    udp: Arc<UdpSocket>,
    own: Watchable<Vec<CustomAddr>>,
    /// Why the system last refused to send a packet.
    pub refusal: watch::Sender<Option<ErrorKind>>,
}

impl Socket {
    pub fn new(udp: UdpSocket) -> Self {
        Self {
            own: Watchable::new(udp.local_addr().into_iter().map(wrap).collect()),
            udp: udp.into(),
            refusal: watch::Sender::new(None),
        }
    }
}

fn unwrap(address: &CustomAddr) -> Option<SocketAddr> {
    str::from_utf8(address.data()).ok()?.parse().ok()
}

impl CustomTransport for Socket {
    fn bind(&self) -> io::Result<Box<dyn CustomEndpoint>> {
        Ok(Box::new(self.clone()))
    }
}

impl CustomEndpoint for Socket {
    fn watch_local_addrs(&self) -> Direct<Vec<CustomAddr>> {
        self.own.watch()
    }

    fn create_sender(&self) -> Arc<dyn CustomSender> {
        Arc::new(self.clone())
    }

    fn poll_recv(
        &mut self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        sizes: &mut [RecvMeta],
        senders: &mut [RecvInfo],
    ) -> Poll<io::Result<usize>> {
        loop {
            let mut buffer = ReadBuf::new(&mut buffers[0]);
            // An error is news that an earlier packet found nobody, which its silence will tell too.
            if let Ok(from) = ready!(self.udp.poll_recv_from(context, &mut buffer))
                && let length @ 1.. = buffer.filled().len()
            {
                (sizes[0].len, sizes[0].stride) = (length, length);
                senders[0] = RecvInfo::new(wrap(from), None);
                return Poll::Ready(Ok(1));
            }
        }
    }
}

impl CustomSender for Socket {
    fn is_valid_send_addr(&self, address: &CustomAddr) -> bool {
        address.id() == TRANSPORT
    }

    fn poll_send(
        &self,
        context: &mut Context,
        to: &CustomAddr,
        _: Option<&CustomAddr>,
        packet: &Transmit<'_>,
    ) -> Poll<io::Result<()>> {
        // A packet that cannot be sent is as good as lost, and loss is allowed for.
        if let Some(to) = unwrap(to)
            && let Err(refusal) = ready!(self.udp.poll_send_to(context, packet.contents, to))
        {
            self.refusal.send_replace(Some(refusal.kind()));
        }
        Poll::Ready(Ok(()))
    }
}
