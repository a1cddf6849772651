//! Wald's sequential test, which ends a match as soon as its games show whether a change is a gain.
//!
//! A trial is the two games of one opening, and their mean score is taken to be normal.

use nanoserde::{DeJson, SerJson};

/// The chance of keeping a change that is no better than the lower bound, and of dropping one that is as good as the upper.
const ERROR_RATE: f64 = 0.05;
/// The spread of a few pairs may be none at all, so it begins as that of so many pairs of coin tosses.
const PRIOR_PAIRS: f64 = 10.0;
const PRIOR_VARIANCE: f64 = 0.125;
const MOST_ELO: f64 = 1000.0;

/// The two differences in Elo that it tells apart.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    lower: f64,
    upper: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, SerJson, DeJson)]
pub struct SprtResult {
    pub verdict: SprtVerdict,
    /// The logarithm of how much likelier the upper bound makes the games than the lower.
    pub llr: f64,
    /// How far from 0 that must be to decide.
    pub limit: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, SerJson, DeJson)]
pub enum SprtVerdict {
    #[nserde(rename = "keep")]
    Keep,
    #[nserde(rename = "drop")]
    Drop,
    #[nserde(rename = "undecided")]
    Undecided,
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl Sprt {
    /// `None` unless the lower comes first, and both are within 1,000 of 0.
    pub fn new(lower: f64, upper: f64) -> Option<Sprt> {
        (-MOST_ELO <= lower && lower < upper && upper <= MOST_ELO).then_some(Sprt { lower, upper })
    }

    pub fn lower(self) -> f64 {
        self.lower
    }

    pub fn upper(self) -> f64 {
        self.upper
    }

    pub(super) fn test(self, pair_scores: &[f64]) -> SprtResult {
        let pairs = pair_scores.len() as f64;
        let mean = pair_scores.iter().sum::<f64>() / pairs.max(1.0);
        let squares: f64 = pair_scores.iter().map(|score| (score - mean).powi(2)).sum();
        let variance = (squares + PRIOR_PAIRS * PRIOR_VARIANCE) / (pairs + PRIOR_PAIRS);
        let lower = expected_score(self.lower);
        let upper = expected_score(self.upper);
        let llr = pairs * (upper - lower) * (2.0 * mean - lower - upper) / (2.0 * variance);

        let limit = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        let verdict = if llr >= limit {
            SprtVerdict::Keep
        } else if llr <= -limit {
            SprtVerdict::Drop
        } else {
            SprtVerdict::Undecided
        };
        SprtResult { verdict, llr, limit }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Of 400 matches, in which a fifth of the games are drawn.
    fn kept(elo: f64) -> usize {
        let sprt = Sprt::new(0.0, 50.0).unwrap();
        let mut rng = StdRng::seed_from_u64(1);
        let mut game = || {
            if rng.random_bool(0.2) { 0.5 } else { f64::from(rng.random_bool((expected_score(elo) - 0.1) / 0.8)) }
        };
        let mut play = || {
            let mut pair_scores = Vec::new();
            while sprt.test(&pair_scores).verdict == SprtVerdict::Undecided {
                pair_scores.push((game() + game()) / 2.0);
            }
            sprt.test(&pair_scores).verdict == SprtVerdict::Keep
        };
        (0..400).filter(|_| play()).count()
    }

    #[test]
    fn it_errs_about_as_often_as_it_says() {
        assert!((5..=30).contains(&kept(0.0)), "{}", kept(0.0));
        assert!((370..=395).contains(&kept(50.0)), "{}", kept(50.0));
    }
}
