//! When the game stands still: whom it waits for, for how long, and going on without them.

use std::time::Duration;

use deflection_wire::Parting;

use super::{Peer, hosting::Statuses};
use crate::{Code, room::Status};

/// A wait that is shorter than this is not worth a word.
const NOTICED: Duration = Duration::from_millis(600);

/// Why a game that is not paused stands still.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wait {
    /// The players whom it waits for. The host is player 0.
    pub players: Vec<usize>,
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
        let members = self.players().into_iter().enumerate();
        let late = members.filter(|(_, member)| member.is_some_and(|member| member.is_late));
        let mut players = Vec::from_iter(late.map(|(player, _)| player));
        // What a guest last heard from a silent host is out of date.
        if self.host.is_none() && (players.is_empty() || self.line.talk().shared.silent[0]) {
            players = vec![0];
        }
        let left = self.room.patience().saturating_sub(self.waited());
        (!players.is_empty()).then_some(Wait { players, left })
    }

    /// For the host: drops the guests who are silent, or hold the game up.
    pub fn go_on(&mut self) {
        let mut talk = self.line.talk();
        for (slot, is_late) in std::mem::take(&mut talk.shared.late)
            .into_iter()
            .enumerate()
        {
            if is_late || talk.shared.silent[slot] {
                talk.dismiss(slot, Parting::Dropped);
            }
        }
    }

    /// For the host: sends the guest in this seat away, and changes the code so that they cannot return.
    pub fn remove(&mut self, seat: usize) {
        if self.host.is_some() && seat != 0 {
            self.invitation.code = Code::made_up();
            let mut talk = self.line.talk();
            talk.change_code(self.invitation.code.clone());
            talk.dismiss(seat, Parting::Removed);
        }
    }

    /// For the host: notes who holds the game up, and drops them once it has waited for long enough.
    pub(super) fn watch_laggards(&mut self, statuses: &Statuses) {
        // They stay late through a pause, since it is from the pause menu that the host goes on without them.
        if self.is_paused() {
            return;
        }
        let laggards = self.laggards(statuses);
        self.line.talk().shared.late = std::array::from_fn(|slot| laggards.contains(&(slot as u8)));
        if self.waited() > self.room.patience() {
            self.go_on();
        }
    }

    fn laggards(&self, statuses: &Statuses) -> Vec<u8> {
        let Some(play) = self.play.as_ref().filter(|_| self.waited() > NOTICED) else {
            return Vec::new();
        };
        // Those who never came to this lineup hold up everyone else's start.
        let is_absent = |status: Status| status.session_id != play.session_id();
        let silent = self.line.talk().shared.silent;
        let missing: Vec<_> = (play.rollback.present().map(|(_, slot)| slot))
            .filter(|&slot| {
                silent[usize::from(slot)] || statuses[usize::from(slot)].is_some_and(is_absent)
            })
            .collect();
        if missing.is_empty() {
            play.rollback.session.slowest()
        } else {
            missing
        }
    }
}
