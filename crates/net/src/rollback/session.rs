//! One `ggrs` session, whose socket is a pair of lists.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc, sync::Arc, time::Duration};

use deflection_snapshot::Snapshot;
use deflection_wire::{decode, encode};
use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};

use super::{WINDOW, guard::Guard};
use crate::{Input, talk::message::Parcel};

/// The host says who has gone, so `ggrs` never should.
const NEVER: Duration = Duration::from_secs(365 * 24 * 3600);
/// A peer this many ticks ahead of the others slows down. Less than that is noise.
const TOO_FAR_AHEAD: i32 = 3;
/// It slows by waiting one tick in this many.
const WAIT_EVERY: u32 = 15;

pub(super) struct Types;

impl ggrs::Config for Types {
    type Input = Input;
    type InputPredictor = RepeatHeldInput;
    type State = Arc<Snapshot>;
    /// A slot.
    type Address = u8;
}

pub(super) struct RepeatHeldInput;

impl ggrs::InputPredictor<Input> for RepeatHeldInput {
    fn predict(previous: Input) -> Input {
        previous.held()
    }
}

#[derive(Default)]
struct Lists {
    incoming: Vec<(u8, ggrs::Message)>,
    outgoing: Vec<Parcel>,
}

struct Socket(Rc<RefCell<Lists>>);

impl ggrs::NonBlockingSocket<u8> for Socket {
    fn send_to(&mut self, message: &ggrs::Message, &slot: &u8) {
        let bytes = encode(message);
        self.0.borrow_mut().outgoing.push(Parcel { slot, bytes });
    }

    fn receive_all_messages(&mut self) -> Vec<(u8, ggrs::Message)> {
        std::mem::take(&mut self.0.borrow_mut().incoming)
    }
}

pub(crate) struct Session {
    ggrs: P2PSession<Types>,
    lists: Rc<RefCell<Lists>>,
    /// The guard for the slot of each other machine.
    guards: BTreeMap<u8, Guard>,
    players: usize,
    /// The handle of each player at this machine, with the presses that they made while `ggrs` waited.
    own: Vec<(usize, Input)>,
    /// The last frame for which `ggrs` has taken their inputs.
    given: i32,
    since_wait: u32,
}

impl Session {
    /// Starts a session for a player in each of `slots`, of which `own` must be at least one.
    pub fn new(slots: &[u8], own: u8) -> Self {
        let lists = Rc::<RefCell<Lists>>::default();
        let start = || {
            let mut builder = SessionBuilder::<Types>::new()
                .with_num_players(slots.len())?
                .with_max_prediction_window(WINDOW as usize)
                .with_input_delay(0)
                // Only confirmed ticks are saved: a save costs more than a tick.
                .with_sparse_saving_mode(true)
                .with_disconnect_timeout(NEVER)
                .with_disconnect_notify_delay(NEVER);
            for (handle, &slot) in slots.iter().enumerate() {
                let player = if slot == own {
                    PlayerType::Local
                } else {
                    PlayerType::Remote(slot)
                };
                builder = builder.add_player(player, handle)?;
            }
            builder.start_p2p_session(Socket(lists.clone()))
        };
        let others = slots.iter().filter(|&&slot| slot != own);
        let handles = |of: u8| (0..slots.len()).filter(move |handle| slots[*handle] == of);
        Self {
            ggrs: start().expect("each handle is given once"),
            lists,
            guards: others
                .map(|&slot| (slot, Guard::new(handles(slot).count())))
                .collect(),
            players: slots.len(),
            own: handles(own)
                .map(|handle| (handle, Input::default()))
                .collect(),
            given: ggrs::NULL_FRAME,
            since_wait: 0,
        }
    }

    /// Takes in the parcels that pass the guard.
    pub fn receive(&mut self, parcels: impl IntoIterator<Item = Parcel>) {
        // Nobody gets further than a window past the inputs that they have of this player.
        let last_frame = self.ggrs.current_frame() + WINDOW as i32 + 4;
        for Parcel { slot, bytes } in parcels {
            let guard = self.guards.get(&slot);
            if guard.is_some_and(|guard| guard.allows(&bytes, self.players, last_frame)) {
                let message = decode(&bytes).map(|message| (slot, message));
                self.lists.borrow_mut().incoming.extend(message);
            }
        }
        self.ggrs.poll_remote_clients();
        self.ggrs.events().for_each(drop);
    }

    pub fn take_outgoing(&mut self) -> Vec<Parcel> {
        let parcels = std::mem::take(&mut self.lists.borrow_mut().outgoing);
        for parcel in &parcels {
            if let Some(guard) = self.guards.get_mut(&parcel.slot) {
                guard.note_sent(&parcel.bytes);
            }
        }
        parcels
    }

    /// What the game must do for one more tick, and how many of the session's ticks are then
    /// confirmed. There is nothing to do while this peer waits for the others.
    pub(super) fn advance(&mut self, inputs: &[Input]) -> Option<(Vec<GgrsRequest<Types>>, u32)> {
        if self.ggrs.current_state() != SessionState::Running {
            return None;
        }
        self.since_wait += 1;
        let waits = self.ggrs.frames_ahead() >= TOO_FAR_AHEAD && self.since_wait >= WAIT_EVERY;
        let frame = self.ggrs.current_frame();
        for (index, (handle, unsent)) in self.own.iter_mut().enumerate() {
            let input = inputs.get(index).copied().unwrap_or_default();
            let input = input.after(std::mem::take(unsent));
            if waits || self.given == frame {
                *unsent = input;
            }
            if !waits {
                self.ggrs.add_local_input(*handle, input).ok()?;
            }
        }
        if waits {
            self.since_wait = 0;
            return None;
        }
        self.given = frame;
        let requests = self.ggrs.advance_frame().ok()?;
        let confirmed = (self.ggrs.confirmed_frame() + 1).min(self.ggrs.current_frame());
        Some((requests, confirmed.max(0) as u32))
    }

    /// The slots whose inputs are furthest behind.
    pub fn slowest(&self) -> Vec<u8> {
        let least = self.guards.values().map(|guard| guard.received).min();
        (self.guards.iter())
            .filter(|(_, guard)| Some(guard.received) == least)
            .map(|(&slot, _)| slot)
            .collect()
    }
}
