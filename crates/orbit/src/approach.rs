//! Compares two paths at equal times.

use std::ops::{ControlFlow, Range};

use bevy::prelude::*;
use deflection_motion::Torus;

use crate::{Forecast, forecast::SLICE, sweep, trace::LONGEST_STEP};

/// Two bodies at one moment of their paths.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Approach {
    /// The seconds from now to that moment.
    pub time: f32,
    /// Where each is then, not wrapped: the one that was asked, then the other.
    pub positions: [Vec2; 2],
    /// The distance between their centres, the shortest way round.
    pub distance: f32,
}

/// A time in which both bodies go straight. The offset is of the second from the first.
struct Stretch {
    start: f32,
    seconds: f32,
    offset: Vec2,
    movement: Vec2,
}

impl Forecast {
    /// The moment at which the two bodies are closest, while both paths last. There is none if
    /// either is empty.
    pub fn closest_approach(&self, other: &Self, torus: Torus) -> Option<Approach> {
        if self.is_empty() || other.is_empty() {
            return None;
        }
        let mut best = (0.0, f32::INFINITY);
        let end = self.seconds().min(other.seconds());
        self.walk(other, 0.0, end, |stretch| {
            let (share, distance) = torus.closest_approach(stretch.offset, stretch.movement, 1.0);
            if distance < best.1 {
                best = (stretch.start + share * stretch.seconds, distance);
            }
            ControlFlow::Continue(())
        });
        self.approach_at(other, torus, best.0)
    }

    /// The first moment at which the gap between the two bodies' edges is `margin` or less, while
    /// both paths last: between points too, and across the arena's edges. Paths that cross at
    /// different times do not conflict.
    pub fn conflict(&self, other: &Self, torus: Torus, margin: f32) -> Option<Approach> {
        self.conflict_within(other, torus, margin, f32::INFINITY, 0.0..f32::INFINITY)
    }

    /// Finds the first [`conflict`](Self::conflict) within `seconds`. The caller knows that the two
    /// cannot touch outside the `possible` times.
    pub(crate) fn conflict_within(
        &self,
        other: &Self,
        torus: Torus,
        margin: f32,
        seconds: f32,
        possible: Range<f32>,
    ) -> Option<Approach> {
        if self.is_empty() || other.is_empty() {
            return None;
        }
        let reach = self.radius + other.radius + margin;
        let end = seconds.min(self.seconds()).min(other.seconds());
        if end <= 0.0 {
            let now = self.approach_at(other, torus, 0.0);
            return now.filter(|now| now.distance <= reach);
        }

        // Each of our slices shares its time with at most two of theirs, which were cut from
        // another start. Only where the boxes come within reach are the segments compared.
        let (ours, theirs) = (self.age / LONGEST_STEP, other.age / LONGEST_STEP);
        let phase = (other.age % LONGEST_STEP).cmp(&(self.age % LONGEST_STEP)) as isize;
        let last = other.slices.len().checked_sub(1)?;
        let first_start = ours as f32 * SLICE - self.now();
        for (count, own) in self.slices.iter().skip(ours as usize).enumerate() {
            let start = first_start + count as f32 * SLICE;
            if start > end || start > possible.end {
                break;
            }
            if start + SLICE < possible.start {
                continue;
            }
            let index = theirs as usize + count;
            let one = &other.slices[index.min(last)];
            let two = &other.slices[index.saturating_add_signed(phase).min(last)];
            let (low, high) = (
                one.min.min(two.min) - own.max,
                one.max.max(two.max) - own.min,
            );
            let apart = torus.shortest((low + high) * 0.5).abs() - (high - low) * 0.5;
            if apart.max(Vec2::ZERO).length_squared() > reach * reach {
                continue;
            }
            let touch = self.walk(other, start.max(0.0), end.min(start + SLICE), |stretch| {
                match sweep::touch(torus, stretch.offset, stretch.movement, reach) {
                    Some(share) => ControlFlow::Break(stretch.start + share * stretch.seconds),
                    None => ControlFlow::Continue(()),
                }
            });
            if let Some(time) = touch {
                return self.approach_at(other, torus, time);
            }
        }
        None
    }

    fn approach_at(&self, other: &Self, torus: Torus, time: f32) -> Option<Approach> {
        let positions = [self.position_at(time)?, other.position_at(time)?];
        Some(Approach {
            time,
            positions,
            distance: torus.distance(positions[0], positions[1]),
        })
    }

    /// Visits the stretches from `start` to `end` in order, until one breaks with a time.
    #[inline]
    fn walk(
        &self,
        other: &Self,
        mut start: f32,
        end: f32,
        mut visit: impl FnMut(Stretch) -> ControlFlow<f32>,
    ) -> Option<f32> {
        if self.slices.is_empty() || other.slices.is_empty() {
            return None;
        }
        let (our_now, their_now) = (self.now(), other.now());
        let mut ours = self.segment_at(our_now + start);
        let mut theirs = other.segment_at(their_now + start);
        let mut offset = other.along(theirs, their_now + start) - self.along(ours, our_now + start);
        loop {
            let our_end = self.points.get(ours + 1)?.time - our_now;
            let their_end = other.points.get(theirs + 1)?.time - their_now;
            let stop = our_end.min(their_end).min(end);
            let next = other.along(theirs, their_now + stop) - self.along(ours, our_now + stop);
            let stretch = Stretch {
                start,
                seconds: (stop - start).max(0.0),
                offset,
                movement: next - offset,
            };
            if let ControlFlow::Break(time) = visit(stretch) {
                return Some(time);
            }
            if stop >= end {
                return None;
            }
            (start, offset) = (stop, next);
            ours += usize::from(our_end <= their_end);
            theirs += usize::from(our_end > their_end);
        }
    }
}
