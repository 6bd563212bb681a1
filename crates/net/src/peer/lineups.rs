//! For the host: going on without the guests who have left, and taking back those who have caught up.

use std::time::Duration;

use deflection_game::{MAX_PLAYERS, Mode};

use super::{Peer, hosting::Statuses};
use crate::{
    Error,
    room::{Match, Status},
    talk::message::Ticks,
};

/// A guest who has played all but this many of the settled ticks has caught up.
const NEAR: u32 = 120;
/// How often a guest who lacks ticks is sent some, and in at most how many packets.
const SEND_EVERY: Duration = Duration::from_millis(50);
const BURST: usize = 4;

/// Whether a guest has no session, and far to go before it could join one.
pub(super) fn is_far_behind(status: &Status, game: &Match) -> bool {
    (status.catching_up).is_some_and(|progress| progress.played < game.settled.saturating_sub(NEAR))
}

impl Peer {
    pub(super) fn mend_lineup(&mut self, statuses: &Statuses) -> Result<(), Error> {
        let (Some(play), Some(game)) = (&self.play, &self.room.game) else {
            return Ok(());
        };
        let is_match = (self.terms.as_ref()).is_some_and(|terms| terms.mode == Mode::Versus);
        let has_lost_all =
            statuses.iter().all(Option::is_none) && game.lineup.has[1..].contains(&true);
        if is_match
            && has_lost_all
            && play.finished.is_none()
            && self.line.talk().shared.has_dropped
        {
            return Err(Error::GuestsSilent);
        }
        let (mut has, mut is_needed) = (game.lineup.has, false);
        for (has, status) in has.iter_mut().zip(statuses).skip(1) {
            // One who is in the lineup and came too late for its session needs a new one too.
            let is_back = status.is_some_and(|status| {
                let has_caught_up = status.catching_up.is_some() && !is_far_behind(&status, game);
                has_caught_up && (!*has || status.session_id == game.session_id())
            });
            is_needed |= is_back || *has && status.is_none();
            *has = is_back || *has && status.is_some();
        }
        if is_needed {
            self.change_lineup(has);
        }
        Ok(())
    }

    pub(super) fn change_lineup(&mut self, has: [bool; MAX_PLAYERS]) {
        if let (Some(play), Some(game)) = (&mut self.play, &mut self.room.game) {
            game.lineup = play.rollback.change_lineup(has);
            play.rollback.catch_up();
            game.settled = play.rollback.settled;
            // The talk passes on only the parcels of the session that it knows of.
            if let Some(room) = &mut self.line.talk().shared.room {
                room.game = Some(game.clone());
            }
        }
    }

    pub(super) fn send_ticks(&mut self, statuses: &Statuses) {
        let (Some(host), Some(play)) = (&mut self.host, &self.play) else {
            return;
        };
        if self.now < host.sent_ticks_at + SEND_EVERY {
            return;
        }
        let (game, settled) = (play.session_id.game, play.rollback.settled);
        for (slot, status) in statuses.iter().enumerate() {
            let progress = status.and_then(|status| status.catching_up);
            let mut from = progress.map_or(settled, |progress| progress.received);
            for _ in 0..BURST {
                if from < settled {
                    let (packed, next) = play.rollback.history.pack(from, settled);
                    (self.line.talk()).send_ticks(slot, Ticks { game, from, packed });
                    (from, host.sent_ticks_at) = (next, self.now);
                }
            }
        }
    }
}
