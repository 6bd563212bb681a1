//! What must hold whatever a peer sends. The fuzzer and the ordinary tests both call it.

use deflection_game::{Controls, Mode};
use deflection_wire::{Event, Who, encode};

use crate::{
    Input, Terms,
    compression::deflate,
    fake_network::{FakeNetwork, FakePeer, TICK},
    talk::message::{Message, Ticks},
};

/// Steps past this many are not read.
const MOST_STEPS: usize = 200;

/// Plays a game of three, with a step of mischief in each tick, and says whether all three play on.
///
/// A step is a byte that says what to do, a byte of offset, a byte of length, and so many bytes. The
/// host or a guest sends those bytes as they are, or changes a true message by them.
///
/// # Panics
///
/// If a peer does.
pub fn packets(mut bytes: &[u8]) -> bool {
    let mut network = FakeNetwork::playing(Mode::default(), 3);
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
        network.run_owners(|index| {
            Input::new(Controls::new((step + index) as f32 % 3.0 - 1.0, 0.0), None)
        });
        let mut talk = network.ends[from].peer.line.talk();
        let (shared, number) = (&mut talk.shared, 1000 + step as u64);
        let message = match (what / 2 % 6, shared.room.clone()) {
            (0 | 1, _) => Some(given.to_vec()),
            (2, Some(room)) if from == 0 => Some(change(encode(&Message::Room {
                number,
                slot: 1,
                clock: 0,
                room,
            }))),
            (2, _) => Some(change(encode(&Message::Status {
                number,
                status: shared.status,
                echo: 0,
            }))),
            (3, _) => Some(change(encode(&Message::Parcels {
                session_id: shared.status.session_id,
                settled: 0,
                parcels: shared.outbox.clone(),
            }))),
            (5, _) => {
                // The guest hears of a lineup that it lacks ticks for, and gets some.
                let packed = deflate(&change(encode(&vec![(
                    40_u32,
                    [Some(Input::default()); 4],
                )])));
                let ticks = Ticks {
                    game: 1,
                    from: offset.into(),
                    packed,
                };
                if let Some(game) = network.ends[to]
                    .peer
                    .line
                    .talk()
                    .shared
                    .room
                    .iter_mut()
                    .flat_map(|room| &mut room.game)
                    .find(|_| to == 1)
                {
                    game.lineup.start = 40 + u32::from(length);
                }
                Some(encode(&Message::Ticks(ticks)))
            }
            _ => {
                let count = shared.outbox.len().max(1);
                if let Some(parcel) = shared.outbox.get_mut(step % count) {
                    parcel.bytes = change(std::mem::take(&mut parcel.bytes));
                }
                None
            }
        };
        drop(talk);
        if let Some(packet) = message {
            network.deliver(to, Event::Packet(from as Who, packet));
        }
        network.carry();
    }
    network.wait(0.2);
    let is_playing = |end: &FakePeer| end.ending.is_none() && end.peer.waited() < 6 * TICK;
    network.ends.iter().all(is_playing)
}

/// Reads the JSON of a host's terms, and says whether they were accepted.
///
/// # Panics
///
/// If a game cannot be started on terms that were.
pub fn terms(json: &[u8]) -> bool {
    let Ok(terms) = Terms::unpack(&deflate(json)) else {
        return false;
    };
    if let Ok(setup) = terms.setup(1, 0, &[0, 0]) {
        deflection_game::Game::new(&setup).step(&Default::default());
    }
    true
}
