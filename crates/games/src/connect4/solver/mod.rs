//! An exact Connect Four solver on bitboards.
//!
//! Inside it a position is worth *points*, as in Pascal Pons's solver: 0 for a draw, and for a win
//! one more than the discs that the winner has left to play. They do not depend on the path, so the
//! table can hold them.

mod answers;
mod follow_up;
mod guess;
mod last_moves;
mod node;
pub mod ordering;
mod prover;
mod search;
mod shared;
mod table;

use std::sync::Arc;

use plytree_core::Error;
use plytree_core::search::{
    Amateur, Budget, DEFAULT_MEMORY, Estimator, Fetched, Resources, Score, Solvable, Solver, Stop, Value,
};
use prover::{Prover, Question};
pub use shared::SharedSolver;
use table::{Bounds, Table};

use super::geometry::{Geometry, Small, Standard, with_geometry};
use super::{Book, Connect4, Discs};

enum BySize {
    Standard(Prover<Standard>),
    Small(Prover<Small>),
    Other(Prover<Connect4>),
}

impl BySize {
    fn new(game: Connect4, bytes: usize, threads: usize) -> Self {
        if game.is_standard() {
            BySize::Standard(Prover::new(Standard, bytes, threads))
        } else if game.key_bits() <= Table::<u64>::MOST_KEY_BITS {
            BySize::Small(Prover::new(Small(game), bytes, threads))
        } else {
            BySize::Other(Prover::new(game, bytes, threads))
        }
    }
}

/// Much faster than [`Negamax`](plytree_core::search::Negamax), and a full table only slows it down.
///
/// ```
/// use plytree::games::connect4::{BitboardSolver, Connect4};
/// use plytree::search::{Score, Solver, Unlimited};
///
/// let game = Connect4::new(6, 4, 4)?;
/// assert_eq!(BitboardSolver::new(game).solve(&game.start(), &mut Unlimited), Ok(Score::Loss(24)));
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct BitboardSolver {
    game: Connect4,
    prover: BySize,
    book: Option<Book>,
    bytes: usize,
    threads: usize,
}

impl BitboardSolver {
    /// A solver on one thread, whose table starts small and grows to at most 256 MiB.
    /// Outside a browser it has the [built-in book](Book::built_in).
    pub fn new(game: Connect4) -> Self {
        Self {
            game,
            prover: BySize::new(game, DEFAULT_MEMORY, 1),
            book: Book::at_hand(),
            bytes: DEFAULT_MEMORY,
            threads: 1,
        }
    }

    /// Starts again with empty tables of at most this many bytes. No table is under 4 KiB.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { prover: BySize::new(self.game, bytes, self.threads), bytes, ..self }
    }

    /// Uses this book, or none. A book serves only the standard game.
    #[must_use]
    pub fn with_book(self, book: Option<Book>) -> Self {
        Self { book, ..self }
    }

    /// Starts again, and shares each long search among this many threads. Its nodes then differ from run to run.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }.with_memory(self.bytes)
    }

    fn bounds(&mut self, discs: &Discs, wanted: Bounds, budget: &mut dyn Budget) -> Result<Bounds, Stop> {
        let bounds = match &mut self.prover {
            BySize::Standard(prover) => prover.solve(discs, Question { wanted, book: self.book.as_ref() }, budget),
            BySize::Small(prover) => prover.solve(discs, Question { wanted, book: None }, budget),
            BySize::Other(prover) => prover.solve(discs, Question { wanted, book: None }, budget),
        };
        bounds.ok_or(Stop::Budget)
    }
}

impl Connect4 {
    /// A position's score as Pascal Pons's solver and test sets write it: 0 for a draw, and for a
    /// win ⌊(cells − moves before the winning one + 1) / 2⌋, negative if the opponent wins.
    pub fn points(&self, discs: &Discs, score: Score) -> i32 {
        let left = |plies: u32| (self.empty_cells(discs) - plies as i32 + 2) / 2;
        match score {
            Score::Win(plies) => left(plies),
            Score::Loss(plies) => -left(plies),
            _ => 0,
        }
    }

