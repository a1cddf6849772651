//! A computer's move.

use nanoserde::{DeJson, SerJson};
use plytree_core::search::{Analysis, Budget, Grade, Level, Solvable, Solver, Stop};
use plytree_formats::record::Seat;
use rand::rngs::StdRng;

/// How the computer chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerJson, DeJson)]
pub enum Strategy {
    Level(Level),
    Graded(Grade),
    /// The first of so many moves that leave an opening level.
    Levelling {
        moves: u8,
    },
}

impl Strategy {
    pub const PERFECT: Strategy = Strategy::Level(Level::Perfect);

    /// `None` for a human.
    pub fn of(seat: Seat) -> Option<Strategy> {
        match seat {
            Seat::Human => None,
            Seat::Computer(level) => Some(Strategy::Level(level)),
            Seat::Graded(grade) => Some(Strategy::Graded(grade)),
        }
    }

    /// Whether it looks only for the best move, and takes all the time that it is given.
    pub fn thinks_in(self, game: &impl Solvable) -> bool {
        self == Strategy::PERFECT && game.is_beyond_solving()
    }
}

pub struct MoveRequest<G: Solvable> {
    pub state: G::State,
    pub strategy: Strategy,
}

/// The search for one move. Only the top level needs time, and it has a move whenever that runs out.
pub struct MoveSearch<G: Solvable> {
    strategy: Strategy,
    is_thinking: bool,
    analysis: Analysis<G>,
    /// The move, once more thought would not change it.
    decided: Option<G::Move>,
}

impl<G: Solvable> MoveSearch<G> {
    pub fn new(game: &G, request: MoveRequest<G>) -> Self {
        MoveSearch {
            strategy: request.strategy,
            // The best margin is far sooner proven than that of every move.
            is_thinking: request.strategy.thinks_in(game)
                || (request.strategy == Strategy::PERFECT && game.has_margins()),
            analysis: Analysis::new(game, request.state),
            decided: None,
        }
    }

    /// After [`Stop::Budget`] it can be run again. After any other end, more time would not help.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        if self.is_thinking
            && let Some(estimator) = solver.estimator()
        {
            self.decided = estimator.think(self.analysis.state(), budget)?;
        } else if self.strategy == Strategy::PERFECT {
            self.analysis.run(solver, budget)?;
        }
        Ok(())
    }

    /// The move. There is none in a finished game, nor a levelling one where positions cannot be estimated.
    pub fn result(&mut self, solver: &mut dyn Solver<G>, rng: &mut StdRng) -> Option<G::Move> {
        match self.strategy {
            _ if self.is_thinking && solver.estimator().is_some() => self.best_so_far(solver, rng),
            Strategy::Level(level) => {
                if level == Level::Perfect {
                    self.analysis.add_guess(solver);
                }
                level.choose(solver.game(), &self.analysis, rng)
            }
            Strategy::Graded(grade) => grade.choose(solver, self.analysis.state(), rng),
            Strategy::Levelling { moves } => {
                solver.estimator()?.levelling_move(self.analysis.state(), moves.into(), rng)
            }
        }
    }

    fn best_so_far(&self, solver: &mut dyn Solver<G>, rng: &mut StdRng) -> Option<G::Move> {
        let state = self.analysis.state();
        let moves = solver.game().moves(state);
        let best = self.decided.or_else(|| solver.estimator()?.guess(state, &moves));
        best.or_else(|| Level::Tactical.choose(solver.game(), &self.analysis, rng))
    }
}
