//! What an analysis guesses where it has no proof.

use super::{Analysis, Child};
use crate::Game;
use crate::search::{Estimator, Level, Solver, Value, Verdict};

impl<G: Game> Child<G> {
    /// For the player who makes the move: the proven margin, or else the estimate as far as the proof allows.
    fn likely_margin(&self) -> Option<i32> {
        let margin = self.value.margin().or(self.estimate.map(|estimate| self.value.allowing(estimate)))?;
        Some(if self.keeps_turn { margin } else { -margin })
    }
}

impl<G: Game> Analysis<G> {
    /// Where the position is unknown, lets the solver's estimator [guess](Estimator::guess) which move
    /// [`Level::Perfect`] should play. In a game of margins it [estimates](Analysis::estimates) each move too.
    pub fn add_guess(&mut self, solver: &mut dyn Solver<G>) {
        self.guess = None;
        if self.game.has_margins() {
            let guess = solver.estimator().and_then(|estimator| self.guess_by_margins(estimator));
            self.guess = guess.filter(|_| self.value() == Value::Unknown);
        } else if self.value() == Value::Unknown {
            let mut candidates = Level::Perfect.candidates(solver.game(), self);
            candidates.retain(|&mv| self.children.iter().all(|child| child.mv != mv || !child.is_outdone));
            self.guess = solver.estimator().and_then(|estimator| estimator.guess(&self.state, &candidates));
        }
    }

    /// Guesses the margin after each move that has no exact one, and gives the move that then looks best.
    fn guess_by_margins(&mut self, estimator: &mut dyn Estimator<G>) -> Option<G::Move> {
        for child in self.children.iter_mut().filter(|child| child.value.score().is_none()) {
            child.estimate = estimator.margin(&child.play(&self.game, &self.state));
        }
        let margins = self.children.iter().rev().filter_map(|child| Some((child.mv, child.likely_margin()?)));
        margins.max_by_key(|&(_, margin)| margin).map(|(mv, _)| mv)
    }

    /// The margin that [`add_guess`](Analysis::add_guess) gave each move for its player, unless an exact one is proven.
    pub fn estimates(&self) -> impl Iterator<Item = Option<i32>> {
        self.children.iter().map(|child| child.likely_margin().filter(|_| child.value.score().is_none()))
    }

    /// The same for the position.
    pub fn estimate(&self) -> Option<i32> {
        let has_estimates = self.value().score().is_none() && self.estimates().any(|estimate| estimate.is_some());
        self.children.iter().filter_map(Child::likely_margin).max().filter(|_| has_estimates)
    }

    /// The move that [`add_guess`](Analysis::add_guess) found, unless that has since been proven to lose.
    pub fn guess(&self) -> Option<G::Move> {
        let (guess, value) = self.moves().find(|&(mv, _)| Some(mv) == self.guess)?;
        // A small loss that is proven may be better than all that is only estimated.
        (value.verdict() != Some(Verdict::Loss) || self.game.has_margins()).then_some(guess)
    }
}
