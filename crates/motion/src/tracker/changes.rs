//! Notices how often a body stops doing what it was expected to.

use bevy::prelude::*;
use deflection_snapshot::Save;

use crate::{Estimate, Torus};

/// The seconds between checks.
const PERIOD: f64 = 0.25;
/// A body has changed course if it is out by this many standard deviations, and this share of its travel.
const DEVIATIONS: f32 = 4.0;
const SHARE: f32 = 0.005;
/// It is trusted again after this many of its usual intervals with no change.
const CALM: f64 = 2.0;
/// The wait until it is trusted again is never less than this many seconds.
const SHORTEST_CALM: f64 = 1.5;
/// An interval before the last makes that wait no longer than this many seconds.
const LONGEST_MEMORY: f64 = 5.0;
/// The next change is expected no more than this many seconds sooner than the last two came.
const MOST_LEEWAY: f64 = 1.0;

#[derive(Debug, Default, Clone, Save)]
pub(super) struct Changes {
    /// An earlier estimate, and its time.
    check: Option<(f64, Estimate)>,
    /// When it last changed course, and how long it had gone before that.
    last: Option<f64>,
    interval: Option<f64>,
    /// The interval before that, and the longest of late. One change may be noted twice, and a player keeps no time.
    earlier: Option<f64>,
    longest: f64,
}

impl Changes {
    /// Notes that the body changed course at this time.
    pub fn note(&mut self, time: f64) {
        self.earlier = self.interval;
        self.interval = self.last.replace(time).map(|last| time - last);
        self.longest = (0.7 * self.longest).max(self.interval.unwrap_or(0.0));
        self.check = None;
    }

    /// Notes that the body kept its course for this many seconds, which the clock has not counted.
    pub fn skip(&mut self, seconds: f64) {
        self.last = self.last.map(|last| last - seconds);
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
        let (since, interval) = (time - self.last?, self.interval?);
        let calm = CALM * interval.max(self.longest.min(LONGEST_MEMORY / CALM));
        let earlier = self.earlier.unwrap_or(interval);
        // Intervals that have differed may differ again.
        let leeway = (2.0 * (interval - earlier).abs() + PERIOD).min(MOST_LEEWAY);
        let shortest = interval.min(earlier) - leeway;
        // A change is noticed up to a period late.
        (since < calm.max(SHORTEST_CALM)).then_some((shortest - since - PERIOD).max(0.0) as f32)
    }
}
