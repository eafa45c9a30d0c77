//! Estimates and their intervals.

use serde::Serialize;

/// Observations are added up in millionths. Integers add to the same total in any order.
const SCALE: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confidence {
    NinetyFive,
    NinetyNine,
}

impl Confidence {
    pub fn per_cent(self) -> u8 {
        if self == Self::NinetyFive { 95 } else { 99 }
    }

    /// Standard deviations either side.
    fn z(self) -> f64 {
        if self == Self::NinetyFive { 1.959_964 } else { 2.575_829 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    /// How many games it rests on.
    pub games: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub count: u64,
    sum: i128,
    squares: i128,
}

impl Sample {
    pub fn add(&mut self, observed: f64) {
        let scaled = i128::from((observed * SCALE).round() as i64);
        self.merge(Self { count: 1, sum: scaled, squares: scaled * scaled });
    }

    pub fn merge(&mut self, other: Self) {
        (self.count, self.sum, self.squares) =
            (self.count + other.count, self.sum + other.sum, self.squares + other.squares);
    }

    /// `hits` of `count` were so.
    pub fn of_hits(hits: u64, count: u64) -> Self {
        let one = SCALE as i128;
        Self { count, sum: i128::from(hits) * one, squares: i128::from(hits) * one * one }
    }

    fn average(self) -> f64 {
        self.sum as f64 / SCALE / self.count.max(1) as f64
    }

    fn estimate(self, middle: f64, margin: f64) -> Estimate {
        let round = |number: f64| (number * 1e4).round() / 1e4 + 0.0;
        Estimate {
            value: round(self.average()),
            low: round(middle - margin),
            high: round(middle + margin),
            games: self.count,
        }
    }

    /// Wilson's interval, which stays between 0 and 1 and is honest about 0 of 1,000.
    pub fn rate(self, confidence: Confidence) -> Estimate {
        let (p, n, z) = (self.average(), self.count.max(1) as f64, confidence.z());
        let weight = 1.0 + z * z / n;
        self.estimate(
            (p + z * z / (2.0 * n)) / weight,
            z * (p * (1.0 - p) / n + z * z / (4.0 * n * n)).sqrt() / weight,
        )
    }

    /// The normal approximation, which wants some dozens of games.
    pub fn mean(self, confidence: Confidence) -> Estimate {
        let (mean, n) = (self.average(), self.count.max(2) as f64);
        let variance =
            (self.squares as f64 / (SCALE * SCALE) - self.count as f64 * mean * mean).max(0.0) / (n - 1.0);
        self.estimate(mean, confidence.z() * (variance / n).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_worked_examples() {
        let ends = |estimate: Estimate| (estimate.value, estimate.low, estimate.high);
        assert_eq!(ends(Sample::of_hits(50, 100).rate(Confidence::NinetyFive)), (0.5, 0.4038, 0.5962));
        assert_eq!(ends(Sample::of_hits(0, 1000).rate(Confidence::NinetyNine)), (0.0, 0.0, 0.0066));
        let mut sample = Sample::default();
        [2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].into_iter().for_each(|observed| sample.add(observed));
        assert_eq!(ends(sample.mean(Confidence::NinetyFive)), (5.0, 3.5184, 6.4816));
    }
}
