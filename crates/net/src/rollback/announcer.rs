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

/// Each event is kept with the tick that the game had reached once it had happened.
#[derive(Default)]
pub(super) struct Announcer {
    /// Events of the game as it now stands that have not yet been told or passed over.
    heard: Vec<(u64, Stamped)>,
    /// Events that have been told, and are part of the game as it now stands.
    told: Vec<(u64, Likeness)>,
    /// Events that were told and then rolled back.
    undone: Vec<(u64, Likeness)>,
}

impl Announcer {
    /// The game has gone back to `tick`.
    pub fn rewind(&mut self, tick: u64) {
        self.heard.retain(|(at, _)| *at <= tick);
        (self.undone).extend(self.told.extract_if(.., |(at, _)| *at > tick));
    }

    /// The game has reached `tick`, for the first time or again.
    pub fn hear(&mut self, tick: u64, events: Vec<Stamped>) {
        let early = events
            .into_iter()
            .filter(|stamped| is_told_early(&stamped.event));
        self.heard.extend(early.map(|stamped| (tick, stamped)));
    }

    /// No rollback will go back beyond `tick`, and it is too late to tell what came before.
    pub fn forget(&mut self, tick: u64) {
        self.heard.retain(|(at, _)| *at > tick);
        self.told.retain(|(at, _)| *at > tick);
        self.undone.retain(|(at, _)| at + DRIFT_TICKS > tick);
    }

    /// Takes the events that are new since the last call.
    pub fn take(&mut self) -> Vec<Stamped> {
        let mut heard = std::mem::take(&mut self.heard);
        for (at, stamped) in &heard {
            self.told.push((*at, likeness(&stamped.event)));
        }
        // Those that have not moved are paired first, so that a new one does not take their place.
        for drift in [0, DRIFT_TICKS] {
            heard.retain(|(tick, stamped)| {
                let like = likeness(&stamped.event);
                let is_same =
                    |(at, undone): &(u64, _)| *undone == like && at.abs_diff(*tick) <= drift;
                let earlier = self.undone.iter().position(is_same);
                earlier.map(|index| self.undone.remove(index)).is_none()
            });
        }
        heard.into_iter().map(|(_, stamped)| stamped).collect()
    }
}
