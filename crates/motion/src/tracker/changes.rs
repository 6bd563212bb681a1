//! Notices how often a body stops doing what it was expected to.
//!
//! A *spell* is the time for which it kept its course between two changes.

use bevy::prelude::*;
use deflection_snapshot::Save;

use crate::{Estimate, Torus};

/// The seconds between checks.
const PERIOD: f64 = 0.25;
/// A body has changed course if it is out by this many standard deviations, and this share of its travel.
const DEVIATIONS: f32 = 4.0;
const SHARE: f32 = 0.005;
/// A change that takes a while is noted several times, with no more than this many seconds between.
const SAME_CHANGE: f64 = 0.3;
/// A change that goes on for longer than this many seconds counts as several, with short spells between.
const LONGEST_CHANGE: f64 = 0.75;
/// How many spells are remembered.
const SPELLS: usize = 4;
/// The share of the longest recent spell that is still remembered after each change.
const FADE: f64 = 0.97;
/// A body is trusted again after it has kept its course for this many times its last spell.
const CALM: f64 = 2.0;
/// That wait is never less than this many seconds.
const SHORTEST_CALM: f64 = 1.5;
/// A longer spell before the last lengthens the wait too, but to no more than this many seconds.
const LONGEST_REMEMBERED_CALM: f64 = 5.0;
/// The next change is expected no more than this many seconds sooner than after the shortest spell.
const MOST_LEEWAY: f64 = 1.0;

/// A body's recent changes of course.
#[derive(Debug, Default, Clone, Save)]
pub(super) struct Changes {
    /// The time of the last check and the estimate then, which the next check compares the body with.
    check: Option<(f64, Estimate)>,
    /// When its last change of course began, and when that was last noted.
    last: Option<(f64, f64)>,
    /// For how long it kept its course before each change. The latest is first.
    spells: [Option<f64>; SPELLS],
    /// Whether any of its changes has taken a while, as a pilot's does and a bounce does not.
    is_gradual: bool,
    /// Its longest spell, which fades with each later change. A player who has rested once may rest again.
    longest_lately: f64,
}

impl Changes {
    /// Notes that the body changed course at this time.
    pub fn note(&mut self, time: f64) {
        self.check = None;
        let (began, ended) = self.last.unwrap_or((time, time));
        self.last = Some((began, time));
        if time - ended > SAME_CHANGE || time - began > LONGEST_CHANGE {
            self.longest_lately = (FADE * self.longest_lately).max(time - ended);
            self.spells.rotate_right(1);
            (self.spells[0], self.last) = (Some(time - ended), Some((time, time)));
        } else {
            self.is_gradual |= time > began;
        }
    }

    /// Notes that the body kept its course for this many seconds, which the clock has not counted.
    pub fn skip(&mut self, seconds: f64) {
        self.last = (self.last).map(|(began, ended)| (began - seconds, ended - seconds));
        self.check = None;
    }

    /// Takes in the estimate at a time. If the body keeps changing course, it returns the seconds until it
    /// is likely to again.
    pub fn observe(&mut self, time: f64, now: &Estimate, torus: Torus) -> Option<f32> {
        let (then, old) = *self.check.get_or_insert((time, *now));
        if time - then >= PERIOD {
            let seconds = (time - then) as f32;
            let expected = old.at(seconds).0;
            let off = torus
                .delta(expected.xy(), now.position().xy())
                .extend(now.position().z - expected.z);
            let usual = DEVIATIONS * (old.doubt(seconds) + now.doubt(0.0));
            if off.length() > usual + SHARE * expected.distance(old.position()) {
                self.note(time);
            }
            self.check = Some((time, *now));
        }
        let (_, ended) = self.last?;
        // One sudden change says nothing of the next, but a gradual one shows that there is a pilot.
        let latest = self.spells[0].or(self.is_gradual.then_some(0.0))?;
        let spells = self.spells.iter().flatten();
        let (shortest, longest) = spells.fold((latest, latest), |(low, high), spell| {
            (low.min(*spell), high.max(*spell))
        });
        let calm = (CALM * self.longest_lately)
            .clamp(SHORTEST_CALM, LONGEST_REMEMBERED_CALM)
            .max(CALM * latest);
        // Spells that have differed may differ again, and one spell says little.
        let leeway = match self.spells[1] {
            Some(_) => (2.0 * (longest - shortest) + PERIOD).min(MOST_LEEWAY),
            None => MOST_LEEWAY,
        };
        let since = time - ended;
        // A pilot's change may still be under way.
        if self.is_gradual && since <= SAME_CHANGE {
            return Some(0.0);
        }
        // A change is noticed up to a period late.
        (since < calm).then_some((shortest - leeway - since - PERIOD).max(0.0) as f32)
    }
}
