//! Measures the noise in a run of positions.

use bevy::math::DVec3;
use deflection_snapshot::Save;

/// It goes by this many of the latest positions.
pub(super) const WINDOW: usize = 32;

/// What is left of five positions when a cubic is taken away is noise, or a sudden change.
#[derive(Debug, Default, Clone, Save)]
pub(super) struct Noise {
    /// The latest positions, with their times. The newest is last.
    latest: [(f64, DVec3); 5],
    /// The squares of what was left, in no order.
    leftovers: [f64; WINDOW],
    count: usize,
}

impl Noise {
    pub fn shift(&mut self, by: DVec3) {
        self.latest
            .iter_mut()
            .for_each(|(_, position)| *position += by);
    }

    /// Takes in a position. From the fifth on, it returns the variance, summed over the axes.
    pub fn observe(&mut self, time: f64, position: DVec3) -> Option<f64> {
        self.latest.rotate_left(1);
        self.latest[4] = (time, position);
        self.count += 1;
        let index = self.count.checked_sub(self.latest.len())?;
        // The weights of a fourth divided difference.
        let (mut sum, mut scale) = (DVec3::ZERO, 0.0);
        for (own, point) in self.latest {
            let others = self.latest.iter().filter(|(other, _)| *other != own);
            let weight = others
                .map(|(other, _)| own - other)
                .product::<f64>()
                .recip();
            sum += (point - position) * weight;
            scale += weight * weight;
        }
        self.leftovers[index % WINDOW] = sum.length_squared() / scale;
        if index >= 2 * WINDOW {
            self.count -= WINDOW;
        }

        let mut leftovers = self.leftovers;
        let leftovers = &mut leftovers[..WINDOW.min(index + 1)];
        let (_, median, _) = leftovers.select_nth_unstable_by(leftovers.len() / 2, f64::total_cmp);
        let most = 10.0 * *median;
        let usual = || leftovers.iter().filter(|leftover| **leftover <= most);
        Some(usual().sum::<f64>() / usual().count().max(1) as f64)
    }
}
