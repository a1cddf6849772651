//! Keeps a solver from one task to the next, so that later positions profit from its table.

use std::any::Any;

use plytree_core::search::{Resources, Solvable, Solver};

/// What one thread searches with.
pub struct SolverCache {
    resources: Resources,
    /// A `Box<dyn Solver<G>>` for the last game that was asked for.
    last: Option<Box<dyn Any>>,
}

impl SolverCache {
    pub fn new(resources: Resources) -> SolverCache {
        SolverCache { resources, last: None }
    }

    /// The last solver if the rules are the same, and otherwise a new one.
    pub fn solver_for<G: Solvable + PartialEq>(&mut self, game: &G) -> &mut dyn Solver<G> {
        let last = self.last.as_ref().and_then(|last| last.downcast_ref::<Box<dyn Solver<G>>>());
        if last.is_none_or(|solver| solver.game() != game) {
            // The old table goes before the new one is made.
            self.last = None;
        }
        let last = self.last.get_or_insert_with(|| Box::new(game.solver(&self.resources)));
        let solver = last.downcast_mut::<Box<dyn Solver<G>>>().expect("any other has been dropped");
        solver.as_mut()
    }
}
