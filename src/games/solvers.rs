//! Which solver the app and the commands use for each game.

use super::connect4::{BitboardSolver, Book};
use super::{Connect4, Mnk, Nim};
use crate::Notation;
use crate::search::{DEFAULT_MEMORY, Negamax, Solver};

/// What a solver may use.
#[derive(Clone)]
pub struct Means {
    pub bytes: usize,
    pub threads: usize,
    pub book: Option<Book>,
}

impl Default for Means {
    fn default() -> Means {
        Means { bytes: DEFAULT_MEMORY, threads: 1, book: Book::at_hand() }
    }
}

pub trait Solvable: Notation + 'static {
    fn solver(&self, means: &Means) -> Box<dyn Solver<Self>> {
        Box::new(Negamax::new(self.clone()).with_memory(means.bytes))
    }

    /// With the book every position is soon solved, so a search is worth waiting for.
    fn has_book(&self) -> bool {
        false
    }
}

impl Solvable for Nim {}

impl Solvable for Mnk {}

impl Solvable for Connect4 {
    fn solver(&self, means: &Means) -> Box<dyn Solver<Self>> {
        let solver = BitboardSolver::new(*self).with_memory(means.bytes).with_threads(means.threads);
        Box::new(solver.with_book(means.book.clone()))
    }

    fn has_book(&self) -> bool {
        *self == Connect4::standard()
    }
}
