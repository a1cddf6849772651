//! Elo ratings: those that make the games likeliest in Bradley and Terry's model, with a draw as half a win.

use std::f64::consts::LN_10;

/// That of the average player.
const AVERAGE: f64 = 1500.0;
/// Elo to a unit of log-odds, in which the sums are done.
const ELO: f64 = 400.0 / LN_10;
/// Beforehand ratings are taken to be spread by about 600, which keeps that of an unbeaten player finite.
const PRIOR_WEIGHT: f64 = (ELO / 600.0) * (ELO / 600.0);
/// Half of a 95% interval, in standard errors.
const INTERVAL_ERRORS: f64 = 1.96;
const MOST_SWEEPS: usize = 2_000;
const SETTLED: f64 = 1e-6;

/// One game, as one of its players had it.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub opponent: usize,
    pub points: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    pub elo: f64,
    /// Half its 95% interval, against the average player.
    pub error: f64,
}

fn expected(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// Newton's step for one player's strength, with the others' held. `results` are each opponent's strength and the points.
fn step(own: f64, prior: f64, results: impl Iterator<Item = (f64, f64)>) -> f64 {
    let mut slope = PRIOR_WEIGHT * (prior - own);
    let mut curvature = PRIOR_WEIGHT;
    for (opponent, points) in results {
        let share = expected(own - opponent);
        slope += points - share;
        curvature += share * (1.0 - share);
    }
    (slope / curvature).clamp(-1.0, 1.0)
}

/// `meetings` has each player's games.
pub(super) fn fit(meetings: &[Vec<Meeting>]) -> Vec<Rating> {
    let count = meetings.len();
    let mut strengths = vec![0.0; count];
    for _ in 0..MOST_SWEEPS {
        let mut largest: f64 = 0.0;
        for (player, games) in meetings.iter().enumerate() {
            let change = step(strengths[player], 0.0, games.iter().map(|game| (strengths[game.opponent], game.points)));
            strengths[player] += change;
            largest = largest.max(change.abs());
        }
        // The best fit has a mean of 0, to which single steps would only creep.
        let mean = strengths.iter().sum::<f64>() / count as f64;
        strengths.iter_mut().for_each(|strength| *strength -= mean);
        if largest < SETTLED {
            break;
        }
    }

    let mut information = vec![vec![0.0; count]; count];
    for (player, games) in meetings.iter().enumerate() {
        information[player][player] = PRIOR_WEIGHT;
        for game in games {
            let share = expected(strengths[player] - strengths[game.opponent]);
            information[player][player] += share * (1.0 - share);
            information[player][game.opponent] -= share * (1.0 - share);
        }
    }
    // Only the prior says where the average is, and that doubt is no part of a difference from it.
    let of_average = 1.0 / (PRIOR_WEIGHT * count as f64);
    let covariance = inverse(information);
    let rating = |player: usize| Rating {
        elo: AVERAGE + ELO * strengths[player],
        error: INTERVAL_ERRORS * ELO * (covariance[player][player] - of_average).max(0.0).sqrt(),
    };
    (0..count).map(rating).collect()
}

/// The rating that its points against players of known ratings suggest, starting from a `guess`.
pub(super) fn performance(results: &[(f64, f64)], guess: f64) -> f64 {
    let mut strength = guess / ELO;
    for _ in 0..100 {
        strength += 0.5 * step(strength, guess / ELO, results.iter().map(|&(elo, points)| (elo / ELO, points)));
    }
    strength * ELO
}

/// By Gauss and Jordan, in place. A positive definite matrix needs no choice of pivots.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for place in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[place]);
        let pivot = std::mem::replace(&mut pivot_row[place], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[place]);
            for (cell, above) in row.iter_mut().zip(&pivot_row) {
                *cell -= factor * above;
            }
        }
        matrix[place] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn add(meetings: &mut [Vec<Meeting>], one: usize, other: usize, points: f64) {
        meetings[one].push(Meeting { opponent: other, points });
        meetings[other].push(Meeting { opponent: one, points: 1.0 - points });
    }

    #[test]
    fn three_wins_in_four_are_191_elo() {
        let mut meetings = vec![Vec::new(); 2];
        for game in 0..4000 {
            add(&mut meetings, 0, 1, f64::from(game % 4 > 0));
        }
        let ratings = fit(&meetings);
        assert!((ratings[0].elo - ratings[1].elo - 190.85).abs() < 0.1, "{ratings:?}");
        let results: Vec<(f64, f64)> = meetings[0].iter().map(|game| (1000.0, game.points)).collect();
        assert!((performance(&results, 1500.0) - 1190.85).abs() < 0.2);
    }

    #[test]
    fn about_nineteen_in_twenty_true_ratings_lie_within_their_errors() {
        let mut rng = StdRng::seed_from_u64(1);
        let truth: Vec<f64> = (0..20).map(|player| 1120.0 + 40.0 * f64::from(player)).collect();
        let mut covered = 0;
        for _ in 0..50 {
            let mut meetings = vec![Vec::new(); 20];
            for (one, other) in (0..20).flat_map(|one| (0..one).flat_map(move |other| [(one, other); 4])) {
                add(&mut meetings, one, other, rng.random_bool(expected((truth[one] - truth[other]) / ELO)).into());
            }
            covered += fit(&meetings)
                .iter()
                .zip(&truth)
                .filter(|(rating, truth)| (rating.elo - **truth).abs() <= rating.error)
                .count();
        }
        assert!((930..=975).contains(&covered), "{covered} of 1000");
    }
}
