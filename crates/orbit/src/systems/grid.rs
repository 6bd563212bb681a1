//! Finds the bodies near a place without looking at all of them.

use bevy::{math::DVec2, prelude::*};
use deflection_motion::Torus;

/// How many bodies a cell has, if they are evenly spread.
const IN_A_CELL: usize = 4;

/// Bodies sorted into cells, which repeat as the arena does. On an axis that does not wrap they
/// repeat beyond the last body, which can only add to what is found.
pub(super) struct Grid {
    /// The cells along each side.
    side: i64,
    cells_a_unit: DVec2,
    /// Cell `n` has the members from `starts[n]` up to `starts[n + 1]`.
    starts: Vec<usize>,
    members: Vec<usize>,
    /// A bit for each body, and all of them clear between searches.
    marks: Vec<u64>,
}

impl Grid {
    /// A body with no place is never found.
    pub fn new(torus: Torus, places: impl ExactSizeIterator<Item = Option<Vec2>> + Clone) -> Self {
        let bounds = (places.clone().flatten()).fold((Vec2::MAX, Vec2::MIN), |(low, high), at| {
            (low.min(at), high.max(at))
        });
        let wraps = torus.size().cmpgt(Vec2::ZERO);
        let period = Vec2::select(wraps, torus.size(), bounds.1 - bounds.0);
        let side = (places.len() / IN_A_CELL).isqrt().max(1);
        let mut grid = Self {
            side: side as i64,
            cells_a_unit: side as f64 / period.max(Vec2::splat(f32::MIN_POSITIVE)).as_dvec2(),
            starts: vec![0; side * side + 1],
            members: vec![0; places.len()],
            marks: vec![0; places.len().div_ceil(64)],
        };
        let cells: Vec<_> = (places.enumerate())
            .filter_map(|(body, at)| {
                let [x, y] = grid.cell(at?.as_dvec2());
                Some((body, grid.index(x, y)))
            })
            .collect();
        cells.iter().for_each(|(_, cell)| grid.starts[*cell] += 1);
        for cell in 1..grid.starts.len() {
            grid.starts[cell] += grid.starts[cell - 1];
        }
        for (body, cell) in cells {
            grid.starts[cell] -= 1;
            grid.members[grid.starts[cell]] = body;
        }
        grid
    }

    /// Fills `found` with every body that is within `reach` of `centre` on both axes, and some that
    /// are not, in order. Says whether that is all of them.
    pub fn search(&mut self, centre: Vec2, reach: Vec2, found: &mut Vec<usize>) -> bool {
        // The margin covers the rounding of the caller's own distances.
        let reach = reach.as_dvec2() + 1e-5 * (centre.abs() + reach).as_dvec2();
        let [low, high] = [-reach, reach].map(|corner| self.cell(centre.as_dvec2() + corner));
        let [columns, rows] = [0, 1].map(|axis| {
            let is_narrow = reach[axis] * self.cells_a_unit[axis] < self.side as f64;
            match is_narrow && high[axis].saturating_sub(low[axis]) < self.side - 1 {
                true => low[axis]..=high[axis],
                false => 0..=self.side - 1,
            }
        });
        let mut searched = 0;
        for y in rows {
            for x in columns.clone() {
                let cell = self.index(x, y);
                for body in &self.members[self.starts[cell]..self.starts[cell + 1]] {
                    self.marks[body / 64] |= 1 << (body % 64);
                }
                searched += 1;
            }
        }
        found.clear();
        for (word, marks) in self.marks.iter_mut().enumerate() {
            while *marks != 0 {
                found.push(64 * word + marks.trailing_zeros() as usize);
                *marks &= *marks - 1;
            }
        }
        searched == self.side * self.side
    }

    fn cell(&self, at: DVec2) -> [i64; 2] {
        (at * self.cells_a_unit).floor().as_i64vec2().to_array()
    }

    fn index(&self, x: i64, y: i64) -> usize {
        (y.rem_euclid(self.side) * self.side + x.rem_euclid(self.side)) as usize
    }
}
