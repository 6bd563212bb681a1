//! Figures with their uncertainty. Every interval is of 95%.

use statrs::{
    distribution::{ContinuousCDF, StudentsT},
    statistics::{Data, OrderStatistics, Statistics},
};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.96;

/// The mean of a sample, and half the width of its interval by Student's t.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Mean {
    pub value: f64,
    pub error: f64,
}

impl Mean {
    /// An empty sample has a mean of zero, and one of fewer than two values has no interval.
    pub fn of(sample: impl IntoIterator<Item = f64>) -> Self {
        let sample = Vec::from_iter(sample);
        let count = sample.len() as f64;
        let value = if sample.is_empty() {
            0.0
        } else {
            sample.iter().mean()
        };
        let error = StudentsT::new(0.0, 1.0, count - 1.0).map_or(0.0, |t| {
            t.inverse_cdf(0.975) * sample.std_dev() / count.sqrt()
        });
        Self { value, error }
    }

    /// Whether its whole interval is below zero.
    pub fn is_clearly_negative(self) -> bool {
        self.value + self.error < 0.0
    }

    /// Whether its whole interval is above zero.
    pub fn is_clearly_positive(self) -> bool {
        self.value - self.error > 0.0
    }

    /// Writes it with its interval, to this many decimal places.
    pub fn with_interval(self, places: usize) -> String {
        format!("{:.places$} ±{:.places$}", self.value, self.error)
    }

    /// Writes it as a signed change with its interval, to this many decimal places.
    pub fn change(self, places: usize) -> String {
        format!("{:+.places$} ± {:.places$}", self.value, self.error)
    }
}

/// Wilson's interval for a share, in per cent.
pub(crate) fn share_interval(count: usize, cases: usize) -> [f64; 2] {
    let (count, cases) = (count as f64, cases.max(1) as f64);
    let reach = Z * (count * (cases - count) / cases + Z * Z / 4.0).sqrt();
    [-reach, reach].map(|side| (100.0 * (count + Z * Z / 2.0 + side) / (cases + Z * Z)).max(0.0))
}

pub(crate) fn per_cent(count: usize, cases: usize) -> f64 {
    100.0 * count as f64 / cases.max(1) as f64
}

/// The value that this share of the sample is below, unless the sample is empty.
pub(crate) fn quantile(sample: impl IntoIterator<Item = f32>, share: f64) -> Option<f32> {
    let mut data = Data::new(Vec::from_iter(sample.into_iter().map(f64::from)));
    (!data.is_empty()).then(|| data.quantile(share) as f32)
}

/// The middle of a sample, or the mean of the middle two.
pub(crate) fn median(sample: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(sample, 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_tables() {
        let Mean { value, error } = Mean::of([1.0, 2.0, 3.0, 4.0, 5.0]);
        assert!(value == 3.0 && (error - 2.776 * 0.5_f64.sqrt()).abs() < 0.01);
        for (count, t) in [(2, 12.706), (30, 2.045), (1_000_000, 1.960)] {
            // Values that are -1 and 1 by turns have a standard error of 1 / sqrt(count - 1).
            let error = Mean::of([-1.0, 1.0].repeat(count / 2)).error;
            assert!(
                (error * (count as f64 - 1.0).sqrt() - t).abs() < 0.001,
                "{count}: {error}"
            );
        }
        for (count, expected) in [(40, [30.9, 49.8]), (0, [0.0, 3.7])] {
            let [low, high] = share_interval(count, 100);
            assert!((low - expected[0]).abs() < 0.1 && (high - expected[1]).abs() < 0.1);
        }
    }

    #[test]
    fn small_samples_have_figures_too() {
        let exactly = |value| Mean { value, error: 0.0 };
        assert_eq!([Mean::of([]), Mean::of([2.0])], [0.0, 2.0].map(exactly));
        let medians = [0, 1, 2, 3].map(|count| median([9.0, 1.0, 2.0].into_iter().take(count)));
        assert_eq!(medians, [None, Some(9.0), Some(5.0), Some(2.0)]);
    }
}
