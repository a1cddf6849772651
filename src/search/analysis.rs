//! The value of every move in one position.

use super::{Budget, Level, Score, Solver, Stop, Value, Verdict};
use crate::Game;

/// The moves take turns of this many positions, so that a dear one does not hold up the cheap ones.
const TURNS: [u64; 4] = [10_000, 300_000, 5_000_000, u64::MAX];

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
    /// Each move, and the value of the position that it leads to.
    children: Vec<(G::Move, Value)>,
    is_weak: bool,
    /// Counts through the moves, once for each length of turn.
    turn: usize,
    spent_in_turn: u64,
    guess: Option<G::Move>,
}

impl<G: Game> Analysis<G> {
    /// Begins with what takes no search: the moves that end the game.
    pub fn new(game: &G, state: G::State) -> Self {
        let child =
            |mv: G::Move| (mv, Score::at_end(game, &game.play(&state, mv)).map_or(Value::Unknown, Value::Exact));
        let (ending, children) = (Score::at_end(game, &state), game.moves(&state).into_iter().map(child).collect());
        Self { ending, state, children, is_weak: false, turn: 0, spent_in_turn: 0, guess: None }
    }

    /// Asks only who wins after each move, as [`Solver::solve_weakly`] does.
    #[must_use]
    pub fn weak(self) -> Self {
        Self { is_weak: true, ..self }
    }

    /// Proves the remaining moves. After [`Stop::Budget`] it can be run again.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        let count = self.children.len();
        while self.turn < count * TURNS.len() {
            let ((mv, value), length) = (&mut self.children[self.turn % count], TURNS[self.turn / count]);
            if *value == Value::Unknown {
                let (child, mut is_spent) = (solver.game().play(&self.state, *mv), false);
                let mut turn = || {
                    (self.spent_in_turn, is_spent) = (self.spent_in_turn + 1, budget.is_spent());
                    is_spent || self.spent_in_turn > length
                };
                let found = match self.is_weak {
                    true => solver.solve_weakly(&child, &mut turn),
                    false => solver.solve(&child, &mut turn).map(Value::Exact),
                };
                *value = if found == Err(Stop::Budget) && !is_spent { Value::Unknown } else { found? };
            }
            (self.turn, self.spent_in_turn) = (self.turn + 1, 0);
        }
        Ok(())
    }

    /// Where the position is unknown, lets the solver [guess](Solver::guess) which move [`Level::Perfect`] should play.
    pub fn add_guess(&mut self, solver: &mut dyn Solver<G>) {
        self.guess = None;
        if self.value() == Value::Unknown {
            let candidates = Level::Perfect.candidates(solver.game(), self);
            self.guess = solver.guess(&self.state, &candidates);
        }
    }

    /// Every legal move with its value for the player who makes it, the move itself counted.
    pub fn moves(&self) -> impl Iterator<Item = (G::Move, Value)> {
        self.children.iter().map(|&(mv, value)| (mv, value.before_move()))
    }

    /// The value of the position for the player to move.
    pub fn value(&self) -> Value {
        let all_exact = self.child_values().all(|value| value.score().is_some());
        let all_known = self.child_values().all(|value| value != Value::Unknown);
        match self.ending.or_else(|| self.best_proven()) {
            Some(best) if all_exact || best == Score::Win(1) => Value::Exact(best),
            Some(Score::Win(plies)) => Value::WinWithin(plies),
            Some(Score::Draw) if all_known => Value::Exact(Score::Draw),
            Some(Score::Loss(plies)) if all_known => Value::LossWithin(plies),
            _ => Value::Unknown,
        }
    }

    /// The moves of the best value, or of the best result where its distance is open.
    /// Empty while the position is unknown.
    pub fn best(&self) -> Vec<G::Move> {
        let goal = self.value();
        let is_best = |value: Value| match goal {
            Value::Exact(_) => value == goal,
            Value::Unknown => false,
            _ => value.verdict() == goal.verdict(),
        };
        self.moves().filter(|&(_, value)| is_best(value)).map(|(mv, _)| mv).collect()
    }

    pub(crate) fn state(&self) -> &G::State {
        &self.state
    }

    pub(crate) fn best_proven(&self) -> Option<Score> {
        self.moves().filter_map(|(_, value)| value.at_latest()).max()
    }

    /// A guess lapses when its move is proven to lose.
    pub(crate) fn guess(&self) -> Option<G::Move> {
        self.guess
            .filter(|&guess| self.moves().any(|(mv, value)| mv == guess && value.verdict() != Some(Verdict::Loss)))
    }

    /// The values of the positions after each move, in the order of the moves.
    pub(crate) fn child_values(&self) -> impl Iterator<Item = Value> {
        self.children.iter().map(|&(_, value)| value)
    }
}
