//! Rules out most pairs of paths cheaply, for a tick in which many have to be compared.

use std::ops::Range;

use bevy::prelude::*;
use deflection_motion::{Torus, four::Four};

use super::{compare::LOOK_AHEAD, scan::Boxes};
use crate::Forecast;

/// The straight legs that stand for a path, in fours, so that one instruction tests four.
const FOURS: usize = 3;
const LEGS: usize = 4 * FOURS;
const LEG: f32 = LOOK_AHEAD / LEGS as f32;

/// A path as straight legs, which begin and end at the same times for every body.
struct Corridor {
    /// For each axis, the middle of each leg, and the move from there to its end.
    middles: [[Vec4; FOURS]; 2],
    halves: [[Vec4; FOURS]; 2],
    /// On each axis, all of the body keeps within this distance of its place on a leg.
    width: Vec2,
    /// The box round all of it: its centre, and half its size.
    bounds: [Vec2; 2],
}

impl Corridor {
    fn of(path: &Forecast) -> Option<Self> {
        let ends: [Vec2; LEGS + 1] = path.positions_every(LEG).filter(|_| !path.is_empty())?;
        let mut bend = Vec2::ZERO;
        for point in path.points().take_while(|point| point.time < LOOK_AHEAD) {
            let legs = point.time / LEG;
            let leg = (legs as u8).min(LEGS as u8 - 1);
            let [from, to] = [ends[usize::from(leg)], ends[usize::from(leg) + 1]];
            let straight = from + (to - from) * (legs - f32::from(leg));
            bend = bend.max((point.position - straight).abs());
        }
        let (low, high) = (ends.iter()).fold((ends[0], ends[0]), |(low, high), end| {
            (low.min(*end), high.max(*end))
        });
        // The margin covers rounding, so that the exact test alone decides.
        let width = 1.01 * (bend + path.radius) + 1e-4 * (low.abs() + high.abs());
        let (mut middles, mut halves) = ([[Vec4::ZERO; FOURS]; 2], [[Vec4::ZERO; FOURS]; 2]);
        for four in 0..FOURS {
            let places = |first: usize| Four::from([0, 1, 2, 3].map(|lane| ends[first + lane]));
            let (from, to) = (places(4 * four), places(4 * four + 1));
            for axis in 0..2 {
                middles[axis][four] = 0.5 * (to + from).along(axis);
                halves[axis][four] = 0.5 * (to - from).along(axis);
            }
        }
        Some(Self {
            middles,
            halves,
            width,
            bounds: [0.5 * (low + high), 0.5 * (high - low) + width],
        })
    }

    /// The times from the first leg in which the two may touch to the last, if there is one.
    #[inline(always)]
    fn may_meet(&self, other: &Self, torus: &Torus) -> Option<Range<f32>> {
        let is_apart = |axis: usize, four: usize| {
            let offset = other.middles[axis][four] - self.middles[axis][four];
            let offset = torus.shortest_along(axis, offset);
            let drift = (other.halves[axis][four] - self.halves[axis][four]).abs();
            (offset.abs()).cmpgt(drift + (self.width[axis] + other.width[axis]))
        };
        let mut near = 0;
        for four in 0..FOURS {
            near |= (!(is_apart(0, four) | is_apart(1, four))).bitmask() << (4 * four);
        }
        let last = near.checked_ilog2()?;
        Some(near.trailing_zeros() as f32 * LEG..(last + 1) as f32 * LEG)
    }
}

/// Every body's corridor.
pub(super) struct Corridors {
    torus: Torus,
    all: Vec<Option<Corridor>>,
    boxes: Boxes,
}

impl Corridors {
    pub fn new<'a>(torus: Torus, paths: impl Iterator<Item = &'a Forecast>) -> Self {
        let all: Vec<_> = paths.map(Corridor::of).collect();
        Self {
            torus,
            boxes: Boxes::new(torus, all.iter().map(|it| Some(it.as_ref()?.bounds))),
            all,
        }
    }

    /// Fills `found` with every body that may touch this one in the time looked ahead, in order, and
    /// when it may.
    pub fn search(&self, body: usize, found: &mut Vec<(usize, Range<f32>)>) {
        found.clear();
        let Some(own) = &self.all[body] else {
            return;
        };
        self.boxes.overlapping(own.bounds, |other| {
            let times = (self.all[other].as_ref()).and_then(|it| own.may_meet(it, &self.torus));
            if let Some(times) = times {
                found.push((other, times));
            }
        });
    }
}
