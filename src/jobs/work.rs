//! A search under way: the work of its task, behind one way to run it and to ask what it has found.

use plytree_core::Error;
use plytree_core::search::{Analysis, Budget, Counter, Estimate, Solver, Stop, Unlimited, Value};
use plytree_games::describe::Described;
use plytree_tasks::clock::Clock;
use plytree_tasks::knowledge::AnalysisResult;
use plytree_tasks::player::{MoveRequest, MoveSearch};
use plytree_tasks::puzzles::PuzzleSearch;
use plytree_tasks::reason::{Finder, Groundwork};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::search::indices_of;
use super::{Finding, Search, Task};

/// Counts share the machine with the solver's table, and with each other.
const COUNT_MEMORY: usize = 48 << 20;

pub struct Work<G: Described> {
    state: G::State,
    progress: Progress<G>,
}

enum Progress<G: Described> {
    Analyze(Analysis<G>),
    Prove(Analysis<G>),
    Count(Box<Counter<G>>),
    Explain(Box<Finder<G>>),
    Estimate,
    FindPuzzle(Box<PuzzleSearch<G>>),
    Play { search: MoveSearch<G>, seed: u32 },
}

impl<G: Described> Work<G> {
    pub fn begin(game: &G, search: &Search) -> Result<Self, Error> {
        let state = game.parse_position(&search.position)?;
        let progress = match search.task {
            Task::Analyze => Progress::Analyze(Analysis::new(game, state.clone())),
            Task::Prove => Progress::Prove(Analysis::new(game, state.clone())),
            Task::Count => Progress::Count(Box::new(
                Counter::new(game.clone(), state.clone()).with_memory(COUNT_MEMORY).in_one_pass(),
            )),
            Task::Explain => Progress::Explain(Box::new(Finder::new(game, state.clone(), Value::Unknown))),
            Task::Estimate => Progress::Estimate,
            Task::FindPuzzle { plies, seed } => {
                Progress::FindPuzzle(Box::new(PuzzleSearch::for_one_near(state.clone(), plies, seed.into())))
            }
            Task::Play { strategy, seed } => {
                let search = MoveSearch::new(game, MoveRequest { state: state.clone(), strategy });
                Progress::Play { search, seed }
            }
        };
        Ok(Work { state, progress })
    }

    /// Works until the budget is spent. True when more time would not help.
    pub fn run(
        &mut self,
        solver: &mut dyn Solver<G>,
        groundwork: &mut Groundwork<G>,
        budget: &mut dyn Budget,
        clock: Clock,
    ) -> bool {
        let result = match &mut self.progress {
            Progress::Analyze(analysis) => analysis.run(solver, budget),
            Progress::Prove(analysis) => analysis.run_further(solver, budget),
            Progress::Count(counter) => counter.run(budget),
            Progress::Explain(finder) => finder.run(solver, groundwork, budget),
            Progress::Estimate => Ok(()),
            Progress::FindPuzzle(search) => search.run(solver, budget, clock),
            Progress::Play { search, .. } => search.run(solver, budget),
        };
        result != Err(Stop::Budget)
    }

    /// Whether it has something to say before its end.
    pub fn reports_early(&self) -> bool {
        matches!(self.progress, Progress::Analyze(_) | Progress::Count(_))
    }

    pub fn finding(&mut self, solver: &mut dyn Solver<G>) -> Finding {
        let state = &self.state;
        match &mut self.progress {
            Progress::Analyze(analysis) => {
                if solver.game().has_margins() || (analysis.is_wide() && analysis.guess().is_none()) {
                    analysis.add_guess(solver);
                }
                Finding::Analysis(AnalysisResult::of(analysis))
            }
            Progress::Prove(analysis) => {
                let is_proven = analysis.value() != Value::Unknown && analysis.glance(solver, &mut Unlimited).is_ok();
                Finding::Proof(is_proven.then(|| AnalysisResult::of(analysis)))
            }
            Progress::Count(counter) => Finding::Count(counter.census().into()),
            Progress::Explain(finder) => Finding::Reason(finder.reason(solver.game()).map(|reason| {
                let moves = indices_of(solver.game(), state, &reason.moves());
                reason.with_moves(moves)
            })),
            Progress::Estimate => Finding::Estimate(Estimate::of(solver, state)),
            Progress::FindPuzzle(search) => {
                let puzzle = search.puzzles().first();
                Finding::Puzzle { line: puzzle.map(|puzzle| indices_of(solver.game(), state, &puzzle.line.moves)) }
            }
            Progress::Play { search, seed } => {
                let choice = search.result(solver, &mut StdRng::seed_from_u64((*seed).into()));
                match solver.game().moves(state).into_iter().position(|mv| Some(mv) == choice) {
                    Some(index) => Finding::Move { index },
                    None => Finding::Failed("the game is over".to_owned()),
                }
            }
        }
    }
}
