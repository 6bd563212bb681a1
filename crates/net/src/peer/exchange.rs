//! Keeps a peer in step with the talk: follows what the room says, and reports this peer's status.

use std::time::Duration;

use super::{News, Peer, Play, RESUME_DELAY, Started, waiting::NOTICED};
use crate::{
    Error, Terms,
    rollback::Rollback,
    room::{Match, SessionId},
};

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
        let absence = shared.now.saturating_sub(self.now);
        (self.now, self.slot) = (shared.now, shared.slot);
        self.room = shared.room.clone().unwrap_or_default();
        let has_room = shared.room.is_some();
        let packed = (self.terms.is_none() && has_room).then(|| shared.terms.clone());
        let (ending, is_listening) = (shared.ending.clone(), shared.is_listening);
        drop(talk);

        // A host whose own window has stood still has been waiting for nobody.
        if let Some(play) = &mut self.play
            && self.host.is_some()
            && absence > NOTICED
        {
            play.moved_at = play.moved_at.max((play.moved_at + absence).min(self.now));
        }
        if self.can_start() && self.play.is_none() && !self.room.is_playing() {
            self.status.ready_for = if self.is_holding {
                0
            } else {
                self.room.next_game()
            };
        }
        let outcome = self
            .accept(packed.flatten())
            .and_then(|()| self.direct(&statuses))
            .and_then(|()| self.follow());
        if let Some(play) = &mut self.play
            && let Some(session) = &mut play.rollback.session
        {
            // A parcel can overtake the news of its lineup, and then waits for that.
            let mut talk = self.line.talk();
            let inbox = Vec::from_iter(
                talk.shared
                    .inbox
                    .extract_if(.., |(of, _)| *of <= play.session_id),
            );
            drop(talk);
            let current = inbox.into_iter().filter(|(of, _)| *of == play.session_id);
            session.receive(current.map(|(_, parcel)| parcel));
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

    /// No game starts before the owner has had `News::Ready`, so that it can open a window first.
    fn can_start(&self) -> bool {
        self.is_ready && self.news.is_empty()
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
        if self.can_start() && self.status.session_id.game < game.number {
            self.begin(&game)?;
        }
        let Some(play) = self
            .play
            .as_mut()
            .filter(|play| play.session_id.game == game.number)
        else {
            return Ok(());
        };
        let (rollback, mut arrived) = (
            &mut play.rollback,
            std::mem::take(&mut self.line.talk().shared.ticks),
        );
        let is_new = play.session_id != game.session_id();
        if is_new {
            rollback.leave_session();
        }
        if rollback.session.is_none() {
            let before = rollback.settled;
            arrived.sort_by_key(|ticks| ticks.from);
            for ticks in arrived.iter().filter(|ticks| ticks.game == game.number) {
                rollback.history.unpack(ticks.from, &ticks.packed);
            }
            rollback.catch_up();
            if is_new && rollback.join(game.lineup) {
                (play.session_id, play.is_late, play.moved_at) =
                    (game.session_id(), false, self.now);
            } else if rollback.settled > before {
                play.moved_at = self.now;
            }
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

    fn begin(&mut self, game: &Match) -> Result<(), Error> {
        let players = game.players_at(self.slot);
        let Some(terms) = self.terms.as_ref().filter(|_| !players.is_empty()) else {
            return Ok(());
        };
        let setup = terms.setup(game.number, game.seed, &game.models)?;
        let mut rollback = Rollback::new(&setup, game.roster.clone(), self.slot);
        // A session that began without this peer may have had inputs from the last one in its slot.
        let is_late = self.status.ready_for != game.number;
        let start = if is_late { game.lineup.start } else { 0 };
        if !is_late {
            rollback.join(game.lineup);
        }
        self.play = Some(Play {
            session_id: SessionId {
                game: game.number,
                start,
            },
            rollback,
            is_late,
            moved_at: self.now,
            paused_at: None,
            finished: None,
        });
        let id = terms.id_of(game);
        self.news
            .push(News::Started(Box::new(Started { setup, id, players })));
        Ok(())
    }

    pub(super) fn settle(&mut self) {
        let (Some(play), Some(game)) = (&mut self.play, &mut self.room.game) else {
            return;
        };
        let before = play.rollback.settled;
        if play.session_id.game != game.number {
            return;
        } else if self.host.is_some() {
            play.rollback.settle(u32::MAX);
            game.settled = play.rollback.settled;
        } else if play.session_id == game.session_id() {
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
            (self.status.session_id, self.status.check) = (play.session_id, check);
            self.status.catching_up = play.rollback.progress();
            parcels.extend(
                play.rollback
                    .session
                    .iter_mut()
                    .flat_map(|session| session.take_outgoing()),
            );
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
