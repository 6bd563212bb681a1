//! The search for an intercept where the air drags on the missile, and no bound on the gap is known.

use std::cell::Cell;

use bevy::prelude::*;

use super::{Encounter, Meeting, unit};
use crate::air::Air;

/// A gap of this share of the distance counts as closed, and a line of fire that moves by this has settled.
const CLOSED: f32 = 2e-5;
/// Bounds each of the searches.
const MOST_TRIES: usize = 40;

impl<F: Fn(f32) -> (Vec3, Vec3)> Encounter<F> {
    /// The first intercept from `start`, going forward or back in time as `sense` says; or else the nearest miss.
    #[inline(never)]
    pub(super) fn meet_through(&self, air: &Air, sense: f32, start: f32) -> Meeting {
        let line = Cell::new(unit((self.target)(0.0).0).unwrap_or(Vec3::X));
        // The sphere depends on the line of fire, and that line on the sphere, so each corrects the other.
        let probe = |time: f32| {
            let mut tries = 0;
            loop {
                let meeting = self.against(air.sphere(line.get(), time), time);
                let next = unit(meeting.offset).unwrap_or(line.get());
                let moved = line.replace(next).distance(next);
                let enough = CLOSED.max(1e-3 * meeting.gap.abs() / meeting.offset.length());
                tries += 1;
                if moved <= enough || tries == MOST_TRIES {
                    return meeting;
                }
            }
        };
        let mut at = probe(start);
        if at.gap <= 0.0 {
            return at;
        }
        let (mut before, mut nearest) = (at, at);
        for _ in 0..MOST_TRIES {
            // Going a little past Newton's step soon puts the root between two times.
            let step = match at.closing * sense {
                closing if closing > 0.0 => (1.1 * at.gap / closing).min(self.end / 6.0),
                _ => self.end / 16.0,
            };
            let next = probe((at.time + sense * step).min(self.end).max(0.0));
            if next.gap <= CLOSED * next.offset.length() {
                return root(at, next, &probe);
            }
            let is_last = !(next.time > 0.0 && next.time < self.end);
            if at.gap <= before.gap && next.gap > at.gap || is_last && next.gap <= at.gap {
                let least = dip(before.time, next.time, &probe);
                if least.gap <= 0.0 {
                    return root(before, least, &probe);
                }
                nearest = nearest.or_nearer(least);
            }
            (before, at, nearest) = (at, next, nearest.or_nearer(next));
            if is_last {
                break;
            }
        }
        nearest
    }
}

/// The intercept between a meeting whose gap is open and one whose gap is closed, by the Illinois method.
fn root(other: Meeting, mut latest: Meeting, probe: &impl Fn(f32) -> Meeting) -> Meeting {
    let (mut time, mut gap) = (other.time, other.gap);
    for _ in 0..MOST_TRIES {
        if latest.gap.abs() <= CLOSED * latest.offset.length() {
            return Meeting { gap: 0.0, ..latest };
        }
        let next = probe(latest.time + (time - latest.time) * latest.gap / (latest.gap - gap));
        if (next.gap > 0.0) == (latest.gap > 0.0) {
            gap /= 2.0;
        } else {
            (time, gap) = (latest.time, latest.gap);
        }
        latest = next;
    }
    latest
}

/// The least gap between two times, or the first closed one that is found. `closing` leaves out how the line of
/// fire changes the drag, so the slope is taken from the gaps on either side.
fn dip(from: f32, to: f32, probe: &impl Fn(f32) -> Meeting) -> Meeting {
    let (first, last) = (from.min(to), from.max(to));
    let (mut early, mut late, aside) = (first, last, 0.02 * (last - first));
    for _ in 0..18 {
        let middle = early.midpoint(late);
        let [before, after] =
            [middle - aside, middle + aside].map(|time| probe(time.max(first).min(last)));
        if before.gap.min(after.gap) <= 0.0 {
            return before.or_nearer(after);
        }
        if after.gap < before.gap {
            early = middle;
        } else {
            late = middle;
        }
    }
    probe(if early == first {
        first
    } else if late == last {
        last
    } else {
        early.midpoint(late)
    })
}
