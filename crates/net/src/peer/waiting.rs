//! When the game stands still: whom it waits for, for how long, and going on without them.

use std::time::Duration;

use deflection_wire::Parting;

use super::{Peer, hosting::Statuses, lineups::is_far_behind};
use crate::{Code, Seat, room::Status};

/// A wait that is shorter than this is not worth a word.
pub(super) const NOTICED: Duration = Duration::from_millis(600);

/// Why a game that is not paused stands still.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wait {
    /// The players whom it waits for.
    pub players: Vec<usize>,
    /// Whether it is the host that does not answer.
    pub is_for_host: bool,
    /// The time until it stops waiting.
    pub left: Duration,
}

impl Peer {
    /// How long the game has stood still without being paused.
    pub fn waited(&self) -> Duration {
        let play = self.play.as_ref().filter(|_| self.is_playing());
        play.map_or(Duration::ZERO, |play| {
            self.now.saturating_sub(play.moved_at)
        })
    }

    /// What the game waits for, if it has stood still for long enough to notice.
    pub fn wait(&self) -> Option<Wait> {
        if self.waited() <= NOTICED {
            return None;
        }
        let seats = self.players();
        let of = |is_meant: &dyn Fn(Seat) -> bool| {
            Vec::from_iter((0..seats.len()).filter(|player| seats[*player].is_some_and(is_meant)))
        };
        let late = of(&|seat| seat.member.is_late);
        // What a guest last heard from a silent host is out of date.
        let is_for_host =
            self.host.is_none() && (late.is_empty() || self.line.talk().shared.silent[0]);
        let players = if is_for_host {
            of(&|seat| seat.slot == 0)
        } else {
            late
        };
        let left = self.room.patience().saturating_sub(self.waited());
        (!players.is_empty()).then_some(Wait {
            players,
            is_for_host,
            left,
        })
    }

    /// For the host: goes on without the guests who are silent, or hold the game up. One who has come
    /// back and is still catching up joins later, and the others are dropped.
    pub fn go_on(&mut self) {
        let Some(game) = self.room.game.as_ref().filter(|_| self.host.is_some()) else {
            return;
        };
        let (mut talk, mut has) = (self.line.talk(), game.lineup.has);
        let (statuses, late) = (talk.statuses(), std::mem::take(&mut talk.shared.late));
        for slot in 1..has.len() {
            let is_behind = statuses[slot].is_some_and(|status| is_far_behind(&status, game));
            if talk.shared.silent[slot] || late[slot] && !is_behind {
                talk.dismiss(slot, Parting::Dropped);
            } else if late[slot] {
                has[slot] = false;
            }
        }
        drop(talk);
        if has != game.lineup.has {
            self.change_lineup(has);
        }
    }

    /// For the host: sends the guest in this slot away, and changes the code so that they cannot return.
    pub fn remove(&mut self, slot: u8) {
        if self.host.is_some() && slot != 0 {
            self.invitation.code = Code::made_up();
            let mut talk = self.line.talk();
            talk.change_code(self.invitation.code.clone());
            talk.dismiss(slot.into(), Parting::Removed);
        }
    }

    /// For the host: notes who holds the game up, and drops them once it has waited for long enough.
    pub(super) fn watch_laggards(&mut self, statuses: &Statuses) {
        // They stay late through a pause, since it is from the pause menu that the host goes on without them.
        // One who is silent counts as late anyway, and must stop being so on coming back.
        if self.is_paused() {
            let shared = &mut self.line.talk().shared;
            shared.late = std::array::from_fn(|slot| shared.late[slot] && !shared.silent[slot]);
            return;
        }
        let laggards = self.laggards(statuses);
        self.line.talk().shared.late = std::array::from_fn(|slot| laggards.contains(&(slot as u8)));
        if self.waited() > self.room.patience() {
            self.go_on();
        }
    }

    fn laggards(&self, statuses: &Statuses) -> Vec<u8> {
        let game = self.room.game.as_ref().filter(|_| self.waited() > NOTICED);
        let Some((play, game)) = self.play.as_ref().zip(game) else {
            return Vec::new();
        };
        // Those who never came to this lineup hold up everyone else's start.
        let is_absent =
            |status: Status| status.session_id != play.session_id || status.catching_up.is_some();
        let silent = self.line.talk().shared.silent;
        let missing: Vec<_> = (0..)
            .zip(game.lineup.has)
            .filter_map(|(slot, has): (u8, _)| has.then_some(slot))
            .filter(|&slot| {
                silent[usize::from(slot)] || statuses[usize::from(slot)].is_some_and(is_absent)
            })
            .collect();
        if missing.is_empty() {
            (play.rollback.session.as_ref()).map_or(missing, |session| session.slowest())
        } else {
            missing
        }
    }
}
