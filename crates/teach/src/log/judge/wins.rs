//! A node may stop at a win, since nothing is better. A log does not say what a win counts, so its leaves must show it.

use super::span::Span;
use crate::Agent;

/// Among estimates, a win counts at least this.
const LEAST_WIN: f64 = 100.0;
/// Of the highest win. A later one may count less, as in `1000 - ply`.
const LATEST_WIN: f64 = 0.85;
/// Of the highest win, too.
const HIGHEST_ESTIMATE: f64 = 0.6;

/// What a win counts for MAX and for MIN, each in its own numbers. Empty if no leaf looks like one.
pub(super) fn of_each_side(leaves: &[f64], is_negamax: bool) -> [Span; 2] {
    match among_results(leaves) {
        Some(win) => [Span::only(win); 2],
        None => [Agent::Max, Agent::Min].map(|agent| among_estimates(leaves, agent, is_negamax)),
    }
}

fn among_estimates(leaves: &[f64], agent: Agent, is_negamax: bool) -> Span {
    let own = leaves.iter().map(|&value| if is_negamax { value.abs() } else { agent.float_for(value) });
    let highest = own.clone().fold(0.0, f64::max);
    let high = own.filter(|&value| value == highest || value > HIGHEST_ESTIMATE * highest);
    let estimates = leaves.len() - high.clone().count();
    let wins = high.fold(Span::EMPTY, Span::with);
    // Scores that are all near 500, as Pacman's may be, are no wins.
    let stands_out = wins.low >= LATEST_WIN * highest && 4 * estimates >= leaves.len();
    if highest >= LEAST_WIN && stands_out { wins } else { Span::EMPTY }
}

/// In a search whose leaves are only wins, draws and losses.
fn among_results(leaves: &[f64]) -> Option<f64> {
    let mut decided = leaves.iter().copied().filter(|&value| value != 0.0);
    let first = decided.next()?;
    let mut has_both_signs = false;
    for value in decided {
        if value.abs() != first.abs() {
            return None;
        }
        has_both_signs |= value != first;
    }
    (has_both_signs || first.abs() == 1.0 || first.abs() >= LEAST_WIN).then_some(first.abs())
}
