//! Keeps a peer in step with the talk: follows what the room says, and reports this peer's status.

use std::time::Duration;

use super::{News, Peer, Play, RESUME_DELAY};
use crate::{Error, Terms, rollback::Rollback, room::Match};

/// How much longer than the host a guest waits, for a game that is not paused and does not move.
const GRACE: Duration = Duration::from_secs(15);

impl Peer {
    pub(super) fn listen(&mut self) {
        if self.has_ended {
            return;
        }
        let mut talk = self.line.talk();
        let statuses = talk.statuses();
        let shared = &mut talk.shared;
        (self.now, self.slot) = (shared.now, shared.slot);
        self.room = shared.room.clone().unwrap_or_default();
        let has_room = shared.room.is_some();
        let packed = (self.terms.is_none() && has_room).then(|| shared.terms.clone());
        // A parcel can overtake the news of its lineup, and then waits for that.
        let known = self.room.game.as_ref().map(Match::session_id);
        let inbox = Vec::from_iter(shared.inbox.extract_if(.., |(of, _)| Some(*of) <= known));
        let (ending, is_listening) = (shared.ending.clone(), shared.is_listening);
        drop(talk);

        // No game starts before the owner has had `News::Ready`, so that it can open a window first.
        if self.is_ready && self.news.is_empty() && self.play.is_none() && !self.room.is_playing() {
            self.ask_for_rematch();
        }
        let outcome = self
            .accept(packed.flatten())
            .and_then(|()| self.direct(&statuses))
            .and_then(|()| self.follow());
        if let Some(play) = &mut self.play {
            let session_id = play.session_id();
            let current = inbox.into_iter().filter(|(of, _)| *of == session_id);
            let parcels = current.map(|(_, parcel)| parcel);
            play.rollback.session.receive(parcels);
        }
        self.settle();
        let is_ready = is_listening || self.host.is_none() && self.terms.is_some();
        if is_ready && !std::mem::replace(&mut self.is_ready, true) {
            self.news.insert(0, News::Ready);
        }
        if let Some(why) = ending.or(outcome.err()) {
            self.line.talk().close(why.clone());
            self.has_ended = true;
            self.news.push(News::Ended(why));
        }
    }

    fn accept(&mut self, packed: Option<Vec<u8>>) -> Result<(), Error> {
        if let Some(packed) = packed {
            self.terms = Some(Terms::unpack(&packed)?);
        }
        Ok(())
    }

    /// Plays what the room says is being played.
    fn follow(&mut self) -> Result<(), Error> {
        let Some(game) = self.room.game.clone().filter(|game| !game.is_over) else {
            return Ok(());
        };
        if self.status.ready_for == game.number && self.status.session_id.game != game.number {
            self.begin(&game);
        }
        let Some(play) = self.play.as_mut().filter(|play| play.number == game.number) else {
            return Ok(());
        };
        if play.session_id() != game.session_id() {
            if !play.rollback.change_lineup(&game.lineup) {
                return Err(Error::Dropped);
            }
            play.moved_at = self.now;
        }
        let is_another_pausing = self.room.members.iter().enumerate().any(|(slot, member)| {
            slot != usize::from(self.slot) && member.is_some_and(|member| member.is_pausing)
        });
        if self.status.is_pausing || is_another_pausing {
            (play.paused_at, play.moved_at) = (Some(self.now), self.now + RESUME_DELAY);
        }
        if self.host.is_none() && self.waited() > self.room.patience() + GRACE {
            return Err(Error::Stalled);
        }
        Ok(())
    }

    fn begin(&mut self, game: &Match) {
        let player = game.roster.iter().position(|&slot| slot == self.slot);
        let (Some(terms), Some(player)) = (&self.terms, player) else {
            return;
        };
        let setup = Box::new(terms.setup(game.seed, game.roster.len()));
        self.play = Some(Play {
            number: game.number,
            rollback: Rollback::new(&setup, game.roster.clone(), self.slot),
            moved_at: self.now,
            paused_at: None,
            finished: None,
        });
        self.news.push(News::Started { setup, player });
    }

    pub(super) fn settle(&mut self) {
        let (Some(play), Some(game)) = (&mut self.play, &mut self.room.game) else {
            return;
        };
        if play.session_id() != game.session_id() {
            return;
        }
        let before = play.rollback.settled;
        if self.host.is_some() {
            play.rollback.settle(u32::MAX);
            game.settled = play.rollback.settled;
        } else {
            play.rollback.settle(game.settled);
        }
        if play.rollback.settled > before {
            play.moved_at = play.moved_at.max(self.now);
        }
        if play.finished.is_some() {
            play.rollback.taken = play.rollback.settled;
            play.rollback.take_early_events();
        }
    }

    pub(super) fn speak(&mut self) {
        let mut parcels = Vec::new();
        if let Some(play) = &mut self.play {
            let check = play.rollback.checks.front().copied();
            // The end of a game is checked too.
            let is_checked = |(_, ticks)| check.is_some_and(|check| check.tick >= ticks);
            self.status.is_done = play.finished.is_some_and(is_checked);
            (self.status.session_id, self.status.check) = (play.session_id(), check);
            parcels = play.rollback.session.take_outgoing();
        }
        let mut talk = self.line.talk();
        talk.shared.status = self.status;
        if self.room.is_playing() {
            talk.shared.outbox.extend(parcels);
        }
        if let (Some(_), Some(room)) = (&self.host, &mut talk.shared.room) {
            room.game.clone_from(&self.room.game);
        }
        drop(talk);
        self.line.flush();
    }
}
