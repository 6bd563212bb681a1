//! Figures with their uncertainty. Every interval is of 95%.

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.96;

/// The mean of a sample, and half the width of its interval by Student's t.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Mean {
    pub value: f64,
    pub error: f64,
}

impl Mean {
    /// The sample must have three values or more for the interval to be true.
    pub fn of(sample: impl IntoIterator<Item = f64>) -> Self {
        let sample: Vec<_> = sample.into_iter().collect();
        let count = sample.len().max(1) as f64;
        let value = sample.iter().sum::<f64>() / count;
        let freedom = (count - 1.0).max(1.0);
        let variance = sample.iter().map(|it| (it - value).powi(2)).sum::<f64>() / freedom;
        // The Cornish-Fisher series, which is within 1% from two degrees of freedom.
        let terms = [1.59, 2.56, 2.82, 2.37];
        let t = Z + terms.iter().fold(0.0, |sum, term| (sum + term) / freedom);
        let error = t * (variance / count).sqrt();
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

    /// As a change, to this many decimal places.
    pub fn change(self, places: usize) -> String {
        format!("{:+.places$} ± {:.places$}", self.value, self.error)
    }
}

/// Wilson's interval for a share, in per cent.
pub(crate) fn share_interval(count: usize, cases: usize) -> [f64; 2] {
    let (count, cases) = (count as f64, cases.max(1) as f64);
    let reach = Z * (count * (cases - count) / cases + Z * Z / 4.0).sqrt();
    [-reach, reach].map(|it| (100.0 * (count + Z * Z / 2.0 + it) / (cases + Z * Z)).max(0.0))
}

pub(crate) fn per_cent(count: usize, cases: usize) -> f64 {
    100.0 * count as f64 / cases.max(1) as f64
}

/// The value that this share of the sample is below.
pub(crate) fn quantile(sample: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut sample: Vec<_> = sample.into_iter().collect();
    sample.sort_by(f32::total_cmp);
    let last = sample.len().checked_sub(1)?;
    Some(sample[(last as f32 * share).round() as usize])
}

/// The middle of a sample, or the mean of the middle two.
pub(crate) fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    let upper = *values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_tables() {
        let Mean { value, error } = Mean::of([1.0, 2.0, 3.0, 4.0, 5.0]);
        assert!(value == 3.0 && (error - 2.776 * 0.5_f64.sqrt()).abs() < 0.01);
        for (count, expected) in [(40, [30.9, 49.8]), (0, [0.0, 3.7])] {
            let [low, high] = share_interval(count, 100);
            assert!((low - expected[0]).abs() < 0.1 && (high - expected[1]).abs() < 0.1);
        }
    }
}
