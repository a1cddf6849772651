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
}

impl<G: Game> Solver<G> for Minimax<G> {
    fn game(&self) -> &G {
        &self.game
    }

    fn solve(&mut self, state: &G::State, budget: &mut dyn Budget) -> Result<Score, Stop> {
        self.nodes += 1;
        if let Some(score) = Score::at_end(&self.game, state) {
            return Ok(score);
        }
        if budget.is_spent() {
            return Err(Stop::Budget);
        }
        let mut best = Score::Loss(0);
        for mv in self.game.moves(state) {
            let child = self.game.play(state, mv);
            let keeps_turn = self.game.to_move(&child) == self.game.to_move(state);
            best = best.max(self.solve(&child, budget)?.before(keeps_turn));
        }
        Ok(best)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
