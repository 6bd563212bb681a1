//! Who gets a slot: between games anyone while there is room, and during one only a guest who had ships in it.

use std::time::Duration;

use deflection_game::MAX_PLAYERS;
use deflection_wire::{Order, Parting, Who};

use super::{Host, SeatedGuest, Shared};
use crate::seating::Pass;

/// A guest who has been silent for this long loses its slot to a new one. During a game, only to itself.
const GIVES_WAY: Duration = Duration::from_secs(3);
/// The most callers who wait for a slot, and how long each has to ask for one.
const MOST_CALLERS: usize = 8;
const LONGEST_CALL: Duration = Duration::from_secs(20);

impl Host {
    /// Gives the terms to someone who knows the code.
    pub(super) fn admit(&mut self, shared: &mut Shared, who: Who) {
        shared.orders.push(if self.callers.len() < MOST_CALLERS {
            self.callers.push((who, shared.now));
            Order::Admit(who, shared.terms.clone().unwrap_or_default())
        } else {
            Order::Dismiss(who, Parting::Full)
        });
    }

    pub(super) fn dismiss_idle_callers(&mut self, shared: &mut Shared) {
        let now = shared.now;
        let idle = self
            .callers
            .extract_if(.., |(_, since)| now > *since + LONGEST_CALL);
        (shared.orders).extend(idle.map(|(who, _)| Order::Dismiss(who, Parting::Dropped)));
    }

    /// Answers a caller who asks for a slot.
    pub(super) fn seat(&mut self, shared: &mut Shared, who: Who, pass: Pass) {
        let Some(index) = self.callers.iter().position(|(caller, _)| *caller == who) else {
            return;
        };
        let slot = self.slot_for(shared, pass);
        // Its earlier self may only just have gone.
        let is_early = shared.now <= self.callers[index].1 + GIVES_WAY;
        let is_playing = shared.room.as_ref().is_some_and(|room| room.is_playing());
        if slot.is_err() && is_early && is_playing && self.slots_of(pass).next().is_some() {
            return;
        }
        self.callers.remove(index);
        match slot {
            Ok(slot) => {
                self.dismiss(shared, slot, Parting::Dropped);
                self.passes[slot] = Some(pass);
                self.guests[slot] = Some(SeatedGuest {
                    who,
                    heard_at: shared.now,
                    ..SeatedGuest::default()
                });
                self.list_members(shared);
            }
            Err(why) => shared.orders.push(Order::Dismiss(who, why)),
        }
    }

    /// The slots that were last given for this pass. A `Hash` is compared in constant time.
    fn slots_of(&self, pass: Pass) -> impl Iterator<Item = usize> {
        let is_own = move |own: Pass| blake3::Hash::from(own) == pass;
        (1..MAX_PLAYERS).filter(move |slot| self.passes[*slot].is_some_and(is_own))
    }

    fn slot_for(&self, shared: &Shared, pass: Pass) -> Result<usize, Parting> {
        let room = shared.room.as_ref().ok_or(Parting::Full)?;
        let is_full = room.people() >= room.size.into();
        let is_free = |slot: &usize| self.guests[*slot].is_none();
        let is_silent = |slot: &usize| {
            (self.guests[*slot].as_ref())
                .is_some_and(|guest| shared.now > guest.heard_at + GIVES_WAY)
        };
        match room.game.as_ref().filter(|game| !game.is_over) {
            Some(game) => (self.slots_of(pass))
                .filter(|slot| game.roster.contains(&Some(*slot as u8)))
                .find(|slot| is_free(slot) || is_silent(slot))
                .ok_or(if is_full {
                    Parting::Full
                } else {
                    Parting::Begun
                }),
            None => ((1..MAX_PLAYERS).find(is_silent))
                .or((1..MAX_PLAYERS).find(is_free).filter(|_| !is_full))
                .ok_or(Parting::Full),
        }
    }
}
