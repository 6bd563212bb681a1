//! What `ggrs` is allowed to read. It trusts its peers, and asserts on some things that an honest
//! one never sends, so each message is looked at first, through a copy of its private layout.

use std::collections::VecDeque;

use deflection_wire::decode;
use serde::{Deserialize, Serialize};

use crate::Input;

/// Pings that may still be answered. `ggrs` sends five a second.
const OPEN_PINGS: usize = 32;
/// The most ticks in one message. `ggrs` gives up on a peer that owes more acknowledgements.
const MOST_TICKS: usize = 128;

/// A `ggrs::Message`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct GgrsMessage {
    pub magic: u16,
    pub body: Body,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        /// For each player, whether it is disconnected, and its last frame.
        players: Vec<(bool, i32)>,
        wants_disconnect: bool,
        start_frame: i32,
        ack_frame: i32,
        bytes: Vec<u8>,
    },
    InputAck(i32),
    QualityReport {
        advantage: i16,
        ping: u128,
    },
    QualityReply {
        pong: u128,
    },
    ChecksumReport(u128, i32),
    KeepAlive,
}

/// Watches the messages to and from one other machine.
pub(super) struct Guard {
    /// How many players are there.
    people: usize,
    /// The last frame of theirs that `ggrs` has acknowledged, and so surely has.
    pub received: i32,
    pings: VecDeque<u128>,
}

impl Guard {
    pub fn new(people: usize) -> Self {
        Self {
            people,
            received: ggrs::NULL_FRAME,
            pings: VecDeque::new(),
        }
    }

    pub fn note_sent(&mut self, message: &[u8]) {
        match decode::<GgrsMessage>(message).map(|message| message.body) {
            Some(Body::InputAck(ack_frame) | Body::Input { ack_frame, .. }) => {
                self.received = self.received.max(ack_frame);
            }
            Some(Body::QualityReport { ping, .. }) => {
                self.pings.truncate(OPEN_PINGS - 1);
                self.pings.push_front(ping);
            }
            _ => {}
        }
    }

    /// Whether an honest machine, in a session of so many `players`, could have sent it by `last_frame`.
    pub fn allows(&self, message: &[u8], players: usize, last_frame: i32) -> bool {
        let Some(GgrsMessage { body, .. }) = decode(message) else {
            return false;
        };
        match body {
            Body::Input {
                players: listed,
                wants_disconnect,
                start_frame,
                bytes,
                ..
            } => {
                // Only the host says who has left, and not through `ggrs`.
                let drops_someone = wants_disconnect || listed.iter().any(|&(is_gone, _)| is_gone);
                !drops_someone
                    && listed.len() == players
                    && (0..=self.received + 1).contains(&start_frame)
                    && ticks_in(&bytes, self.people)
                        .is_some_and(|ticks| start_frame + ticks - 1 <= last_frame)
            }
            Body::QualityReply { pong } => self.pings.contains(&pong),
            Body::ChecksumReport(..) => false,
            _ => true,
        }
    }
}

/// How many ticks some run-length encoded bytes hold, if they hold whole ticks and nothing else.
fn ticks_in(mut packed: &[u8], people: usize) -> Option<i32> {
    // A tick is its length in two bytes, and then each input.
    let length = people * Input::BYTES;
    let tick_bytes = 2 + length;
    let mut bytes = Vec::new();
    while !packed.is_empty() {
        // Each run starts with a number, in groups of seven bits. Two groups are enough.
        let (run, rest) = match *packed {
            [low, ref rest @ ..] if low < 0x80 => (usize::from(low), rest),
            [low, high, ref rest @ ..] if high < 0x80 => {
                (usize::from(low & 0x7f) | usize::from(high) << 7, rest)
            }
            _ => return None,
        };
        packed = rest;
        if run & 1 == 1 {
            let byte = if run & 2 == 0 { 0 } else { 0xff };
            bytes.extend(std::iter::repeat_n(byte, run >> 2));
        } else {
            bytes.extend(packed.split_off(..run >> 1)?);
        }
        if bytes.len() > MOST_TICKS * tick_bytes {
            return None;
        }
    }
    let is_tick = |tick: &[u8]| tick.len() == tick_bytes && tick[..2] == [length as u8, 0];
    (!bytes.is_empty() && bytes.chunks(tick_bytes).all(is_tick))
        .then_some((bytes.len() / tick_bytes) as i32)
}
