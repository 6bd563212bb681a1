//! A link's socket and clock, and the thread that serves them. The host relays, and both ends are
//! heard from, however busy the game's own thread is.

use std::{
    io::ErrorKind,
    net::{SocketAddr, UdpSocket},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

use crate::{
    Error,
    link::{Link, packet::MAX_PACKET_BYTES},
};

/// The longest that the thread waits for a packet before it looks at the time.
const WAIT: Duration = Duration::from_millis(20);
/// What IPv4 and UDP add to each packet.
const HEADER_BYTES: u64 = 28;

/// What has crossed a peer's socket, in bytes, with the headers of IPv4 and UDP.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Traffic {
    /// The bytes that this peer has sent.
    pub sent: u64,
    /// The bytes that have arrived, whether or not they made sense.
    pub received: u64,
}

/// A link, with or without a socket. Without one, its owner carries the packets and tells the time.
pub(crate) struct Line {
    link: Arc<Mutex<Link>>,
    socket: Option<(Arc<Socket>, JoinHandle<()>)>,
}

struct Socket {
    udp: UdpSocket,
    address: SocketAddr,
    opened: Instant,
    is_closed: AtomicBool,
    sent: AtomicU64,
    received: AtomicU64,
}

fn lock(link: &Mutex<Link>) -> MutexGuard<'_, Link> {
    link.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Line {
    pub fn unplugged(link: Link) -> Self {
        Self {
            link: Arc::new(Mutex::new(link)),
            socket: None,
        }
    }

    pub fn open(link: Link, address: SocketAddr) -> Result<Self, Error> {
        let refused = |cause: std::io::Error| Error::Listen {
            address,
            cause: match cause.kind() {
                ErrorKind::AddrInUse => "another program uses that port".into(),
                ErrorKind::AddrNotAvailable => "this machine has no such address".into(),
                _ => cause.to_string(),
            },
        };
        let udp = UdpSocket::bind(address).map_err(refused)?;
        udp.set_read_timeout(Some(WAIT)).map_err(refused)?;
        #[expect(clippy::disallowed_methods, reason = "timeouts are in real time")]
        let socket = Arc::new(Socket {
            address: udp.local_addr().map_err(refused)?,
            udp,
            opened: Instant::now(),
            is_closed: AtomicBool::new(false),
            sent: AtomicU64::new(0),
            received: AtomicU64::new(0),
        });
        let mut line = Self::unplugged(link);
        let (served, link) = (socket.clone(), line.link.clone());
        let thread = (std::thread::Builder::new().name("online".into()))
            .spawn(move || served.serve(&link))
            .map_err(refused)?;
        line.socket = Some((socket, thread));
        Ok(line)
    }

    pub fn link(&self) -> MutexGuard<'_, Link> {
        lock(&self.link)
    }

    /// Sends the waiting packets at once.
    pub fn flush(&self) {
        if let Some((socket, _)) = &self.socket {
            socket.flush(&mut self.link());
        }
    }

    pub fn address(&self) -> Option<SocketAddr> {
        self.socket.as_ref().map(|(socket, _)| socket.address)
    }

    pub fn traffic(&self) -> Traffic {
        let counted = self.socket.as_ref().map(|(socket, _)| Traffic {
            sent: socket.sent.load(Relaxed),
            received: socket.received.load(Relaxed),
        });
        counted.unwrap_or_default()
    }
}

impl Drop for Line {
    /// Says goodbye, and frees the port before it returns.
    fn drop(&mut self) {
        self.link().close(Error::HostLeft);
        self.flush();
        if let Some((socket, thread)) = self.socket.take() {
            socket.is_closed.store(true, Relaxed);
            // If the thread panicked, it has said so.
            let _ = thread.join();
        }
    }
}

impl Socket {
    fn serve(&self, link: &Mutex<Link>) {
        // One byte more than any true packet, so that a longer one is seen to be too long.
        let mut buffer = [0; MAX_PACKET_BYTES + 1];
        while !self.is_closed.load(Relaxed) {
            // An error is a timeout, or news that an earlier packet found nobody. The link notices a
            // lost peer by its silence, so both can be ignored.
            let came = self.udp.recv_from(&mut buffer);
            let mut link = lock(link);
            if let Ok((length, from)) = came {
                (self.received).fetch_add(length as u64 + HEADER_BYTES, Relaxed);
                link.receive(from, &buffer[..length], self.opened.elapsed());
            }
            self.flush(&mut link);
        }
    }

    fn flush(&self, link: &mut Link) {
        for (to, packet) in link.poll(self.opened.elapsed()) {
            // A packet that cannot be sent is as good as lost, and loss is allowed for.
            if let Ok(length) = self.udp.send_to(&packet, to) {
                self.sent.fetch_add(length as u64 + HEADER_BYTES, Relaxed);
            }
        }
    }
}
