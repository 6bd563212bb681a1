//! One peer's copy of a game, which runs ahead on guesses at the others' inputs and goes back when
//! a guess was wrong.
//!
//! A tick is *confirmed* when this peer has everyone's inputs for it, and *settled* when the host
//! has too. Only settled ticks leave here, since the host's word decides where a leaver's inputs end.
//! Between two sessions, and when it comes back to a game, a peer guesses nothing and plays the host's inputs.

mod announcer;
pub(crate) mod guard;
mod session;

use std::{collections::VecDeque, sync::Arc};

use deflection_game::{Cheat, Command, Game, Inputs, MAX_PLAYERS, Setup, Stamped};
use deflection_snapshot::Snapshot;
use ggrs::GgrsRequest;

pub use self::announcer::is_told_early;
use self::{announcer::Announcer, session::Session};
use crate::{
    history::History,
    input::{self, Input, Sent},
    room::{Check, Lineup, Progress},
};

/// The most ticks that a peer runs ahead of the inputs that it has: half a second. Two guests are
/// two hops apart, so this allows each a round trip of about 400 ms to the host.
pub(crate) const WINDOW: u32 = 30;
/// The most ticks that a peer catches up by in one go, so that its owner is not held up.
const STRIDE: u32 = 32;
/// The ticks between checks.
const CHECK_EVERY: u32 = 60;
/// The settled checks that are kept, to compare with those of a guest who is behind.
const CHECKS_KEPT: usize = 64;

pub(crate) struct Rollback {
    pub game: Game,
    /// Each player's slot.
    roster: Vec<Option<u8>>,
    own_slot: u8,
    /// There is none while it catches up.
    pub session: Option<Session>,
    /// The last session's.
    lineup: Lineup,
    /// The inputs of each tick, true up to `confirmed` and guessed from there on.
    pub history: History,
    confirmed: u32,
    pub settled: u32,
    /// How many settled ticks have been handed out.
    pub taken: u32,
    /// The last settled check with its snapshot, and any after it.
    saves: VecDeque<(Check, Snapshot)>,
    pub checks: VecDeque<Check>,
    announcer: Announcer,
    /// The tick at which this copy is made to differ from the others.
    pub desync_at: Option<u32>,
}

impl Rollback {
    /// A game at its first tick, with no session.
    pub fn new(setup: &Setup, roster: Vec<Option<u8>>, own_slot: u8) -> Self {
        let mut rollback = Self {
            game: Game::new(setup),
            session: None,
            roster,
            own_slot,
            lineup: Lineup::default(),
            history: History::default(),
            confirmed: 0,
            settled: 0,
            taken: 0,
            saves: VecDeque::new(),
            checks: VecDeque::new(),
            announcer: Announcer::default(),
            desync_at: None,
        };
        rollback.game.take_events();
        rollback.save_for_check();
        rollback
    }

    pub fn tick(&self) -> u32 {
        self.game.tick() as u32
    }

    /// The players of a lineup, and their slots.
    fn players(&self, lineup: Lineup) -> impl Iterator<Item = (usize, u8)> {
        let slots = self.roster.iter().enumerate();
        let slots = slots.filter_map(|(player, slot)| Some((player, (*slot)?)));
        slots.filter(move |&(_, slot)| lineup.has[usize::from(slot)])
    }

