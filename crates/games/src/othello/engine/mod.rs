//! Othello's engine. It proves endings to the last disc, and estimates what is too far from the end.

mod deepening;
mod effort;
mod ending;
mod entry;
mod node;
mod ordering;
pub mod patterns;
mod search;
pub mod weights;
mod workers;

use std::sync::Arc;

use deepening::{Goal, Progress};
use effort::Effort;
use entry::Bounds;
use plytree_core::search::{
    Amateur, Budget, Estimator, Fetched, Resources, Score, Solvable, Solver, Stop, Unlimited, Value,
};
use plytree_core::{Error, Game};
use rustc_hash::FxHashMap;
use weights::Weights;
pub use workers::Instructions;
use workers::Workers;

use super::bits::{each, mirrored};
use super::{Board, Key, Move, Othello};
use crate::margins::amateur::{self, Sight};

/// With more empty cells no proof ends in a day.
const FARTHEST_PROOF: u32 = 36;
/// How far a position that is beyond proof is searched when its value is asked for, and how far any is for an estimate.
const SURVEY_DEPTH: u32 = 12;
const GLANCE_DEPTH: u32 = 8;
const MOST_REMEMBERED: usize = 20_000;
const AMATEUR_MEMORY: usize = 1 << 20;
/// Each level's depth after its move, and its error in discs.
const LEVELS: [Sight; 8] = [
    Sight { depth: 1, error: 36.0 },
    Sight { depth: 1, error: 18.0 },
    Sight { depth: 1, error: 10.5 },
    Sight { depth: 1, error: 6.8 },
    Sight { depth: 1, error: 4.4 },
    Sight { depth: 2, error: 3.6 },
    Sight { depth: 3, error: 3.0 },
    Sight { depth: 4, error: 2.2 },
];

/// Proves margins, and estimates those that it cannot. A full table only slows it down.
///
/// ```
/// use plytree::games::othello::{Othello, OthelloSolver};
/// use plytree::search::{Resources, Score, Solver, Unlimited};
///
/// let game = Othello::new(4)?;
/// let mut solver = OthelloSolver::new(game, &Resources::default());
/// assert_eq!(solver.solve(&game.start(), &mut Unlimited), Ok(Score::LossBy(10)));
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct OthelloSolver {
    game: Othello,
    weights: Option<Arc<Weights>>,
    workers: Workers,
    /// Mirror images share one.
    progress: FxHashMap<Key, Progress>,
}

/// What the searches of a position have found, for its mover.
struct Found {
    proven: Bounds,
    score: i32,
    best: Option<Move>,
    ending: Result<(), Stop>,
}

fn value_of(proven: Bounds) -> Value {
    Value::of_margins(proven.lower, proven.upper)
}

impl OthelloSolver {
    /// A solver whose table starts small and grows to what `resources` allow.
    pub fn new(game: Othello, resources: &Resources) -> OthelloSolver {
        let fetched = resources.fetched.clone().and_then(|weights| weights.downcast().ok());
        OthelloSolver::with_weights(game, fetched.or_else(Weights::at_hand), resources)
    }

    /// With other weights than its own, or with none.
    pub fn with_weights(game: Othello, weights: Option<Arc<Weights>>, resources: &Resources) -> OthelloSolver {
        let weights = weights.filter(|_| game == Othello::standard());
        let workers = Workers::new(game, weights.clone(), resources.memory(), resources.threads());
        OthelloSolver { game, weights, workers, progress: FxHashMap::default() }
    }

    /// For a benchmark, which compares them. Otherwise it uses the best that the processor has.
    pub fn use_instructions(&mut self, instructions: Instructions) {
        self.workers.use_instructions(instructions);
    }

    /// The best move by a search of so many moves, and its margin. That is exact if the game has no more cells.
    pub fn look_ahead(&mut self, board: &Board, depth: u32) -> (Option<Move>, i32) {
        let found = self.search(board, depth, Bounds::UNKNOWN, &mut Unlimited);
        (found.best, found.score)
    }

    fn search(&mut self, board: &Board, depth: u32, wanted: Bounds, budget: &mut dyn Budget) -> Found {
        let game = self.game;
        if game.is_over(board.discs) {
            let score = game.margin(board);
            return Found { proven: Bounds { lower: score, upper: score }, score, best: None, ending: Ok(()) };
        }
        let places = game.places(board.discs);
        if places == 0 {
            let found = self.search(&game.play(board, Move::Pass), depth, wanted.negated(), budget);
            return Found { proven: found.proven.negated(), score: -found.score, best: Some(Move::Pass), ..found };
        }
        let empties = game.empty_cells(board);
        let effort = if depth >= empties { Effort::proof(empties) } else { Effort::quick(depth) };
        let goal = Goal { effort, wanted };
        if self.progress.len() >= MOST_REMEMBERED {
            self.progress.clear();
        }
        let progress = self.progress.entry(game.folded_key(board)).or_insert_with(|| self.workers.begin(board.discs));
        let ending = self.workers.advance(progress, goal, budget);

        let image = (0..8).find(|&image| board.discs.mirrored(image) == progress.discs).unwrap_or(0);
        let best = each(places).find(|&cell| Some(mirrored(1 << cell, image).trailing_zeros()) == progress.best);
        let best = game.move_at(best.unwrap_or(places.trailing_zeros()));
        Found { proven: progress.proven(), score: progress.score, best: Some(best), ending }
    }

