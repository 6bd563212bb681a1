//! Rules out most pairs of paths cheaply, for a tick in which many have to be compared.

use std::{array::from_fn, ops::Range};

use bevy::{math::BVec4A, prelude::*};
use deflection_motion::{Torus, lanes::Four};

use super::{compare::LOOK_AHEAD, scan::Boxes};
use crate::{Forecast, sweep};

/// The straight legs that stand for a path, in fours, so that one instruction tests four.
const FOURS: usize = 3;
const LEGS: usize = 4 * FOURS;
const LEG: f32 = LOOK_AHEAD / LEGS as f32;

/// A path as straight legs, which begin and end at the same times for every body.
struct Corridor {
    /// The middle of each leg, and the move from there to its end.
    middles: [Four; FOURS],
    halves: [Four; FOURS],
    /// All of the body keeps within this distance of its place on a leg.
    width: f32,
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
        let width =
            1.01 * (bend.length() + path.radius) + 1e-4 * (low.abs() + high.abs()).max_element();
        let places = |first: usize| Four::from([0, 1, 2, 3].map(|lane| ends[first + lane]));
        Some(Self {
            middles: from_fn(|four| (places(4 * four + 1) + places(4 * four)) * 0.5),
            halves: from_fn(|four| (places(4 * four + 1) - places(4 * four)) * 0.5),
            width,
            bounds: [0.5 * (low + high), 0.5 * (high - low) + width],
        })
    }

    /// The times from the first leg in which the two may touch to the last, if there is one.
    #[inline(always)]
    fn may_meet(&self, other: &Self, torus: &Torus) -> Option<Range<f32>> {
        let width = Vec4::splat(self.width + other.width);
        // Each leg's offset at its middle, the change from there to its end, and a box round that.
        let legs: [_; FOURS] = from_fn(|four| {
            let offset = (other.middles[four] - self.middles[four]).shortest(torus);
            let drift = other.halves[four] - self.halves[four];
            (
                offset,
                drift,
                Four::new(drift.x.abs() + width, drift.y.abs() + width),
            )
        });
        let in_box = bits(legs.map(|(offset, _, reach)| offset.are_within(reach)));
        if in_box == 0 {
            return None;
        }
        let close = bits(legs.map(|(offset, drift, reach)| {
            let miss = sweep::nearest_of_four(offset - drift, drift * 2.0);
            // A box that is larger than the arena can hold another image than the nearest.
            miss.dot(miss).cmple(width * width) | !reach.are_within(reach.shortest(torus))
        }));
        let near = in_box & close;
        let last = near.checked_ilog2()?;
        Some(near.trailing_zeros() as f32 * LEG..(last + 1) as f32 * LEG)
    }
}

/// A bit for each leg, with the first lowest.
#[inline(always)]
fn bits(fours: [BVec4A; FOURS]) -> u32 {
    (fours.iter().rev()).fold(0, |later, four| later << 4 | four.bitmask())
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
            boxes: Boxes::new(
                torus,
                all.iter().map(|corridor| Some(corridor.as_ref()?.bounds)),
            ),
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
            let times =
                (self.all[other].as_ref()).and_then(|corridor| own.may_meet(corridor, &self.torus));
            if let Some(times) = times {
                found.push((other, times));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use deflection_motion::{Flight, Gravity, Well};

    use super::*;
    use crate::PathRequest;

    #[test]
    fn no_conflict_is_ruled_out_in_a_large_arena_or_in_one_that_a_leg_crosses() {
        for (size, radius, fastest) in [(1000.0, 12.0, 300.0), (100.0, 1.0, 900.0)] {
            let torus = Torus::new(Vec2::splat(size));
            let gravity = Gravity::new(torus, [Well::central(torus, 1e3 * size, 0.03 * size)]);
            let path = |index: u8| {
                let [x, y, speed] =
                    [0.618, 0.414, 0.732].map(|step| (step * f32::from(index)).fract());
                let velocity = Vec2::from_angle(f32::from(index)) * fastest * speed;
                let flight = Flight::new(vec2(x, y) * size, velocity);
                Forecast::predict(&PathRequest::new(flight, radius, torus, &gravity))
            };
            let paths: Vec<_> = (0..120).map(path).collect();
            let (corridors, mut found) = (Corridors::new(torus, paths.iter()), Vec::new());
            let mut conflicts = 0;
            for (index, own) in paths.iter().enumerate() {
                corridors.search(index, &mut found);
                for (other, path) in paths[..index].iter().enumerate() {
                    let touch = own.conflict(path, torus, 0.0);
                    if let Some(time) = touch
                        .map(|touch| touch.time)
                        .filter(|time| *time < LOOK_AHEAD)
                    {
                        let is_found =
                            |pair: &(_, Range<_>)| pair.0 == other && pair.1.contains(&time);
                        assert!(found.iter().any(is_found), "{index} and {other} in {size}");
                        conflicts += 1;
                    }
                }
            }
            assert!(conflicts > 50, "{conflicts}");
        }
    }
}
