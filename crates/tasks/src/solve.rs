//! Who wins a position, how soon, and what every move is worth.

use nanoserde::SerJson;
use plytree_core::search::{Analysis, Budget, Level, Solvable, Solver, Stop, Turn, Value};
use plytree_core::{Game, Notation};
use plytree_games::describe::Reasons;

use crate::value::{GameResult, margin_of, plies_of};

const USUAL_SECONDS: f64 = 10.0;
/// Where a solver has a wider search, that and the moves take turns of so many nodes.
const TURN_OF_POSITION: u64 = 1_200_000;
const TURN_OF_MOVES: u64 = 400_000;

/// The time for a position when the user gives none. With an opening book every search soon ends.
pub fn usual_seconds(game: &impl Solvable) -> f64 {
    if game.has_book() { f64::INFINITY } else { USUAL_SECONDS }
}

pub struct SolveRequest<G: Game> {
    pub state: G::State,
    /// Leaves out the moves.
    pub is_value_only: bool,
    /// Leaves out the distances and the margins.
    pub is_weak: bool,
}

/// A position that is being solved. The budget is its time limit.
pub struct Solve<G: Game> {
    request: SolveRequest<G>,
    /// `None` if only the value is wanted.
    analysis: Option<Analysis<G>>,
    /// Whether the solver's wider search may still prove the position.
    may_go_further: bool,
    value: Value,
    nodes: u64,
}

/// What has been found, in the game's own types.
pub struct Solution<'a, G: Game> {
    pub value: Value,
    /// `None` if only the value is wanted.
    pub analysis: Option<&'a Analysis<G>>,
    /// In a game of margins, a guess at one that is not proven.
    pub estimate: Option<i32>,
    /// In an unknown position, a guess.
    pub best: Vec<G::Move>,
    pub nodes: u64,
}

/// The same as plain data. Every result is for the player to move.
#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct SolveResult {
    pub to_move: String,
    pub result: GameResult,
    /// Both sides' moves to the end, if that is proven.
    #[nserde(serialize_none_as_null)]
    pub plies: Option<u32>,
    /// A proven limit on a distance that is not known exactly.
    pub within: Option<u32>,
    /// The final lead, if the game has margins and that is proven.
    #[nserde(serialize_none_as_null)]
    pub margin: Option<i32>,
    /// A guess at a margin that is not proven.
    pub estimate: Option<i32>,
    pub best: Option<Vec<String>>,
    /// In Renju, the points that X may not play.
    pub forbidden: Option<Vec<String>>,
    /// How many positions were visited.
    pub nodes: u64,
    pub moves: Option<Vec<MoveResult>>,
}

/// A move's distance counts the move itself.
#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct MoveResult {
    #[nserde(rename = "move")]
    pub mv: String,
    pub result: GameResult,
    #[nserde(serialize_none_as_null)]
    pub plies: Option<u32>,
    pub within: Option<u32>,
    #[nserde(serialize_none_as_null)]
    pub margin: Option<i32>,
    pub estimate: Option<i32>,
}

impl<G: Game> Solve<G> {
    pub fn new(game: &G, request: SolveRequest<G>) -> Self {
        if request.is_value_only {
            return Solve { request, analysis: None, may_go_further: true, value: Value::Unknown, nodes: 0 };
        }
        let mut analysis = Analysis::new(game, request.state.clone());
        if request.is_weak {
            analysis = analysis.weak();
        }
        // The solver will not visit the position itself, or those in which the game is over.
        let endings = analysis.child_values().filter_map(Value::score).count();
        Solve {
            request,
            analysis: Some(analysis),
            may_go_further: true,
            value: Value::Unknown,
            nodes: 1 + endings as u64,
        }
    }

