//! A node that averages its children. Which windows and cuts it may have depends on the range of the leaves, which a
//! log does not say. So only what is wrong in every range is blamed.

use plytree_formats::log::Moves;

use super::span::Span;
use super::{Entry, Judge, words};
use crate::Agent;
use crate::log::Pruning;

/// Room for rounding, as a part of the largest value. C++ prints six digits.
const TOLERANCE: f64 = 1e-4;
/// Probabilities that were rounded for the log miss 1 by less.
const MOST_ROUNDING: f64 = 0.05;

impl Judge<'_> {
    pub(super) fn chance(&mut self, entry: Entry) -> Span {
        let mut average = Some(0.0);
        let mut shares = 0.0;
        let mut values = Span::EMPTY;
        let mut known = Vec::new();
        for call in self.log.children(entry.call) {
            let below = self.entry(call, Agent::Max, entry.ply + 1, Span::ALL);
            known.push((below, self.child(below)));
            let value = self.value(call, below.agent);
            values = values.with(value);
            shares += self.log.calls()[call].probability.unwrap_or(0.0);
            average = average.zip(self.log.calls()[call].probability).map(|(sum, share)| sum + weighed(value, share));
        }
        self.findings.gaps.without_probabilities += usize::from(average.is_none());

        let value = self.value(entry.call, Agent::Chance);
        let claim = entry.window.claim(value);
        let searched = known.len() as u32;
        if self.skipped_after(entry.call, searched) > 0 {
            if self.pruning == Pruning::None {
                self.blame(entry.call, self.steps, |judge| words::cut_in_minimax(judge, entry, searched));
            } else if self.judges_cuts() && entry.window.low < value && value < entry.window.high {
                self.blame(entry.call, self.steps, |judge| words::cut_at_chance(judge, entry, searched));
            }
            return Span::ALL;
        }

        let step = self.steps + 1;
        let rounding = Some(f64::abs(1.0 - shares)).filter(|&error| error < MOST_ROUNDING);
        let tolerance = TOLERANCE + 2.0 * rounding.unwrap_or(0.0);
        let may_have_cut = self.log.calls()[entry.call].moves == Moves::Unknown && !claim.is_exact();
        let spoils = |&&(below, span): &&(Entry, Span)| {
            let is_open_above = span.high == f64::INFINITY && claim.high.is_finite();
            let is_open_below = span.low == f64::NEG_INFINITY && claim.low.is_finite();
            // A bound at the end of the range is a value.
            let is_extreme = span.high <= self.leaves.low || span.low >= self.leaves.high;
            !span.is_exact() && !is_extreme && (is_open_above || is_open_below) && below.window == entry.window
        };
        if let Some(&(below, _)) = known.iter().find(spoils).filter(|_| self.judges_cuts()) {
            self.blame(below.call, step, |judge| words::bound_below_chance(judge, below));
        } else if average.is_some() && rounding.is_none() && (shares > 1.0 || !may_have_cut) {
            self.blame(entry.call, step, |_| words::wrong_shares(shares));
        } else if !average.is_some_and(f64::is_nan)
            && !may_have_cut
            && !agrees(average.map_or(values, Span::only), claim, values, tolerance)
        {
            self.blame(entry.call, step, |_| words::wrong_average(value, average, values));
        }
        if claim.is_exact() { claim } else { Span::ALL }
    }
}

/// A branch that is never taken adds nothing, even if it is infinite.
fn weighed(value: f64, probability: f64) -> f64 {
    if probability == 0.0 { 0.0 } else { value * probability }
}

/// Whether some average that is `possible` is one that the node claims.
fn agrees(possible: Span, claim: Span, values: Span, tolerance: f64) -> bool {
    let largest = [values.low, values.high].into_iter().filter(|value| value.is_finite()).map(f64::abs);
    let room = tolerance * largest.fold(f64::MIN_POSITIVE, f64::max);
    possible.low <= claim.high + room && possible.high >= claim.low - room
}
