//! The plain search that every clever one is tested against.

use super::{Budget, Score, Solver, Stop};
use crate::Game;

/// Visits every node of the complete tree and remembers nothing, so a stopped search starts over.
///
/// ```
/// use plytree::games::Nim;
/// use plytree::search::{Minimax, Score, Solver, Unlimited};
///
/// let mut solver = Minimax::new(Nim::classic());
/// assert_eq!(solver.solve(&Nim::classic().start(&[16])?, &mut Unlimited), Ok(Score::Win(11)));
/// assert_eq!(solver.nodes(), 4180);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Minimax<G> {
    game: G,
    nodes: u64,
}

impl<G: Game> Minimax<G> {
    /// A solver for these rules.
    pub fn new(game: G) -> Self {
        Self { game, nodes: 0 }
    }

    /// `moves` has those of each position on the line to this one.
    fn search(&mut self, state: &G::State, moves: &mut Vec<G::Move>, budget: &mut dyn Budget) -> Result<Score, Stop> {
        self.nodes += 1;
        if let Some(score) = Score::at_end(&self.game, state) {
            return Ok(score);
        }
        if budget.is_spent() {
            return Err(Stop::Budget);
        }
        let first = moves.len();
        self.game.add_moves(state, moves);
        let mut best = Score::Loss(0);
        for place in first..moves.len() {
            let child = self.game.play(state, moves[place]);
            let keeps_turn = self.game.to_move(&child) == self.game.to_move(state);
            best = best.max(self.search(&child, moves, budget)?.before(keeps_turn));
        }
        moves.truncate(first);
        Ok(best)
    }
}

impl<G: Game> Solver<G> for Minimax<G> {
    fn game(&self) -> &G {
        &self.game
    }

    fn solve(&mut self, state: &G::State, budget: &mut dyn Budget) -> Result<Score, Stop> {
        self.search(state, &mut Vec::new(), budget)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
