//! When a [`Shot`] can meet a target, and how close one that has been fired comes.
//!
//! The *gap* is the target's distance outside the sphere of places where the missile could be. It is
//! zero at an intercept. Each step of the search is the longest in which the gap cannot close, so
//! none passes a root, and near one it is Newton's method. The flat shot is the first root, and the
//! lob is found by searching back from the end of the missile's life.

mod through_air;

use bevy::prelude::*;

use crate::{
    Trajectory, Weapon,
    shot::{Shot, Sphere},
};

/// Bounds a search on extreme input. A typical one takes three or four steps.
const MAX_STEPS: usize = 256;
/// The search ends at a step that is this share of the time so far.
const LAST_STEP: f32 = 1e-3;
/// No step is less than this share of the time so far.
const SHORTEST_STEP: f32 = 1e-6;
/// Gaps that differ by less than this share of the distance may differ only by rounding.
const ROUNDING: f32 = 1e-3;

/// A missile, and a target whose position and velocity at any time come from `target`. Both are in
/// the shot's frame.
pub(crate) struct Encounter<F> {
    shot: Shot,
    target: F,
    /// The most that the gap's closing can speed up.
    acceleration: f32,
    end: f32,
    is_lob: bool,
}

/// The target against the sphere at one time.
#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    pub time: f32,
    /// From the sphere's centre to the target, which is the line of fire.
    pub offset: Vec3,
    pub gap: f32,
    velocity: Vec3,
    closing: f32,
}

impl Meeting {
    fn or_nearer(self, other: Self) -> Self {
        if other.gap < self.gap { other } else { self }
    }
}

/// What is known of a target's acceleration.
#[derive(Clone, Copy)]
pub(crate) enum Acceleration {
    Steady(Vec3),
    AtMost(f32),
}

impl<F: Fn(f32) -> (Vec3, Vec3)> Encounter<F> {
    /// Sets up the meeting of a shot and a target, which both last for `end` seconds.
    #[inline]
    pub fn new(weapon: &Weapon, inherited: Vec3, end: f32, bound: Acceleration, target: F) -> Self {
        let shot = Shot::new(weapon, inherited);
        let relative = match bound {
            Acceleration::Steady(steady) if shot.has_steady_pull() => steady.distance(shot.pull),
            Acceleration::Steady(steady) => steady.length() + shot.pull.length(),
            Acceleration::AtMost(most) => most + shot.pull.length(),
        };
        Self {
            shot,
            target,
            acceleration: relative + shot.top_push(),
            end: end.max(0.0),
            is_lob: weapon.trajectory == Trajectory::High && weapon.gravity != Vec3::ZERO,
        }
    }

    #[inline(always)]
    fn probe(&self, time: f32) -> Meeting {
        self.against(self.shot.sphere(time), time)
    }

    #[inline(always)]
    fn against(&self, sphere: Sphere, time: f32) -> Meeting {
        let (position, velocity) = (self.target)(time);
        let (offset, velocity) = (position - sphere.centre, velocity - sphere.velocity);
        let distance = offset.length();
        Meeting {
            time,
            offset,
            gap: distance - sphere.radius,
            velocity,
            closing: sphere.growth - offset.dot(velocity) / distance.max(f32::MIN_POSITIVE),
        }
    }

    /// The intercept, whose gap is zero; or if there is none, the nearest miss.
    #[inline]
    pub fn meet(&self) -> Meeting {
        let (sense, start) = if self.is_lob {
            (-1.0, self.end)
        } else {
            (1.0, 0.0)
        };
        if let Some(air) = &self.shot.air {
            return self.meet_through(air, sense, start);
        }
        let mut at = self.probe(start);
        if at.gap <= 0.0 {
            return at;
        }
        // The nearest miss is at an end or in a dip, unless the steps went right over one.
        let (mut nearest, mut nearest_step) = (at, at);
        for _ in 0..MAX_STEPS {
            let closing = at.closing * sense;
            let root = (closing * closing + 2.0 * self.acceleration * at.gap).sqrt();
            let step = if closing > 0.0 {
                2.0 * at.gap / (closing + root)
            } else {
                (root - closing) / self.acceleration
            };
            let time = at.time + sense * step;
            if step <= LAST_STEP * at.time && root <= 1.01 * closing && time <= self.end {
                let offset = at.offset + at.velocity * (sense * step);
                return Meeting {
                    time,
                    offset,
                    gap: 0.0,
                    ..at
                };
            }
            let time = at.time + sense * step.max(SHORTEST_STEP * at.time);
            let next = self.probe(time.min(self.end).max(0.0));
            if next.gap <= 0.0 {
                return Meeting { gap: 0.0, ..next };
            }
            if closing > 0.0 && next.closing * sense <= 0.0 {
                nearest = nearest.or_nearer(self.dip(at.time, next.time));
            }
            (at, nearest_step) = (next, nearest_step.or_nearer(next));
            if !(at.time > 0.0 && at.time < self.end) {
                break;
            }
        }
        nearest = nearest.or_nearer(at);
        if nearest_step.gap < nearest.gap - ROUNDING * nearest.offset.length() {
            nearest_step
        } else {
            nearest
        }
    }

    /// Where the gap stops closing, between two times.
    #[cold]
    fn dip(&self, a: f32, b: f32) -> Meeting {
        let (mut early, mut late) = (a.min(b), a.max(b));
        for _ in 0..40 {
            let middle = early.midpoint(late);
            if late - early <= 1e-5 * middle {
                break;
            }
            if self.probe(middle).closing > 0.0 {
                early = middle;
            } else {
                late = middle;
            }
        }
        self.probe(early.midpoint(late))
    }

    /// How close a missile that is fired along `direction` comes, at the pass nearest to `time`.
    pub fn miss(&self, direction: Vec3, time: f32) -> f32 {
        let (mut time, mut least) = (time.min(self.end).max(0.0), f32::INFINITY);
        for _ in 0..8 {
            let (missile, target) = (self.shot.at(direction, time), (self.target)(time));
            let (offset, velocity) = (target.0 - missile.0, target.1 - missile.1);
            least = least.min(offset.length());
            let change = offset.dot(velocity) / velocity.length_squared().max(f32::MIN_POSITIVE);
            time = (time - change).min(self.end).max(0.0);
        }
        least
    }
}

/// `offset` as a line of fire, unless it is too short or too long to give one.
#[inline]
pub(crate) fn unit(offset: Vec3) -> Option<Vec3> {
    // Where the square of a length underflows, too few digits are left to divide by.
    (offset.length_squared().is_normal()).then(|| offset.normalize())
}
