//! Which events of a predicted game to show and sound, so that none comes twice.
//!
//! A shot must be heard as it is fired, so small things are told from the prediction. When a
//! rollback plays them again, perhaps a little sooner or later, they are recognised and passed over.

use deflection_game::{Event, Kind, Stamped};

/// How far a rollback may move an event that is still the same event.
const DRIFT_TICKS: u64 = 10;

/// Whether an event is told from the prediction. The others, such as a ship's loss, a score or a
/// result, wait until they are confirmed, and so are never taken back.
pub fn is_told_early(event: &Event) -> bool {
    match event {
        Event::Spawned { kind, .. } | Event::Destroyed { kind, .. } => *kind != Kind::SHIP,
        Event::Fired { .. }
        | Event::Signalled { .. }
        | Event::Missed { .. }
        | Event::Damaged { .. }
        | Event::Removed { .. }
        | Event::Beam { .. }
        | Event::Deflected { .. } => true,
        _ => false,
    }
}

/// What makes two events alike. Ids are left out, since a rollback can renumber bodies.
type Likeness = (&'static str, Option<Kind>);

fn likeness(event: &Event) -> Likeness {
    let kind = match event {
        Event::Spawned { kind, .. } | Event::Destroyed { kind, .. } => Some(*kind),
        _ => None,
    };
    (event.name(), kind)
}

#[derive(Default)]
pub(super) struct Announcer {
    /// Told, and part of the game as it now stands.
    told: Vec<(u64, Likeness)>,
    /// Told, then rolled back.
    undone: Vec<(u64, Likeness)>,
    fresh: Vec<Stamped>,
}

impl Announcer {
    /// The game has gone back to `tick`.
    pub fn rewind(&mut self, tick: u64) {
        (self.undone).extend(self.told.extract_if(.., |(at, _)| *at > tick));
    }

    /// The game has played a tick, for the first time or again.
    pub fn hear(&mut self, events: Vec<Stamped>) {
        for stamped in events.into_iter().filter(|it| is_told_early(&it.event)) {
            let (tick, like) = (stamped.tick, likeness(&stamped.event));
            self.told.push((tick, like));
            let earlier = (self.undone.iter().enumerate())
                .filter(|(_, (at, it))| *it == like && at.abs_diff(tick) <= DRIFT_TICKS)
                .min_by_key(|(_, (at, _))| at.abs_diff(tick));
            match earlier {
                Some((index, _)) => drop(self.undone.swap_remove(index)),
                None => self.fresh.push(stamped),
            }
        }
    }

    /// No rollback will go back beyond `tick`.
    pub fn forget(&mut self, tick: u64) {
        self.told.retain(|(at, _)| *at > tick);
        self.undone.retain(|(at, _)| at + DRIFT_TICKS > tick);
    }

    pub fn take(&mut self) -> Vec<Stamped> {
        std::mem::take(&mut self.fresh)
    }
}