    fn prove(&mut self, board: &Board, wanted: Bounds, budget: &mut dyn Budget) -> Result<Bounds, Stop> {
        if self.game.empty_cells(board) > FARTHEST_PROOF && self.game.outcome(board).is_none() {
            self.search(board, SURVEY_DEPTH, Bounds::UNKNOWN, budget).ending?;
            return Err(Stop::Reach);
        }
        let Found { proven, ending, .. } = self.search(board, u32::MAX, wanted, budget);
        ending.map(|()| proven)
    }

    /// What each move looks worth to the player who makes it.
    fn margin_after(&mut self, board: &Board, mv: Move, depth: u32) -> i32 {
        -self.look_ahead(&self.game.play(board, mv), depth).1
    }
}

impl Solver<Othello> for OthelloSolver {
    fn game(&self) -> &Othello {
        &self.game
    }

    fn solve(&mut self, board: &Board, budget: &mut dyn Budget) -> Result<Score, Stop> {
        value_of(self.prove(board, Bounds::UNKNOWN, budget)?).score().ok_or(Stop::Reach)
    }

    fn solve_weakly(&mut self, board: &Board, budget: &mut dyn Budget) -> Result<Value, Stop> {
        self.prove(board, Bounds { lower: -1, upper: 1 }, budget).map(value_of)
    }

    fn can_beat(&mut self, board: &Board, score: Score, budget: &mut dyn Budget) -> Result<Option<bool>, Stop> {
        let Some(margin) = score.margin() else { return Ok(None) };
        if !(Bounds::UNKNOWN.lower..Bounds::UNKNOWN.upper).contains(&margin) {
            return Ok(Some(margin < 0));
        }
        let proven = self.prove(board, Bounds { lower: margin, upper: margin + 1 }, budget)?;
        Ok(Some(proven.lower > margin))
    }

    fn known(&mut self, board: &Board) -> Value {
        value_of(self.search(board, 0, Bounds::UNKNOWN, &mut Unlimited).proven)
    }

    fn estimator(&mut self) -> Option<&mut dyn Estimator<Othello>> {
        Some(self)
    }

    fn nodes(&self) -> u64 {
        self.workers.nodes
    }
}

impl Estimator<Othello> for OthelloSolver {
    fn think(&mut self, board: &Board, budget: &mut dyn Budget) -> Result<Option<Move>, Stop> {
        if let [only] = self.game.moves(board)[..] {
            return Ok(Some(only));
        }
        let found = self.search(board, u32::MAX, Bounds::UNKNOWN, budget);
        found.ending.map(|()| found.best)
    }

    fn guess(&mut self, board: &Board, moves: &[Move]) -> Option<Move> {
        let best = self.look_ahead(board, GLANCE_DEPTH).0.filter(|best| moves.contains(best));
        best.or_else(|| moves.iter().copied().max_by_key(|&mv| self.margin_after(board, mv, GLANCE_DEPTH)))
    }

    fn choose_as(&mut self, amateur: Amateur, board: &Board, moves: &[Move]) -> Option<Move> {
        let resources = Resources::default().with_memory(AMATEUR_MEMORY);
        let mut fresh = OthelloSolver::with_weights(self.game, self.weights.clone(), &resources);
        amateur::choose(amateur, LEVELS, moves, 1, |mv, depth| fresh.margin_after(board, mv, depth))
    }

    fn margin(&mut self, board: &Board) -> Option<i32> {
        Some(self.look_ahead(board, GLANCE_DEPTH).1)
    }
}

impl Solvable for Othello {
    fn solver(&self, resources: &Resources) -> Box<dyn Solver<Othello>> {
        Box::new(OthelloSolver::new(*self, resources))
    }

    fn is_beyond_solving(&self) -> bool {
        self.size > 4
    }

    fn files(&self) -> &'static [&'static str] {
        if *self == Othello::standard() { &["othello.patterns"] } else { &[] }
    }

    fn read_file(&self, bytes: Vec<u8>, _so_far: Option<&Fetched>) -> Result<Fetched, Error> {
        Ok(Arc::new(Weights::from_bytes(&bytes)?))
    }
}
