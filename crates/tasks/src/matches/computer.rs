//! plytree's own levels as the sides of a match.

use plytree_core::Notation;
use plytree_core::search::{Budget, Resources, Solvable, Solver};
use plytree_formats::Line;
use rand::rngs::StdRng;

use super::Contender;
use crate::clock::{Clock, Deadline};
use crate::player::{MoveRequest, MoveSearch, Strategy};

pub struct Computer<G: Solvable> {
    strategy: Strategy,
    /// The top level's time for a move.
    seconds: f64,
    /// Each game has a new one, so that no game helps the next.
    solver: Option<Box<dyn Solver<G>>>,
    paused: Option<Thought<G>>,
}

struct Thought<G: Solvable> {
    search: MoveSearch<G>,
    deadline: Deadline,
}

impl<G: Solvable> Computer<G> {
    pub fn new(strategy: Strategy, seconds: f64) -> Self {
        Computer { strategy, seconds, solver: None, paused: None }
    }
}

impl<G: Notation + Solvable, Fault> Contender<G, Fault> for Computer<G> {
    fn begin_game(&mut self, _game: &G) -> Result<(), Fault> {
        self.solver = None;
        self.paused = None;
        Ok(())
    }

    fn choose(
        &mut self,
        line: &Line<G>,
        rng: &mut StdRng,
        budget: &mut dyn Budget,
        clock: Clock,
    ) -> Result<Option<G::Move>, Fault> {
        let game = &line.game;
        let solver = &mut **self.solver.get_or_insert_with(|| game.solver(&Resources::default()));
        let mut thought = self.paused.take().unwrap_or_else(|| {
            // With a book it is as perfect as in the window. Elsewhere it guesses what the time leaves open.
            let seconds = if game.has_book() { f64::INFINITY } else { self.seconds };
            let request = MoveRequest { state: line.end(), strategy: self.strategy };
            Thought { search: MoveSearch::new(game, request), deadline: Deadline::after(seconds, clock) }
        });
        if thought.deadline.limit(budget, clock, |budget| thought.search.run(solver, budget)).is_err() {
            self.paused = Some(thought);
            return Ok(None);
        }
        // Only levelling can be without a move, in a game that has no estimates.
        Ok(thought.search.result(solver, rng).or_else(|| game.moves(&line.end()).first().copied()))
    }
}
