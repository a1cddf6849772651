//! Wald's sequential test, which ends a match as soon as its games show whether a change is a gain.
//!
//! A trial is the two games of one opening, and their mean score is taken to be normal.

use plytree_formats::json::Object;

/// The chance of keeping a change that is no better than the lower bound, and of dropping one that is as good as the upper.
const ERROR_RATE: f64 = 0.05;
/// The spread of a few pairs may be none at all, so it begins as that of so many pairs of coin tosses.
const PRIOR_PAIRS: f64 = 10.0;
const PRIOR_VARIANCE: f64 = 0.125;

/// The two differences in Elo that it tells apart.
#[derive(Clone, Copy)]
pub struct Sprt {
    lower: f64,
    upper: f64,
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn limit() -> f64 {
    ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
}

impl Sprt {
    pub fn read(text: &str) -> Result<Sprt, String> {
        let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
        let read =
            text.split_once(',').and_then(|(lower, upper)| Some(Sprt { lower: elo(lower)?, upper: elo(upper)? }));
        read.filter(|sprt| sprt.lower < sprt.upper)
            .ok_or_else(|| "give two differences in Elo, the lower first, such as 0,20".to_owned())
    }

    /// The logarithm of how much likelier the upper bound makes these points than the lower.
    fn ratio(self, points: &[f64]) -> f64 {
        let scores = || points.chunks_exact(2).map(|pair| (pair[0] + pair[1]) / 2.0);
        let pairs = scores().len() as f64;
        let mean = scores().sum::<f64>() / pairs.max(1.0);
        let squares: f64 = scores().map(|score| (score - mean).powi(2)).sum();
        let variance = (squares + PRIOR_PAIRS * PRIOR_VARIANCE) / (pairs + PRIOR_PAIRS);
        let [lower, upper] = [self.lower, self.upper].map(expected_score);
        pairs * (upper - lower) * (2.0 * mean - lower - upper) / (2.0 * variance)
    }

    /// Whether to keep the change, once that is clear.
    pub(super) fn keeps(self, points: &[f64]) -> Option<bool> {
        Some(self.ratio(points)).filter(|ratio| ratio.abs() >= limit()).map(|ratio| ratio > 0.0)
    }

    pub(super) fn to_object(self, points: &[f64]) -> Object {
        let verdict = self.keeps(points).map_or("undecided", |keeps| if keeps { "keep" } else { "drop" });
        Object::default().with("verdict", verdict).with("llr", &self.ratio(points)).with("limit", &limit())
    }

    pub(super) fn in_words(self, points: &[f64]) -> String {
        let Sprt { lower, upper } = self;
        let verdict = match self.keeps(points) {
            Some(true) => format!("Keep it: a difference of {upper} Elo fits the games better than one of {lower}"),
            Some(false) => format!("Drop it: a difference of {lower} Elo fits the games better than one of {upper}"),
            None => "Undecided; raise --games to play more".to_owned(),
        };
        format!("{verdict}. The log-likelihood ratio is {:.2}, and ±{:.2} decides.", self.ratio(points), limit())
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Of 400 matches, in which a fifth of the games are drawn.
    fn kept(elo: f64) -> usize {
        let (sprt, mut rng) = (Sprt::read("0,50").unwrap(), StdRng::seed_from_u64(1));
        let mut play = || {
            let mut points = Vec::new();
            while sprt.keeps(&points).is_none() {
                let mut game = || {
                    if rng.random_bool(0.2) {
                        0.5
                    } else {
                        f64::from(rng.random_bool((expected_score(elo) - 0.1) / 0.8))
                    }
                };
                points.extend([game(), game()]);
            }
            sprt.keeps(&points) == Some(true)
        };
        (0..400).filter(|_| play()).count()
    }

    #[test]
    fn it_errs_about_as_often_as_it_says() {
        assert!((5..=30).contains(&kept(0.0)), "{}", kept(0.0));
        assert!((370..=395).contains(&kept(50.0)), "{}", kept(50.0));
    }
}
