//! Who is in the room, and what this machine wants of the next game.

use super::Peer;
use crate::{SavedTerms, Seat, Wish};

impl Peer {
    /// The seats of the next game, by player.
    pub fn seats(&self) -> Vec<Option<Seat>> {
        self.room.seats(self.saved_run().is_some())
    }

    /// The people of the current or last game, by player. One whose machine has gone is `None`.
    pub fn players(&self) -> Vec<Option<Seat>> {
        let seat = |slot: &Option<u8>| {
            let member = self.room.members[usize::from((*slot)?)]?;
            Some(Seat {
                slot: (*slot)?,
                member,
                wish: Wish::default(),
            })
        };
        (self.room.game.iter())
            .flat_map(|game| game.roster.iter().map(seat))
            .collect()
    }

    /// Whether this seat is at this machine.
    pub fn is_own(&self, seat: &Seat) -> bool {
        seat.slot == self.slot
    }

    /// The saved run that the next game goes on with.
    pub fn saved_run(&self) -> Option<&SavedTerms> {
        self.terms.as_ref()?.saved_for(self.room.next_game())
    }

    /// Says who is at this machine. The first has a seat, and the others have any that are free.
    pub fn set_crew(&mut self, wishes: &[Wish]) {
        self.status.crew = std::array::from_fn(|index| wishes.get(index).copied());
    }

    /// Keeps its first game from starting, or lets it.
    pub fn set_holding(&mut self, is_holding: bool) {
        self.is_holding = is_holding;
    }

    /// Asks for another game. It starts when all who are still here have asked.
    pub fn ask_for_rematch(&mut self) {
        self.status.ready_for = self.room.next_game();
    }
}
