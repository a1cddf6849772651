//! `plytree.Solver`, which keeps its table from one position to the next.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use plytree_core::{Error, ErrorKind};
use plytree_formats::{Line, after_plain_columns};
use plytree_games::catalog::{AnyGame, AnyState, GameVisitor, Listed};
use plytree_games::describe::Described;
use plytree_tasks::solve::{Solve, SolveRequest, SolveResult};
use plytree_tasks::solvers::SolverCache;
use pyo3::prelude::*;

use crate::call::{Call, interrupted};
use crate::keywords::Limits;
use crate::objects::{Object, each, of_results};
use crate::subject::{GameText, Position, Subject};

/// One thread's table for one solver.
struct ThreadTable {
    owner: Weak<Settings>,
    cache: SolverCache,
}

thread_local! {
    /// A table cannot move between threads, so each has its own for every solver that it has used.
    static TABLES: RefCell<Vec<ThreadTable>> = const { RefCell::new(Vec::new()) };
}

struct Settings {
    game: GameText,
    limits: Limits,
    /// Where the moves of a position count from, in a game that has one start.
    start: Option<Position>,
}

/// What is left out of an answer.
#[derive(Clone, Copy)]
struct Detail {
    is_value_only: bool,
    is_weak: bool,
}

#[pyclass(frozen, module = "plytree._native")]
pub struct Solver {
    settings: Arc<Settings>,
}

#[pymethods]
impl Solver {
    /// The subject's position is not used.
    #[new]
    fn new(py: Python, subject: Subject) -> PyResult<Solver> {
        let settings = Call::run(py, |call| Settings::new(subject, call))?;
        Ok(Solver { settings: Arc::new(settings) })
    }

    fn solve<'py>(&self, py: Python<'py>, position: &str, value_only: bool, weak: bool) -> PyResult<Object<'py>> {
        let detail = Detail { is_value_only: value_only, is_weak: weak };
        let result = Call::run(py, |call| {
            let position = self.settings.read(position, call)?;
            Ok(self.with_table(|cache| self.settings.solve(&position, detail, cache, call)))
        })?;
        solution_object(py, result)
    }

    fn solve_many<'py>(
        &self,
        py: Python<'py>,
        positions: Vec<String>,
        value_only: bool,
        weak: bool,
    ) -> PyResult<Vec<Object<'py>>> {
        let detail = Detail { is_value_only: value_only, is_weak: weak };
        let results = Call::run(py, |call| {
            let positions = self.settings.read_all(&positions, call)?;
            Ok(self.with_table(|cache| {
                let in_time = positions.iter().take_while(|_| !call.is_interrupted());
                in_time.map(|position| self.settings.solve(position, detail, cache, call)).collect()
            }))
        })?;
        each(results, |result| solution_object(py, result))
    }
}

impl Solver {
    /// The table is out of its list meanwhile, since a signal's handler may itself call plytree.
    fn with_table<T>(&self, work: impl FnOnce(&mut SolverCache) -> T) -> T {
        let owner = Arc::downgrade(&self.settings);
        let kept = TABLES.with_borrow_mut(|tables| {
            tables.retain(|table| table.owner.strong_count() > 0);
            let index = tables.iter().position(|table| table.owner.ptr_eq(&owner))?;
            Some(tables.swap_remove(index).cache)
        });
        let mut cache = kept.unwrap_or_else(|| SolverCache::new(self.settings.limits.resources.clone()));
        let result = work(&mut cache);
        TABLES.with_borrow_mut(|tables| tables.push(ThreadTable { owner, cache }));
        result
    }
}

impl Drop for Solver {
    /// Another thread's table goes at that thread's next search.
    fn drop(&mut self) {
        let owner = Arc::downgrade(&self.settings);
        _ = TABLES.try_with(|tables| tables.borrow_mut().retain(|table| !table.owner.ptr_eq(&owner)));
    }
}