    /// An error says why something is still unknown. After [`Stop::Budget`] it can be run again.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        let nodes_before = solver.nodes();
        self.may_go_further &= !budget.is_endless();
        let ending = self.take_turns(solver, budget);
        self.nodes += solver.nodes() - nodes_before;
        ending
    }

    fn take_turns(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        let Some(analysis) = &mut self.analysis else { return self.find_value(solver, budget) };
        while self.may_go_further {
            let mut turn = Turn::new(budget, TURN_OF_POSITION);
            self.may_go_further = analysis.run_further(solver, &mut turn) == Err(Stop::Budget);
            if turn.is_last() {
                return analysis.run(solver, &mut || true).or(Err(Stop::Budget));
            }
            let mut turn = Turn::new(budget, TURN_OF_MOVES);
            if self.may_go_further && (analysis.run(solver, &mut turn).is_ok() || turn.is_last()) {
                return if turn.is_last() { Err(Stop::Budget) } else { Ok(()) };
            }
        }
        analysis.run(solver, budget)
    }

    fn find_value(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        let state = &self.request.state;
        if self.may_go_further && solver.solve_further(state, budget) == Err(Stop::Budget) {
            self.value = solver.known(state);
            return Err(Stop::Budget);
        }
        let found = if self.request.is_weak {
            solver.solve_weakly(state, budget)
        } else {
            solver.solve(state, budget).map(Value::Exact)
        };
        self.value = found.unwrap_or_else(|_| solver.known(state));
        found.map(|_| ())
    }

    /// What is known so far. Where that is nothing, the solver takes a moment to guess a move.
    pub fn solution(&mut self, solver: &mut dyn Solver<G>) -> Solution<'_, G> {
        let nodes_before = solver.nodes();
        let mut best = Vec::new();
        let mut estimate = None;
        if let Some(analysis) = &mut self.analysis {
            analysis.add_guess(solver);
            self.value = analysis.value();
            best = best_moves(solver.game(), analysis, self.request.is_weak);
            estimate = analysis.estimate();
        } else if self.value.score().is_none() {
            let guessed = solver.estimator().and_then(|estimator| estimator.margin(&self.request.state));
            estimate = guessed.map(|guessed| self.value.allowing(guessed));
        }
        self.nodes += solver.nodes() - nodes_before;
        let estimate = self.wanted_estimate(self.value, estimate);
        Solution { value: self.value, analysis: self.analysis.as_ref(), estimate, best, nodes: self.nodes.max(1) }
    }

    /// A weak answer is whole once it names the winner.
    fn wanted_estimate(&self, value: Value, estimate: Option<i32>) -> Option<i32> {
        estimate.filter(|_| !self.request.is_weak || value == Value::Unknown)
    }
}

impl<G: Notation + Reasons> Solve<G> {
    pub fn result(&mut self, solver: &mut dyn Solver<G>) -> SolveResult {
        let Solution { value, estimate, best, nodes, .. } = self.solution(solver);
        let game = solver.game();
        let state = &self.request.state;
        let is_strong = !self.request.is_weak;
        let move_result = |((mv, value), estimate): ((G::Move, Value), Option<i32>)| MoveResult {
            mv: game.write_move(mv),
            result: GameResult::of(value),
            plies: value.plies().filter(|_| is_strong),
            within: value.within().filter(|_| is_strong),
            margin: margin_of(game, value).filter(|_| is_strong),
            estimate: self.wanted_estimate(value, estimate),
        };
        let analysis = self.analysis.as_ref();
        SolveResult {
            to_move: game.players()[game.to_move(state).index()].to_owned(),
            result: GameResult::of(value),
            plies: plies_of(game, state, value).filter(|_| is_strong),
            within: value.within().filter(|_| is_strong),
            margin: margin_of(game, value).filter(|_| is_strong),
            estimate,
            best: analysis.map(|_| best.into_iter().map(|mv| game.write_move(mv)).collect()),
            forbidden: game.forbidden(state).map(|points| points.iter().map(|&(mv, _)| game.write_move(mv)).collect()),
            nodes,
            moves: analysis.map(|analysis| analysis.moves().zip(analysis.estimates()).map(move_result).collect()),
        }
    }
}

fn best_moves<G: Game>(game: &G, analysis: &Analysis<G>, is_weak: bool) -> Vec<G::Move> {
    match analysis.value().verdict() {
        None => Level::Perfect.candidates(game, analysis).into_iter().take(1).collect(),
        Some(verdict) if is_weak => {
            analysis.moves().filter(|(_, value)| value.verdict() == Some(verdict)).map(|(mv, _)| mv).collect()
        }
        Some(_) => analysis.best(),
    }
}
