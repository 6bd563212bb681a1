//! What must hold whatever packets come. `cargo fuzz` and the ordinary tests both call it.

use deflection_game::{Controls, Mode};

use crate::{
    Input,
    link::packet::{Message, decode, encode, greeting_of},
    wired::{FakeNetwork, FakePeer, TICK, address},
};

/// Steps past this many are not read.
const MOST_STEPS: usize = 200;

/// Plays a game of three, with a step of mischief in each tick, and says whether all three play on.
///
/// A step is a byte that says what to do, a byte of offset, a byte of length, and so many bytes. A
/// stranger sends those bytes as they are, or as a greeting. One who has the code changes a true
/// message by them, and seals it.
///
/// # Panics
///
/// If a peer does, or if a stranger changes anything.
pub fn packets(mut bytes: &[u8]) -> bool {
    let mut wired = FakeNetwork::playing(Mode::default(), 3);
    let mut has_only_strangers = true;
    for step in 0..MOST_STEPS {
        let Some((&[what, offset, length], rest)) = bytes.split_first_chunk() else {
            break;
        };
        let given;
        (given, bytes) = rest.split_at(rest.len().min(length.into()));
        let (from, to) = if what & 1 == 0 { (1, 0) } else { (0, 1) };
        let change = |mut message: Vec<u8>| {
            let at = usize::from(offset) % (message.len() + 1);
            message.resize(message.len().max(at + given.len()), 0);
            (message[at..].iter_mut().zip(given)).for_each(|(byte, by)| *byte ^= by);
            message
        };
        wired.run_owners(|index| {
            Input::new(Controls::new((step + index) as f32 % 3.0 - 1.0, 0.0), None)
        });
        let mut link = wired.ends[from].peer.line.link();
        let what = what / 2 % 5;
        has_only_strangers &= what < 2;
        let packet = match what {
            0 => Some(given.to_vec()),
            1 => Some(greeting_of(given.to_vec())),
            2 | 3 => {
                let shared = &link.shared;
                let message = match (what, from, shared.room.clone()) {
                    (2, 0, Some(room)) => Message::Room {
                        slot: 1,
                        clock: 0,
                        room,
                    },
                    (2, ..) => Message::Status {
                        status: shared.status,
                        terms_had: 0,
                        echo: 0,
                    },
                    _ => Message::Parcels {
                        session_id: shared.status.session_id,
                        settled: 0,
                        parcels: shared.outbox.clone(),
                    },
                };
                let body = change(encode(&message));
                link.seal().map(|seal| seal.write_bytes(&body))
            }
            _ => {
                let outbox = &mut link.shared.outbox;
                let count = outbox.len().max(1);
                if let Some(parcel) = outbox.get_mut(step % count) {
                    parcel.bytes = change(std::mem::take(&mut parcel.bytes));
                }
                None
            }
        };
        drop(link);
        let _ = decode::<Message>(given);
        packet.inspect(|packet| wired.deliver(address(from), address(to), packet));
        wired.carry();
    }
    wired.wait(0.2);
    let is_playing = |end: &FakePeer| end.ending.is_none() && end.peer.waited() < 6 * TICK;
    let plays_on = wired.ends.iter().all(is_playing);
    if has_only_strangers {
        let mut settled = wired.ends.iter().map(|end| &end.settled);
        let least = settled.clone().map(Vec::len).min().unwrap_or(0);
        assert!(
            plays_on && settled.all(|inputs| inputs[..least] == wired.ends[0].settled[..least])
        );
    }
    plays_on
}
