//! Finds the bodies near a place, looking at four with each instruction.
//!
//! It looks at them all, in about a nanosecond each. With as many bodies as fit in a frame, that is
//! faster than a grid.

use bevy::{math::BVec4A, prelude::*};
use deflection_motion::{Torus, lanes::Four};

/// Each body's centre, and how far it reaches from there on each axis.
pub(super) struct Boxes {
    torus: Torus,
    fours: Vec<[Four; 2]>,
}

/// What stands for a body that has no box. It is near nothing.
const ABSENT: [Vec2; 2] = [Vec2::NAN; 2];

impl Boxes {
    pub fn new(torus: Torus, boxes: impl Iterator<Item = Option<[Vec2; 2]>>) -> Self {
        let mut all = Self {
            torus,
            fours: Vec::with_capacity(boxes.size_hint().0.div_ceil(4)),
        };
        for (body, own) in boxes.enumerate() {
            if body % 4 == 0 {
                all.fours.push(ABSENT.map(Four::splat));
            }
            all.set(body, own);
        }
        all
    }

    pub fn set(&mut self, body: usize, own: Option<[Vec2; 2]>) {
        for (four, value) in self.fours[body / 4].iter_mut().zip(own.unwrap_or(ABSENT)) {
            four.set(body % 4, value);
        }
    }

    /// Visits every body whose box overlaps this one, in order.
    pub fn overlapping(&self, [centre, extent]: [Vec2; 2], visit: impl FnMut(usize)) {
        self.find(centre, visit, |offsets, extents| {
            offsets.are_within(extents + Four::splat(extent))
        });
    }

    /// Visits every body that is no more than `gap` from `from`, in order. A body is here the circle
    /// in its box.
    pub fn within(&self, from: Vec2, gap: f32, visit: impl FnMut(usize)) {
        self.find(from, visit, |offsets, extents| {
            (offsets.length() - extents.x).cmple(Vec4::splat(gap))
        });
    }

    #[inline(always)]
    fn find(&self, from: Vec2, mut visit: impl FnMut(usize), test: impl Fn(Four, Four) -> BVec4A) {
        // Sixty-four answers are gathered first, since a branch on each four cannot be foreseen.
        for (batch, fours) in self.fours.chunks(16).enumerate() {
            let mut passed = 0;
            for (index, &[centres, extents]) in fours.iter().enumerate() {
                let offsets = (centres - Four::splat(from)).shortest(&self.torus);
                passed |= u64::from(test(offsets, extents).bitmask()) << (4 * index);
            }
            while passed != 0 {
                visit(64 * batch + passed.trailing_zeros() as usize);
                passed &= passed - 1;
            }
        }
    }
}
