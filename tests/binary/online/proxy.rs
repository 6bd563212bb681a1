//! A bad network between one guest and the host, on loopback.

#![expect(clippy::disallowed_methods, reason = "it delays packets in real time")]

use std::{
    collections::BTreeMap,
    net::{SocketAddr, UdpSocket},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Dice};

/// What it does to packets, each way.
#[derive(Clone, Copy)]
pub struct Weather {
    /// The least and the most delay, in milliseconds.
    pub delay: [u64; 2],
    pub loss: f64,
    /// Whether each packet is followed by a copy: whole, cut, garbled, oversized or random.
    pub has_junk: bool,
}

impl Weather {
    /// A round trip of 150 ms, each half of it up to 30 ms longer or shorter, and a tenth lost.
    pub const BAD: Self = Self {
        delay: [45, 105],
        loss: 0.1,
        has_junk: false,
    };
    pub const FAIR: Self = Self {
        delay: [5, 15],
        loss: 0.0,
        has_junk: false,
    };
}

pub struct Proxy {
    /// What the guest is to take for the host.
    pub address: SocketAddr,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    is_cut: AtomicBool,
    is_dropped: AtomicBool,
    /// The first packets that it has carried.
    recording: Mutex<Vec<Vec<u8>>>,
}

impl Proxy {
    pub fn to(host: SocketAddr, weather: Weather, seed: u64) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        let (address, state) = (socket.local_addr().unwrap(), Arc::<State>::default());
        let own = state.clone();
        thread::spawn(move || carry(&socket, host, weather, Dice::seed_from_u64(seed), &own));
        Self { address, state }
    }

    /// While it is cut, nothing gets through.
    pub fn set_cut(&self, is_cut: bool) {
        self.state.is_cut.store(is_cut, Relaxed);
    }

    pub fn recording(&self) -> Vec<Vec<u8>> {
        self.state.recording.lock().unwrap().clone()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.state.is_dropped.store(true, Relaxed);
    }
}

fn carry(socket: &UdpSocket, host: SocketAddr, weather: Weather, mut dice: Dice, state: &State) {
    let (mut guest, mut count, mut buffer) = (None, 0_u64, [0; 2048]);
    let mut waiting: BTreeMap<(Instant, u64), (SocketAddr, Vec<u8>)> = BTreeMap::new();
    while !state.is_dropped.load(Relaxed) {
        while let Some(first) = waiting
            .first_entry()
            .filter(|it| it.key().0 <= Instant::now())
        {
            let (to, packet) = first.remove();
            let _ = socket.send_to(&packet, to);
        }
        let next = waiting
            .keys()
            .next()
            .map(|(due, _)| due.saturating_duration_since(Instant::now()));
        let wait = next
            .unwrap_or(Duration::from_millis(50))
            .max(Duration::from_millis(1));
        socket.set_read_timeout(Some(wait)).unwrap();
        let Ok((length, from)) = socket.recv_from(&mut buffer) else {
            continue;
        };
        if state.is_cut.load(Relaxed) {
            continue;
        }
        guest = if from == host { guest } else { Some(from) };
        let to = if from == host { guest } else { Some(host) };
        let packet = &buffer[..length];
        if count < 2000 {
            state.recording.lock().unwrap().push(packet.to_vec());
        }
        let junk = weather.has_junk.then(|| junk(packet, &mut dice));
        for packet in [packet.to_vec()].into_iter().chain(junk) {
            let delay =
                Duration::from_millis(dice.random_range(weather.delay[0]..=weather.delay[1]));
            count += 1;
            if let Some(to) = to.filter(|_| !dice.random_bool(weather.loss)) {
                waiting.insert((Instant::now() + delay, count), (to, packet));
            }
        }
    }
}

fn junk(packet: &[u8], dice: &mut Dice) -> Vec<u8> {
    let (mut junk, at) = (packet.to_vec(), dice.random_range(0..packet.len()));
    match dice.random_range(0..5) {
        0 => junk.truncate(at),
        1 => junk[at] ^= 1 << dice.random_range(0..8),
        2 => junk.resize(dice.random_range(1300..20_000), 7),
        3 => dice.fill(&mut junk[..]),
        _ => {}
    }
    junk
}
