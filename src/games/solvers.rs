//! Which solver the app and the commands use for each game.

use super::connect4::{BitboardSolver, Book};
use super::mnk::MnkSolver;
use super::nim::NimSolver;
use super::{Connect4, Gomoku, Mnk, Nim};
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

    /// The top level thinks for a set time, and is called Strong.
    fn is_beyond_solving(&self) -> bool {
        false
    }

    /// With the book every position is soon solved, so a search is worth waiting for.
    fn has_book(&self) -> bool {
        false
    }
}

impl Solvable for Nim {
    fn solver(&self, means: &Means) -> Box<dyn Solver<Self>> {
        Box::new(NimSolver::new(self.clone()).with_memory(means.bytes))
    }
}

impl Solvable for Mnk {
    fn solver(&self, means: &Means) -> Box<dyn Solver<Self>> {
        // Tic-tac-toe's nodes are those of the search that the lessons teach.
        if self.area() <= 9 {
            return Box::new(Negamax::new(*self).with_memory(means.bytes));
        }
        Box::new(MnkSolver::new(*self).with_memory(means.bytes))
    }
}

impl Solvable for Gomoku {
    fn solver(&self, means: &Means) -> Box<dyn Solver<Self>> {
        Box::new(MnkSolver::new(*self).with_memory(means.bytes))
    }

    fn is_beyond_solving(&self) -> bool {
        true
    }
}

impl Solvable for Connect4 {
    fn solver(&self, means: &Means) -> Box<dyn Solver<Self>> {
        let solver = BitboardSolver::new(*self).with_memory(means.bytes).with_threads(means.threads);
        Box::new(solver.with_book(means.book.clone()))
    }

    fn has_book(&self) -> bool {
        *self == Connect4::standard()
    }
}
