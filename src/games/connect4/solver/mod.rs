//! An exact Connect Four solver on bitboards.
//!
//! Inside it a position is worth *points*, as in Pascal Pons's solver: 0 for a draw, and for a win
//! one more than the discs that the winner has left to play. They do not depend on the path, so the
//! table can hold them.

mod follow_up;
mod search;
mod table;

use super::geometry::{Geometry, Standard};
use super::{Connect4, Discs};
use crate::search::{Budget, DEFAULT_MEMORY, Score, Solver, Stop};
use search::Search;

enum BySize {
    Standard(Search<Standard>),
    Other(Search<Connect4>),
}

/// Much faster than [`Negamax`](crate::search::Negamax), and a full table only slows it down.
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
    search: BySize,
}

impl BitboardSolver {
    /// A solver whose table starts small and grows to at most 256 MiB.
    pub fn new(game: Connect4) -> Self {
        Self::within(game, DEFAULT_MEMORY)
    }

    /// Starts again with an empty table of at most this many bytes, or 4 KiB if that is more.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self::within(self.game, bytes)
    }

    fn within(game: Connect4, bytes: usize) -> Self {
        let search = if game == Connect4::standard() {
            BySize::Standard(Search::new(Standard, bytes))
        } else {
            BySize::Other(Search::new(game, bytes))
        };
        Self { game, search }
    }
}

impl Connect4 {
    /// A position's score as Pascal Pons's solver and test sets write it: 0 for a draw, and for a
    /// win ⌊(cells − moves before the winning one + 1) / 2⌋, negative if the opponent wins.
    pub fn points(&self, discs: &Discs, score: Score) -> i32 {
        let left = |plies: u32| (self.empty_cells(discs) - plies as i32 + 2) / 2;
        match score {
            Score::Win(plies) => left(plies),
            Score::Draw => 0,
            Score::Loss(plies) => -left(plies),
        }
    }

    fn score(&self, discs: &Discs, points: i32) -> Score {
        let empty = self.empty_cells(discs);
        match points {
            0 => Score::Draw,
            1.. => Score::Win((2 * ((empty + 1) / 2 - points) + 1) as u32),
            _ => Score::Loss((2 * (empty / 2 + points) + 2) as u32),
        }
    }

    fn empty_cells(&self, discs: &Discs) -> i32 {
        (self.board() ^ discs.all).count_ones() as i32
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
        let points = match &mut self.search {
            BySize::Standard(search) => search.solve(discs, budget),
            BySize::Other(search) => search.solve(discs, budget),
        };
        points.map(|points| self.game.score(discs, points)).ok_or(Stop::Budget)
    }

    fn nodes(&self) -> u64 {
        match &self.search {
            BySize::Standard(search) => search.nodes,
            BySize::Other(search) => search.nodes,
        }
    }
}