    pub(super) fn score(&self, discs: &Discs, points: i32) -> Score {
        let empty = self.empty_cells(discs);
        match points {
            0 => Score::Draw,
            1.. => Score::Win((2 * ((empty + 1) / 2 - points) + 1) as u32),
            _ => Score::Loss((2 * (empty / 2 + points) + 2) as u32),
        }
    }

    /// The most points that are no better than a score, even one that no game from here can have.
    fn most_points(&self, discs: &Discs, score: Score) -> i32 {
        let empty = self.empty_cells(discs);
        let possible = -(empty / 2)..=(empty + 1) / 2;
        possible.clone().rfind(|&points| self.score(discs, points) <= score).unwrap_or(possible.start() - 1)
    }

    pub fn empty_cells(&self, discs: &Discs) -> i32 {
        (self.board() ^ discs.all).count_ones() as i32
    }
}

impl Solvable for Connect4 {
    fn solver(&self, resources: &Resources) -> Box<dyn Solver<Self>> {
        let fetched = resources.fetched.as_deref().and_then(|book| book.downcast_ref::<Book>()).cloned();
        let book = fetched.or_else(Book::at_hand).filter(|_| resources.uses_book);
        let solver = BitboardSolver::new(*self).with_memory(resources.memory()).with_threads(resources.threads());
        Box::new(solver.with_book(book))
    }

    fn has_book(&self) -> bool {
        *self == Connect4::standard()
    }

    fn files(&self) -> &'static [&'static str] {
        if self.has_book() { &["connect4.book", "connect4-rest.book"] } else { &[] }
    }

    fn read_file(&self, bytes: Vec<u8>, so_far: Option<&Fetched>) -> Result<Fetched, Error> {
        Ok(Arc::new(Book::from_bytes(bytes)?.after(so_far.and_then(|book| book.downcast_ref()))))
    }
}

impl Solver<Connect4> for BitboardSolver {
    fn game(&self) -> &Connect4 {
        &self.game
    }

    fn solve(&mut self, discs: &Discs, budget: &mut dyn Budget) -> Result<Score, Stop> {
        if let Some(score) = Score::at_end(&self.game, discs) {
            return Ok(score);
        }
        let points = self.bounds(discs, Bounds::UNKNOWN, budget)?.lower;
        Ok(self.game.score(discs, points))
    }

    fn solve_weakly(&mut self, discs: &Discs, budget: &mut dyn Budget) -> Result<Value, Stop> {
        if let Some(score) = Score::at_end(&self.game, discs) {
            return Ok(Value::Exact(score));
        }
        let Bounds { lower, upper } = self.bounds(discs, Bounds { lower: -1, upper: 1 }, budget)?;
        Ok(match self.game.score(discs, if lower > 0 { lower } else { upper }) {
            Score::Win(plies) if lower < upper => Value::WinWithin(plies),
            Score::Loss(plies) if lower < upper => Value::LossWithin(plies),
            score => Value::Exact(score),
        })
    }

    fn can_beat(&mut self, discs: &Discs, score: Score, budget: &mut dyn Budget) -> Result<Option<bool>, Stop> {
        if let Some(own) = Score::at_end(&self.game, discs) {
            return Ok(Some(own > score));
        }
        let most = self.game.most_points(discs, score);
        let bounds = self.bounds(discs, Bounds { lower: most, upper: most + 1 }, budget)?;
        Ok(Some(bounds.lower > most))
    }

    fn estimator(&mut self) -> Option<&mut dyn Estimator<Connect4>> {
        Some(self)
    }

    fn nodes(&self) -> u64 {
        match &self.prover {
            BySize::Standard(prover) => prover.nodes,
            BySize::Small(prover) => prover.nodes,
            BySize::Other(prover) => prover.nodes,
        }
    }
}

impl Estimator<Connect4> for BitboardSolver {
    fn guess(&mut self, discs: &Discs, moves: &[u8]) -> Option<u8> {
        with_geometry!(self.game, |geometry| guess::best(geometry, discs, moves))
    }

    fn choose_as(&mut self, amateur: Amateur, discs: &Discs, moves: &[u8]) -> Option<u8> {
        with_geometry!(self.game, |geometry| guess::choose_as(geometry, amateur, discs, moves))
    }
}