    /// Mends what was guessed wrong, and plays one more tick unless this peer must wait.
    pub fn advance(&mut self, own: &[Input]) {
        let mut own = own.to_vec();
        if self.game.policies().auto_fire {
            own.iter_mut()
                .for_each(|input| *input = input.with_auto_fire());
        }
        let Some((requests, confirmed)) = self
            .session
            .as_mut()
            .and_then(|session| session.advance(&own))
        else {
            return;
        };
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(Arc::new(self.game.snapshot())), None);
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    let saved = cell.load().expect("ggrs loads only what it had saved");
                    self.game.restore(&saved);
                    self.forget_future();
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let sent = self.sent(self.lineup, inputs.into_iter().map(|(input, _)| input));
                    self.history.truncate(self.tick());
                    self.history.fill_to(self.tick() + 1, sent);
                    self.step();
                }
            }
        }
        self.confirmed = self.confirmed.max(self.lineup.start + confirmed);
    }

    /// Settles what is confirmed, as far as the host has.
    pub fn settle(&mut self, settled_by_host: u32) {
        self.settled = self.settled.max(self.confirmed.min(settled_by_host));
        for (check, _) in &self.saves {
            let is_new = (self.checks.front()).is_none_or(|last| last.tick < check.tick);
            if is_new && check.tick <= self.settled {
                self.checks.truncate(CHECKS_KEPT - 1);
                self.checks.push_front(*check);
            }
        }
        while (self.saves.get(1)).is_some_and(|(next, _)| next.tick <= self.settled) {
            self.saves.pop_front();
        }
        let saved = self.saves[0].0.tick;
        self.announcer
            .forget(saved.min(self.settled.saturating_sub(WINDOW)).into());
    }

    /// The inputs of the next settled tick.
    pub fn take_settled(&mut self) -> Option<Inputs> {
        if self.taken == self.settled {
            self.catch_up();
        }
        let inputs = (self.taken < self.settled).then(|| self.inputs(self.taken))?;
        self.taken += 1;
        Some(inputs)
    }

    pub fn take_early_events(&mut self) -> Vec<Stamped> {
        self.announcer.take()
    }

    /// Ends the session, and goes back to the last settled tick.
    pub fn leave_session(&mut self) {
        if self.session.take().is_some() {
            self.history.truncate(self.settled);
            self.confirmed = self.settled;
            self.game.restore(&self.saves[0].1);
            self.forget_future();
            while self.tick() < self.settled {
                self.step();
            }
        }
    }

    /// For the host: a lineup of these slots. Players leave and come back in a tick of their own, right after
    /// the settled ones, so that everyone hears of it before the new session has begun.
    pub fn change_lineup(&mut self, has: [bool; MAX_PLAYERS]) -> Lineup {
        self.leave_session();
        let lineup = Lineup {
            start: self.settled + 1,
            has,
        };
        let sent = self.sent(lineup, std::iter::repeat(Input::default()));
        self.history.fill_to(lineup.start, sent);
        lineup
    }

    /// Without a session, plays some more of the host's inputs.
    pub fn catch_up(&mut self) {
        if self.session.is_none() {
            (self.tick()..self.history.ticks())
                .take(STRIDE as usize)
                .for_each(|_| self.step());
            self.confirmed = self.tick();
            self.settle(u32::MAX);
        }
    }

    /// How far it has caught up, if it has no session.
    pub fn progress(&self) -> Option<Progress> {
        self.session.is_none().then(|| Progress {
            received: self.history.ticks(),
            played: self.tick(),
        })
    }

    /// Starts a lineup's session, if this peer is in it and has played every tick before it. Says whether it has.
    pub fn join(&mut self, lineup: Lineup) -> bool {
        let slots = Vec::from_iter(self.players(lineup).map(|(_, slot)| slot));
        let is_due = [self.tick(), self.history.ticks()] == [lineup.start; 2];
        let joins = is_due && slots.contains(&self.own_slot);
        if joins {
            (self.lineup, self.session) = (lineup, Some(Session::new(&slots, self.own_slot)));
        }
        joins
    }

    /// A tick in which the players of a lineup send these inputs.
    fn sent(&self, lineup: Lineup, inputs: impl Iterator<Item = Input>) -> Sent {
        let mut sent = Sent::default();
        for ((player, _), input) in self.players(lineup).zip(inputs) {
            sent[player] = Some(input);
        }
        sent
    }

    fn inputs(&self, tick: u32) -> Inputs {
        let were_there = match tick.checked_sub(1) {
            Some(before) => self.history.get(before).map(|input| input.is_some()),
            None => std::array::from_fn(|player| player < self.roster.len()),
        };
        let mut inputs = input::combine(self.history.get(tick), were_there);
        if self.desync_at == Some(tick) {
            inputs.commands.push(Command::Cheat(Cheat::EndlessShips));
        }
        inputs
    }

    fn step(&mut self) {
        let inputs = self.inputs(self.tick());
        self.game.step(&inputs);
        self.announcer
            .hear(self.game.tick(), self.game.take_events());
        if self.tick().is_multiple_of(CHECK_EVERY) {
            self.save_for_check();
        }
    }

    fn save_for_check(&mut self) {
        let (tick, hash) = (self.tick(), self.game.hash());
        // A rollback can start from before the last settled save, and then passes it again.
        if self.saves.back().is_none_or(|(last, _)| last.tick < tick) {
            (self.saves).push_back((Check { tick, hash }, self.game.snapshot()));
        }
    }

    /// Drops what came of the ticks that the game has just gone back over.
    fn forget_future(&mut self) {
        let kept = self.tick().max(self.saves[0].0.tick);
        self.saves.retain(|(check, _)| check.tick <= kept);
        self.announcer.rewind(self.game.tick());
    }
}
