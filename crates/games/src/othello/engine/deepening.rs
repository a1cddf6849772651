//! Searches one position with ever more effort, up to its proof. It can pause anywhere.

use super::effort::Effort;
use super::entry::Bounds;
use super::patterns::Fillings;
use super::search::Search;
use crate::othello::bits::{Discs, Vectors};

/// How far the searches of a position have come. Its mover has a move.
#[derive(Clone, Copy)]
pub struct Progress {
    pub discs: Discs,
    /// Of the search that is under way.
    pub effort: Effort,
    /// What that has found so far.
    bounds: Bounds,
    /// The latest guess at the margin.
    pub score: i32,
    pub best: Option<u32>,
}

/// How far to go.
#[derive(Clone, Copy)]
pub struct Goal {
    pub effort: Effort,
    /// Margins beyond these need not be told apart.
    pub wanted: Bounds,
}

impl Progress {
    pub fn new(discs: Discs) -> Progress {
        Progress { discs, effort: Effort::quick(0), bounds: Bounds { lower: 0, upper: 0 }, score: 0, best: None }
    }

    /// Every margin is even, since the cells are.
    pub fn proven(&self) -> Bounds {
        if self.effort.is_proof() { self.bounds } else { Bounds::UNKNOWN }
    }

    /// Greater for the one of two threads that has come further.
    pub fn distance(&self) -> (Effort, i32) {
        (self.effort, self.bounds.lower - self.bounds.upper)
    }

    fn is_settled(&self, wanted: Bounds) -> bool {
        self.bounds.settle(wanted.lower, wanted.upper).is_some()
    }

    pub fn has_reached(&self, goal: Goal) -> bool {
        self.effort > goal.effort || (self.effort == goal.effort && self.is_settled(goal.wanted))
    }
}

impl<V: Vectors> Search<'_, V> {
    /// `None` if it must stop first.
    pub fn deepen(&mut self, progress: &mut Progress, goal: Goal) -> Option<()> {
        let root = self.node(progress.discs, Fillings::of(progress.discs));
        self.root = root.discs;
        let mut width = 1;
        while !progress.has_reached(goal) {
            if progress.is_settled(goal.wanted) {
                progress.effort = progress.effort.next(root.empties).min(goal.effort);
                progress.bounds = Bounds::UNKNOWN;
                width = 1;
            }
            let Progress { effort, bounds, .. } = *progress;
            let is_ending = effort.depth == root.empties;
            let least = bounds.lower.max(goal.wanted.lower);
            let most = bounds.upper.min(goal.wanted.upper);
            let guess = if is_ending { progress.score & !1 } else { progress.score }.clamp(least, most);
            let reach = if effort.depth < 4 { 64 } else { width + i32::from(!is_ending) };
            let alpha = (guess - reach).max(least);
            let beta = (guess + reach).min(most);

            self.root_move = None;
            let best = progress.best;
            let score = self.vectors.run(
                #[inline(always)]
                || self.try_moves(&root, alpha, beta, effort, best),
            );
            progress.best = self.root_move.or(progress.best);
            let mut found = Bounds::of_score(score?, alpha, beta);
            if is_ending {
                found = Bounds { lower: (found.lower + 1) & !1, upper: found.upper & !1 };
            }
            // Estimates can contradict each other, and must not go round in circles.
            let clamped = |score: i32| score.clamp(bounds.lower, bounds.upper);
            progress.bounds =
                Bounds { lower: clamped(found.lower), upper: clamped(found.upper).max(clamped(found.lower)) };
            progress.score = score?.clamp(progress.bounds.lower, progress.bounds.upper);
            // In an ending each step is the next margin, since a null window is by far the cheapest there.
            if !is_ending {
                width *= 3;
            }
        }
        Some(())
    }
}
