//! A solver that Python keeps. It spares each position the parsing of flags and the writing of JSON.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use plytree_core::ErrorKind;
use plytree_core::search::{Resources, Value};
use plytree_formats::Line;
use plytree_games::Graph;
use plytree_games::catalog::{AnyGame, AnyState, GameVisitor, Kind, Listed};
use pyo3::prelude::*;

use super::call::{is_interrupted, unlocked};
use super::{misplaced, parse, position};
use crate::cli::args::{Command, SolveArgs};
use crate::cli::score::plain_columns;
use crate::cli::solve::{Detail, Solved};
use crate::cli::{Failure, SolverCache, input, result_name};

/// A move, its result, its distance, and a limit on that.
type MoveRow = (String, &'static str, Option<u32>, Option<u32>);
/// The fields of a `Solution`, in order.
type Row = (&'static str, &'static str, Option<u32>, Option<u32>, u64, Vec<String>, Vec<MoveRow>);

thread_local! {
    /// A table cannot move between threads, so each has its own for every solver that it has used.
    static TABLES: RefCell<Vec<(Weak<Settings>, SolverCache)>> = const { RefCell::new(Vec::new()) };
}

struct Settings {
    args: SolveArgs,
    resources: Resources,
    /// Where the moves of a position count from, in a game that has one start.
    start: Option<(AnyGame, AnyState)>,
}

#[pyclass(frozen, module = "plytree._native")]
pub(super) struct Solver(Arc<Settings>);

impl Settings {
    fn new(args: SolveArgs) -> Result<Settings, Failure> {
        let is_named = args.subject.game.as_deref().is_some_and(|game| Kind::named(game).is_ok());
        let start = match input::source(&args.subject).and_then(|source| Ok(position(&source)?)) {
            Ok(start) if is_named || matches!(start.0, AnyGame::Graph(_)) => Some(start),
            // Nim has no start until it is given piles.
            Err(Failure::Input(error)) if is_named && error.kind() == ErrorKind::Position => None,
            other => other.map(|_| None)?,
        };
        Ok(Settings { resources: args.search.resources(), args, start })
    }

    fn read(&self, text: &str) -> Result<(AnyGame, AnyState), Failure> {
        // Importing a run of columns takes longer than solving an ending, and a graph's rules may be megabytes.
        match &self.start {
            Some((any @ AnyGame::ConnectFour(game), AnyState::ConnectFour(start)))
                if let Some(discs) = plain_columns(game, *start, text) =>
            {
                return Ok((any.clone(), AnyState::ConnectFour(discs)));
            }
            Some((any @ AnyGame::Graph(game), _)) => {
                let (start, moves) = game.read_line(text)?;
                let line = Line::<Graph>::replay(game.clone(), start, moves.iter().map(String::as_str))?;
                return Ok((any.clone(), AnyState::Graph(line.end())));
            }
            _ => {}
        }
        let mut subject = self.args.subject.clone();
        subject.position.push(text.to_owned());
        input::source(&subject).and_then(|source| Ok(position(&source)?))
    }
}

struct Solving<'a> {
    settings: &'a Settings,
    state: &'a AnyState,
    detail: Detail,
    cache: &'a mut SolverCache,
}

impl GameVisitor for Solving<'_> {
    type Output = Row;

    fn visit<G: Listed>(self, game: &G) -> Row {
        let Solving { settings, state, detail, cache } = self;
        let (state, seconds) = (game.own_state(state), settings.args.search.limits.seconds(game));
        let Solved { analysis, value, best, nodes, .. } = Solved::find(cache.solver_for(game), state, detail, seconds);
        let parts = |value: Value| match detail.is_weak {
            true => (result_name(value), None, None),
            false => (result_name(value), value.plies(), value.within()),
        };
        let row = |(mv, value): (G::Move, Value)| {
            let (result, plies, within) = parts(value);
            (game.write_move(mv), result, plies, within)
        };
        let (best, moves) = match detail.is_value_only {
            true => (Vec::new(), Vec::new()),
            false => (best.into_iter().map(|mv| game.write_move(mv)).collect(), analysis.moves().map(row).collect()),
        };
        let (result, plies, within) = parts(value);
        (game.players()[game.to_move(state).index()], result, plies, within, nodes, best, moves)
    }
}

impl Solver {
    /// After Ctrl+C the rest are left out, and the call raises.
    fn solve_all(&self, positions: &[(AnyGame, AnyState)], detail: Detail) -> Vec<Row> {
        let own = Arc::downgrade(&self.0);
        let kept = TABLES.with_borrow_mut(|tables| {
            tables.retain(|(settings, _)| settings.strong_count() > 0);
            tables.iter().position(|(settings, _)| settings.ptr_eq(&own)).map(|place| tables.swap_remove(place).1)
        });
        let mut cache = kept.unwrap_or_else(|| SolverCache::new(self.0.resources.clone()));
        let solve = |(game, state): &(AnyGame, AnyState)| {
            game.visit(Solving { settings: &self.0, state, detail, cache: &mut cache })
        };
        let rows = positions.iter().enumerate().take_while(|&(index, _)| index == 0 || !is_interrupted());
        let rows = rows.map(|(_, position)| position).map(solve).collect();
        TABLES.with_borrow_mut(|tables| tables.push((own, cache)));
        rows
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(py: Python, arguments: Vec<String>) -> PyResult<Solver> {
        unlocked(py, || {
            let Command::Solve(args) = parse(&arguments)? else { return Err(misplaced()) };
            Settings::new(args).map(|settings| Solver(Arc::new(settings)))
        })
    }

    fn solve(&self, py: Python, position: &str, value_only: bool, weak: bool) -> PyResult<Row> {
        let detail = Detail { is_value_only: value_only, is_weak: weak };
        unlocked(py, || Ok(self.solve_all(&[self.0.read(position)?], detail).swap_remove(0)))
    }

    fn solve_many(&self, py: Python, positions: Vec<String>, value_only: bool, weak: bool) -> PyResult<Vec<Row>> {
        let read = |(index, text): (usize, &String)| {
            self.0.read(text).map_err(|failure| match failure {
                Failure::Input(error) => Failure::Input(error.at(format!("positions[{index}]"))),
                other => other,
            })
        };
        unlocked(py, || {
            let positions = positions.iter().enumerate().take_while(|_| !is_interrupted()).map(read);
            Ok(self.solve_all(
                &positions.collect::<Result<Vec<_>, _>>()?,
                Detail { is_value_only: value_only, is_weak: weak },
            ))
        })
    }
}

impl Drop for Solver {
    /// Another thread's table goes at that thread's next search.
    fn drop(&mut self) {
        let own = Arc::downgrade(&self.0);
        _ = TABLES.try_with(|tables| tables.borrow_mut().retain(|(settings, _)| !settings.ptr_eq(&own)));
    }
}
