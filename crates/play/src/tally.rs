//! Counts what the ships did in a game, from its events.

use std::collections::BTreeSet;

use deflection_game::{Cause, Deed, Event, Kind};
use deflection_store::Record;

use crate::Moment;

/// What the ships did, up to the moment that the game was decided.
#[derive(Debug, Default, Clone)]
pub struct Tally {
    pub shots: u32,
    pub hits: u32,
    pub dodges: u32,
    pub grazes: u32,
    pub baits: u32,
    /// What it took to win, once the game is won.
    pub win: Option<Record>,
    /// The use of the engine, as so many ticks of full thrust.
    engine: f32,
    /// The ids of the ships' shots that are still flying.
    in_flight: BTreeSet<u64>,
}

impl Tally {
    pub(super) fn add(&mut self, moment: &Moment) {
        self.engine += moment.frame.ships().map(|ship| ship.thrust).sum::<f32>();
        for stamped in &moment.events {
            match stamped.event {
                Event::Spawned {
                    id,
                    kind: Kind::MISSILE,
                    owner: Some(Kind::SHIP),
                    ..
                } => self.shots += u32::from(self.in_flight.insert(id)),
                Event::Destroyed { id, by, .. } => {
                    let is_hit = self.in_flight.remove(&id) && by != Cause::Contact(Kind::PLANET);
                    self.hits += u32::from(is_hit);
                }
                Event::Removed { id, .. } => _ = self.in_flight.remove(&id),
                Event::Outwitted { how, .. } => match how {
                    Deed::Dodge => self.dodges += 1,
                    Deed::Graze => self.grazes += 1,
                    Deed::Bait => self.baits += 1,
                },
                Event::Won => self.win = Some(self.effort(stamped.tick)),
                _ => {}
            }
        }
    }

    /// What has been spent by this tick, which is the last to have been added.
    pub fn effort(&self, tick: u64) -> Record {
        Record {
            ticks: tick.try_into().unwrap_or(u32::MAX),
            engine: self.engine.round() as u32,
        }
    }

    /// The per cent of shots that hit, if any were fired.
    pub fn accuracy(&self) -> Option<u64> {
        let [hits, shots] = [self.hits, self.shots].map(u64::from);
        (100 * hits + shots / 2).checked_div(shots)
    }
}
