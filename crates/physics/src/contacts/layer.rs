//! The bodies of one layer, kept so that those near another body are quickly found.

use std::ops::Range;

use bevy::prelude::*;
use deflection_motion::Torus;

use super::Sweep;

/// A body that is more than this many times as wide as its layer's mean would widen every strip.
const OUTSIZED: f32 = 4.0;

#[derive(Default)]
pub(super) struct Layer {
    pub sweeps: Vec<Sweep>,
    /// The layers that any of them touches.
    pub touches: u32,
    /// Whether they are in order of x, with the outsized after them.
    is_sorted: bool,
    /// Where each but the outsized ends in y, side by side, so that one instruction rules out four.
    heights: Vec<f32>,
    /// The greatest extent on each axis, but for the outsized.
    largest: Vec2,
}

impl Layer {
    pub fn clear(&mut self) {
        self.sweeps.clear();
        self.heights.clear();
        (self.touches, self.is_sorted, self.largest) = (0, false, Vec2::ZERO);
    }

    #[inline]
    pub fn push(&mut self, sweep: Sweep) {
        self.touches |= sweep.body.touches;
        self.largest = sweep.extent.max(self.largest);
        self.heights.push(sweep.end.y);
        self.sweeps.push(sweep);
    }

    pub fn sort(&mut self) {
        if std::mem::replace(&mut self.is_sorted, true) {
            return;
        }
        let widths = self.sweeps.iter().map(|sweep| sweep.extent.x);
        let widest = OUTSIZED * widths.sum::<f32>() / self.sweeps.len() as f32;
        let outsized = self.sweeps.extract_if(.., |sweep| sweep.extent.x > widest);
        let outsized: Vec<_> = outsized.collect();
        (self.sweeps).sort_unstable_by(|a, b| a.end.x.total_cmp(&b.end.x));
        self.largest = (self.sweeps.iter()).fold(Vec2::ZERO, |most, sweep| sweep.extent.max(most));
        self.heights.clear();
        (self.heights).extend(self.sweeps.iter().map(|sweep| sweep.end.y));
        self.sweeps.extend(outsized);
    }

    /// Visits each sweep whose box overlaps the asker's.
    #[inline]
    pub fn for_each_near<'a>(
        &'a self,
        asker: &Sweep,
        torus: &Torus,
        mut visit: impl FnMut(&'a Sweep),
    ) {
        let mut look_at = |others: &'a [Sweep]| {
            for other in others {
                let offset = torus.delta(asker.end, other.end);
                if offset.abs().cmple(asker.extent + other.extent).all() {
                    visit(other);
                }
            }
        };
        let reach = Vec4::splat(asker.extent.y + self.largest.y);
        let are_far = |four: &[f32]| {
            let offsets = Vec4::from_slice(four) - asker.end.y;
            let offsets = offsets - torus.whole_laps_along(1, offsets);
            offsets.abs().cmpgt(reach).all()
        };
        for range in self.strip(asker, torus.size().x) {
            let heights = self.heights[range.clone()].chunks(4);
            for (heights, others) in heights.zip(self.sweeps[range].chunks(4)) {
                if heights.len() < 4 || !are_far(heights) {
                    look_at(others);
                }
            }
        }
        look_at(&self.sweeps[self.heights.len()..]);
    }

    /// The sweeps that are near enough to the asker's in x: two runs, where the strip wraps.
    fn strip(&self, asker: &Sweep, width: f32) -> [Range<usize>; 2] {
        let (reach, all) = (asker.extent.x + self.largest.x, self.heights.len());
        if !self.is_sorted || (width > 0.0 && 2.0 * reach >= width) {
            return [0..all, 0..0];
        }
        let index = |x: f32| self.sweeps[..all].partition_point(|sweep| sweep.end.x < x);
        let (left, right) = (asker.end.x - reach, asker.end.x + reach);
        let wrapped = if width > 0.0 && left < 0.0 {
            index(left + width)..all
        } else if width > 0.0 {
            0..index(right - width)
        } else {
            0..0
        };
        let first = index(left);
        [first..index(right).max(first), wrapped]
    }
}