impl Settings {
    fn new(mut subject: Subject, call: &Call) -> Result<Settings, Error> {
        let game = subject.take_game();
        let limits = subject.keywords.take_search_limits()?;
        subject.keywords.finish("the solver")?;
        let is_named = game.kind.is_some();
        let start = match game.read("", call).and_then(|source| Position::at_end_of(&source)) {
            Ok(start) if is_named || start.game.info().rules_come_from_file => Some(start),
            Ok(_) => None,
            // Nim has no start until it is given piles.
            Err(error) if is_named && error.kind() == ErrorKind::Position => None,
            Err(error) => return Err(error),
        };
        Ok(Settings { game, limits, start })
    }

    fn read(&self, text: &str, call: &Call) -> Result<Position, Error> {
        if let Some(start) = &self.start
            && let Some(state) = read_quickly(start, text)?
        {
            return Ok(Position { game: start.game.clone(), state });
        }
        Position::at_end_of(&self.game.read(text, call)?)
    }

    fn read_all(&self, texts: &[String], call: &Call) -> Result<Vec<Position>, Error> {
        let mut positions = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            if call.is_interrupted() {
                return Err(interrupted(()));
            }
            positions.push(self.read(text, call).map_err(|error| error.at(format!("positions[{index}]")))?);
        }
        Ok(positions)
    }

    fn solve(&self, position: &Position, detail: Detail, cache: &mut SolverCache, call: &Call) -> SolveResult {
        position.game.visit(RunSolve { state: &position.state, detail, limits: &self.limits, cache, call })
    }
}

/// The full reader takes longer over a run of columns than the solver over an ending, and it reads a graph's rules
/// again, which may be megabytes. `None` leaves the text to it.
fn read_quickly(start: &Position, text: &str) -> Result<Option<AnyState>, Error> {
    match (&start.game, &start.state) {
        (AnyGame::ConnectFour(game), &AnyState::ConnectFour(discs)) => {
            Ok(after_plain_columns(game, discs, text).map(AnyState::ConnectFour))
        }
        (AnyGame::Graph(game), _) => {
            let (node, moves) = game.read_line(text)?;
            let line = Line::replay(game.clone(), node, moves.iter().map(String::as_str))?;
            Ok(Some(AnyState::Graph(line.end())))
        }
        _ => Ok(None),
    }
}

struct RunSolve<'a> {
    state: &'a AnyState,
    detail: Detail,
    limits: &'a Limits,
    cache: &'a mut SolverCache,
    call: &'a Call,
}

impl GameVisitor for RunSolve<'_> {
    type Output = SolveResult;

    fn visit<G: Listed>(self, game: &G) -> SolveResult {
        let Detail { is_value_only, is_weak } = self.detail;
        let state = game.own_state(self.state).clone();
        let solver = self.cache.solver_for(game);
        let mut solve = Solve::new(game, SolveRequest { state, is_value_only, is_weak });
        // What is not proven in time is "unknown".
        _ = solve.run(solver, &mut self.call.time_limit(self.limits.seconds_for(game)));
        solve.result(solver)
    }
}

/// The fields are given in order and not by name, which would take longer than solving an ending.
fn solution_object(py: Python<'_>, solution: SolveResult) -> PyResult<Object<'_>> {
    let mut moves = Vec::new();
    if let Some(results) = solution.moves {
        let cached_move = of_results(py, "cached_move")?;
        moves = each(results, |one| {
            cached_move.call1((one.mv, one.result.name(), one.plies, one.within, one.margin, one.estimate))
        })?;
    }
    let SolveResult { to_move, result, plies, within, margin, estimate, nodes, best, forbidden, .. } = solution;
    of_results(py, "Solution")?.call1((
        to_move,
        result.name(),
        plies,
        within,
        nodes,
        best.unwrap_or_default(),
        moves,
        margin,
        estimate,
        forbidden,
    ))
}
