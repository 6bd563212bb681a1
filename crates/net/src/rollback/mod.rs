//! One peer's copy of a game, which runs ahead on guesses at the others' inputs and goes back when
//! a guess was wrong.
//!
//! A tick is *confirmed* when this peer has everyone's inputs for it, and *settled* when the host
//! has too. Only settled ticks leave here, since the host's word decides where a leaver's inputs end.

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
    input::{self, Input},
    room::{Check, Lineup},
};

/// The most ticks that a peer runs ahead of the inputs that it has: half a second. Two guests are
/// two hops apart, so this allows each a round trip of about 400 ms to the host.
pub(crate) const WINDOW: u32 = 30;
/// The ticks of inputs that go with a new lineup. No guest lacks more than a window of those that
/// the host has, and each leaver adds one.
const RECENT: u32 = WINDOW + 8;
/// The ticks between checks.
const CHECK_EVERY: u32 = 60;
/// The settled checks that are kept, to compare with those of a guest who is behind.
const CHECKS_KEPT: usize = 64;

pub(crate) struct Rollback {
    pub game: Game,
    /// Each player's slot.
    pub roster: Vec<u8>,
    own_slot: u8,
    pub lineup: Lineup,
    pub session: Session,
    /// The inputs of each tick from `first`, true up to `confirmed` and guessed from there on.
    log: VecDeque<[Input; MAX_PLAYERS]>,
    first: u32,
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
    pub fn new(setup: &Setup, roster: Vec<u8>, own_slot: u8) -> Self {
        let mut rollback = Self {
            game: Game::new(setup),
            session: Session::new(&roster, own_slot),
            roster,
            own_slot,
            lineup: Lineup::default(),
            log: VecDeque::new(),
            first: 0,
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

    /// The players who have not left, and their slots.
    pub fn present(&self) -> impl Iterator<Item = (usize, u8)> {
        let slots = self.roster.iter().copied().enumerate();
        slots.filter(|&(player, _)| self.lineup.left_at[player].is_none())
    }

    /// Mends what was guessed wrong, and plays one more tick unless this peer must wait.
    pub fn advance(&mut self, input: Input) {
        let Some((requests, confirmed)) = self.session.advance(input) else {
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
                    let mut sent = [Input::default(); MAX_PLAYERS];
                    for ((player, _), (input, _)) in self.present().zip(inputs) {
                        sent[player] = input;
                    }
                    self.log.truncate((self.tick() - self.first) as usize);
                    self.log.push_back(sent);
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
        let needed = (self.taken.min(saved)).min(self.settled.saturating_sub(RECENT));
        while self.first < needed {
            self.log.pop_front();
            self.first += 1;
        }
        self.announcer.forget(needed.into());
    }

    /// The inputs of the next settled tick.
    pub fn take_settled(&mut self) -> Option<Inputs> {
        let inputs = (self.taken < self.settled).then(|| self.inputs(self.taken))?;
        self.taken += 1;
        Some(inputs)
    }

    pub fn take_early_events(&mut self) -> Vec<Stamped> {
        self.announcer.take()
    }

    /// For the host: the lineup without some players. They leave in a tick of their own, right after
    /// the settled ones, so that everyone hears of it before the new session has begun.
    pub fn lineup_without(&self, leavers: &[usize]) -> Lineup {
        let mut left_at = self.lineup.left_at;
        (leavers.iter()).for_each(|&player| left_at[player] = Some(self.settled));
        let ticks = self.settled.saturating_sub(RECENT)..self.settled;
        let recent = ticks.map(|tick| self.log[(tick - self.first) as usize]);
        Lineup {
            start: self.settled + 1,
            left_at,
            recent: recent.chain([Default::default()]).collect(),
        }
    }

    /// Goes on with a new lineup, from the host's inputs. It does nothing and says `false` if they
    /// do not join up with this peer's, or if this peer is not in it.
    pub fn change_lineup(&mut self, lineup: &Lineup) -> bool {
        let Some(from) = lineup.start.checked_sub(lineup.recent.len() as u32) else {
            return false;
        };
        let own = self.roster.iter().position(|&slot| slot == self.own_slot);
        let is_in = own.is_some_and(|player| lineup.left_at[player].is_none());
        if !is_in || from > self.confirmed || lineup.start <= self.settled {
            return false;
        }
        let kept = from.max(self.settled);
        self.log.truncate((kept - self.first) as usize);
        self.log.extend(&lineup.recent[(kept - from) as usize..]);
        self.lineup = lineup.clone();
        self.game.restore(&self.saves[0].1);
        self.forget_future();
        while self.tick() < lineup.start {
            self.step();
        }
        self.confirmed = lineup.start;
        let slots: Vec<_> = self.present().map(|(_, slot)| slot).collect();
        self.session = Session::new(&slots, self.own_slot);
        true
    }

    fn inputs(&self, tick: u32) -> Inputs {
        let leaving = self.lineup.left_at.map(|at| at == Some(tick));
        let mut inputs = input::combine(&self.log[(tick - self.first) as usize], leaving);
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
