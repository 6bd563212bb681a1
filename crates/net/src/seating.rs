//! Who flies which ship. A machine has one slot at the host, and a seat for each person at it.

use deflection_game::MAX_PLAYERS;
use serde::{Deserialize, Serialize};

use crate::{Member, room::Room};

/// What one person would like to fly in the campaign.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wish {
    /// In a new run, the ship's place among the rules' models.
    pub model: u8,
    /// In a saved run, the number of the ship that they flew.
    pub player: Option<u8>,
}

/// The wishes of the people at one machine.
pub(crate) type Crew = [Option<Wish>; MAX_PLAYERS];

/// A person's place in a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seat {
    /// Their machine's slot. The host's is 0.
    pub slot: u8,
    /// How their machine stands.
    pub member: Member,
    /// What they would like to fly.
    pub wish: Wish,
}

/// A secret that a machine keeps. With it, a guest takes its ships back even after its game was closed.
#[derive(Debug, Clone)]
pub struct SeatKey(pub Vec<u8>);

/// What a guest shows a host, to be known again. It is of no use with any other.
pub(crate) type Pass = [u8; 32];

impl SeatKey {
    /// A new one, as text.
    pub fn made_up() -> Self {
        let secret = blake3::Hash::from_bytes(deflection_wire::secret());
        Self(secret.to_hex().as_bytes().into())
    }

    /// The pass for a host who offers these terms, which no other does.
    pub(crate) fn pass(&self, terms: &[u8]) -> Pass {
        blake3::keyed_hash(blake3::hash(&self.0).as_bytes(), terms).into()
    }
}

impl Room {
    /// How many people are in it.
    pub fn people(&self) -> usize {
        let members = self.members.iter().flatten();
        members.flat_map(|member| member.crew).flatten().count()
    }

    /// Its seats in the next game, by player. In a saved run, each person has their own ship if it is free.
    pub fn seats(&self, is_saved_run: bool) -> Vec<Option<Seat>> {
        let members = (0..)
            .zip(self.members)
            .filter_map(|(slot, member)| Some((slot, member?)));
        let people = members.flat_map(|(slot, member)| {
            (member.crew.into_iter().flatten()).map(move |wish| Seat { slot, member, wish })
        });
        let (mut seats, mut others) = (vec![None; self.size.into()], Vec::new());
        for person in people {
            let own = person.wish.player.filter(|_| is_saved_run);
            match own.and_then(|player| seats.get_mut(usize::from(player))) {
                Some(seat @ None) => *seat = Some(person),
                _ => others.push(person),
            }
        }
        for (seat, person) in seats.iter_mut().filter(|seat| seat.is_none()).zip(others) {
            *seat = Some(person);
        }
        seats
    }
}
