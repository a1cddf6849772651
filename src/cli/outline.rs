//! Analyses a position for a review.

use plytree_core::Game;
use plytree_core::search::{Analysis, Solver};
use plytree_tasks::clock::{self, Deadline};

use super::timer::{clock, until_interrupted};

/// Analyses for so long. A wide position stops as soon as `is_enough`, since its other moves may never be proven.
pub(super) fn settle<G: Game>(
    analysis: &mut Analysis<G>,
    solver: &mut dyn Solver<G>,
    seconds: f64,
    is_enough: &dyn Fn(&Analysis<G>) -> bool,
) {
    _ = clock::settle(analysis, solver, &mut until_interrupted(), Deadline::after(seconds, &clock), &clock, is_enough);
}
