//! Finds the points near a point, in a time that does not grow with those that are far off.

use bevy::prelude::*;

/// Items in square cells, on the two axes along which they are most spread.
pub(crate) struct Grid<T> {
    unsorted: Vec<(Vec3, T)>,
    /// Row by row, so that the cells of a row are one slice.
    items: Vec<(Vec3, T)>,
    /// Where each cell starts among the items, and where the last ends.
    starts: Vec<u32>,
    axes: [usize; 2],
    corner: Vec3,
    per_cell: f32,
    last: UVec2,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self {
            unsorted: Vec::new(),
            items: Vec::new(),
            starts: Vec::new(),
            axes: [0, 1],
            corner: Vec3::ZERO,
            per_cell: 0.0,
            last: UVec2::ZERO,
        }
    }
}

impl<T: Copy> Grid<T> {
    /// Replaces the items, for searches of about this range.
    pub fn fill(&mut self, items: impl Iterator<Item = (Vec3, T)>, range: f32) {
        self.unsorted.clear();
        (self.unsorted).extend(items.filter(|(at, _)| at.is_finite()));
        let bounds = |(low, high): (Vec3, Vec3), (at, _): &(Vec3, T)| (low.min(*at), high.max(*at));
        let (low, high) = self.unsorted.iter().fold((Vec3::MAX, Vec3::MIN), bounds);
        let size = (high - low).max(Vec3::ZERO);
        (self.corner, self.axes) = (low, [[1, 2], [0, 2], [0, 1]][size.min_position()]);
        let size = Vec2::from(self.axes.map(|axis| size[axis]));
        // There are never many more cells than items.
        let count = self.unsorted.len() as f32;
        let least = (size.element_product() / count)
            .sqrt()
            .max(size.max_element() / count);
        self.per_cell = (range / 2.0).max(least).max(f32::MIN_POSITIVE).recip();
        self.last = (size * self.per_cell).as_uvec2();

        self.starts.clear();
        (self.starts).resize((self.last + 1).element_product() as usize + 1, 0);
        for (at, _) in &self.unsorted {
            let cell = self.index(self.cell(*at));
            self.starts[cell] += 1;
        }
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        self.items.clone_from(&self.unsorted);
        for item in &self.unsorted {
            let cell = self.index(self.cell(item.0));
            self.starts[cell] -= 1;
            self.items[self.starts[cell] as usize] = *item;
        }
    }

    /// The rows of items that may be within `range` of a point.
    #[inline]
    pub fn near(&self, point: Vec3, range: f32) -> impl Iterator<Item = &[(Vec3, T)]> {
        let [low, high] = [self.cell(point - range), self.cell(point + range)];
        (low.y..high.y + 1).map(move |row| {
            let [first, last] = [self.index(low.with_y(row)), self.index(high.with_y(row))];
            let (from, to) = (self.starts[first], self.starts[last + 1]);
            self.items
                .get(from as usize..to as usize)
                .unwrap_or_default()
        })
    }

    #[inline]
    fn cell(&self, point: Vec3) -> UVec2 {
        let offset = (point - self.corner) * self.per_cell;
        UVec2::new(offset[self.axes[0]] as u32, offset[self.axes[1]] as u32).min(self.last)
    }

    #[inline]
    fn index(&self, cell: UVec2) -> usize {
        (cell.y * (self.last.x + 1) + cell.x) as usize
    }
}
