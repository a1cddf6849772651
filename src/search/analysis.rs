//! The value of every move in one position.

use super::{Budget, Score, Solver, Stop, Value, Verdict};
use crate::Game;

/// The values of a position's moves, filled in as they are proven.
///
/// ```
/// use plytree::games::Mnk;
/// use plytree::search::{Analysis, Negamax, Score, Unlimited, Value};
/// use plytree::Notation;
///
/// let game = Mnk::tic_tac_toe();
/// let mut analysis = Analysis::new(&game, game.read_position("OX./.O./...")?);
/// assert_eq!(analysis.run(&mut Negamax::new(game), &mut Unlimited), Ok(()));
/// assert_eq!(analysis.value(), Value::Exact(Score::Loss(4)));
/// assert_eq!(game.write_move(analysis.best()[0]), "c1");
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis<G: Game> {
    state: G::State,
    ending: Option<Score>,
    /// Each move, and the score of the position that it leads to.
    children: Vec<(G::Move, Option<Score>)>,
    next: usize,
}

impl<G: Game> Analysis<G> {
    /// Begins with what takes no search: the moves that end the game.
    pub fn new(game: &G, state: G::State) -> Self {
        let child = |mv: G::Move| (mv, Score::at_end(game, &game.play(&state, mv)));
        let children = game.moves(&state).into_iter().map(child).collect();
        Self { ending: Score::at_end(game, &state), state, children, next: 0 }
    }

    /// Proves the remaining moves. After [`Stop::Budget`] it can be run again.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        while let Some((mv, score)) = self.children.get_mut(self.next) {
            if score.is_none() {
                let child = solver.game().play(&self.state, *mv);
                *score = Some(solver.solve(&child, budget)?);
            }
            self.next += 1;
        }
        Ok(())
    }

    /// Every legal move with its value for the player who makes it, the move itself counted.
    pub fn moves(&self) -> impl Iterator<Item = (G::Move, Value)> {
        self.children
            .iter()
            .map(|&(mv, score)| (mv, score.map_or(Value::Unknown, |score| Value::Exact(score.before_move()))))
    }

    /// The value of the position for the player to move.
    pub fn value(&self) -> Value {
        let all_proven = self.children.iter().all(|(_, score)| score.is_some());
        match self.ending.or_else(|| self.best_proven()) {
            Some(best) if all_proven || best == Score::Win(1) => Value::Exact(best),
            Some(Score::Win(plies)) => Value::WinWithin(plies),
            _ => Value::Unknown,
        }
    }

    /// The moves of the best value, or every proven win where its distance is open.
    /// Empty while the position is unknown.
    pub fn best(&self) -> Vec<G::Move> {
        let goal = self.value();
        let is_best = |value: Value| match goal {
            Value::Exact(_) => value == goal,
            Value::WinWithin(_) => value.verdict() == Some(Verdict::Win),
            Value::Unknown => false,
        };
        self.moves().filter(|&(_, value)| is_best(value)).map(|(mv, _)| mv).collect()
    }

    pub(crate) fn state(&self) -> &G::State {
        &self.state
    }

    pub(crate) fn best_proven(&self) -> Option<Score> {
        self.moves().filter_map(|(_, value)| value.score()).max()
    }

    /// The scores of the positions after each move, in the order of the moves.
    #[cfg(feature = "scenes")]
    pub(crate) fn child_scores(&self) -> impl Iterator<Item = Option<Score>> {
        self.children.iter().map(|&(_, score)| score)
    }
}
