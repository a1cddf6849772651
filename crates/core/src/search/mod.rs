//! Solving, counting and choosing moves, for any [`Game`].

mod analysis;
mod budget;
mod count;
mod estimator;
mod expand;
mod grade;
mod minimax;
mod negamax;
mod player;
pub mod ranking;
mod score;
mod solvable;
mod value;
pub mod walk;

pub use analysis::{Analysis, FEW_MOVES, Wanted};
pub use budget::{Budget, DEFAULT_MEMORY, Stop, Turn, Unlimited, map_entry_bytes, nodes_budget};
pub use count::{Census, Counter, PlyCount};
pub use estimator::{Estimate, Estimator};
pub use expand::{Position, build_tree};
pub use grade::{Amateur, Grade};
pub use minimax::Minimax;
pub use negamax::Negamax;
pub use player::Level;
pub use score::{Score, Verdict};
pub use solvable::{Fetched, Resources, Solvable};
pub use value::Value;

use crate::Game;

/// Proves what positions are worth under one set of rules.
///
/// ```
/// use plytree::games::Nim;
/// use plytree::search::{Negamax, Score, Solver, Stop, Unlimited};
///
/// let pile = Nim::classic().start(&[16])?;
/// let mut solver = Negamax::new(Nim::classic());
/// assert_eq!(solver.solve(&pile, &mut || true), Err(Stop::Budget));
/// assert_eq!(solver.solve(&pile, &mut Unlimited), Ok(Score::Win(11)));
/// # Ok::<(), plytree::Error>(())
/// ```
pub trait Solver<G: Game> {
    /// The rules that this solver is for.
    fn game(&self) -> &G;

    /// The exact score for the player to move, or why there is none yet.
    fn solve(&mut self, state: &G::State, budget: &mut dyn Budget) -> Result<Score, Stop>;

    /// At least who wins. Some solvers find that sooner than the distance.
    fn solve_weakly(&mut self, state: &G::State, budget: &mut dyn Budget) -> Result<Value, Stop> {
        self.solve(state, budget).map(Value::Exact)
    }

    /// For a position that the others may leave with [`Stop::Reach`]: a wider search, which goes on until it has a proof
    /// or the budget is spent. Only Gomoku's solver has one.
    fn solve_further(&mut self, _state: &G::State, _budget: &mut dyn Budget) -> Result<Value, Stop> {
        Err(Stop::Reach)
    }

    /// Whether the player to move can do better than `score`.
    /// `None` from a solver that can tell no sooner than it finds the score itself.
    fn can_beat(&mut self, _state: &G::State, _score: Score, _budget: &mut dyn Budget) -> Result<Option<bool>, Stop> {
        Ok(None)
    }

    /// What it can say at once, from theory or from a search that has just stopped short of the score.
    fn known(&mut self, _state: &G::State) -> Value {
        Value::Unknown
    }

    /// What judges the positions that it cannot prove, if it has such a thing.
    fn estimator(&mut self) -> Option<&mut dyn Estimator<G>> {
        None
    }

    /// How many positions it has visited since it was made, table hits included.
    fn nodes(&self) -> u64;
}
