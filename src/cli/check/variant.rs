//! The games that a program with wrong rules is really playing.

use std::rc::Rc;

use crate::cli::check::layout::Grid;
use crate::{Game, Outcome, Player};

/// A game with its winner and its loser changed round.
#[derive(Clone)]
pub(super) struct Reversed<G>(pub G);

impl<G: Game> Game for Reversed<G> {
    type State = G::State;
    type Move = G::Move;
    type Key = G::Key;

    fn to_move(&self, state: &G::State) -> Player {
        self.0.to_move(state)
    }

    fn outcome(&self, state: &G::State) -> Option<Outcome> {
        self.0.outcome(state).map(|outcome| match outcome {
            Outcome::Win(winner) => Outcome::Win(winner.other()),
            Outcome::Draw => Outcome::Draw,
        })
    }

    fn moves(&self, state: &G::State) -> Vec<G::Move> {
        self.0.moves(state)
    }

    fn play(&self, state: &G::State, mv: G::Move) -> G::State {
        self.0.play(state, mv)
    }

    fn key(&self, state: &G::State) -> G::Key {
        self.0.key(state)
    }
}

/// Cells that win together.
pub(super) struct Run {
    /// In rows and columns, from each cell to the next.
    pub step: (i32, i32),
    pub places: Vec<(i32, i32)>,
}

impl Run {
    pub const ROW: (i32, i32) = (0, 1);
    pub const COLUMN: (i32, i32) = (1, 0);
    pub const FALLING: (i32, i32) = (1, 1);
    pub const RISING: (i32, i32) = (-1, 1);

    pub fn all(grid: &Grid) -> Vec<Run> {
        let starts = (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |column| (row, column)));
        let runs = starts.flat_map(|(row, column)| {
            [Run::ROW, Run::COLUMN, Run::FALLING, Run::RISING].map(|step| Run {
                step,
                places: (0..grid.line).map(|far| (row + far * step.0, column + far * step.1)).collect(),
            })
        });
        runs.filter(|run| run.places.iter().all(|&(row, column)| grid.index(row, column).is_some())).collect()
    }
}

/// A game on a grid in which only some runs win. A move is a cell's index.
#[derive(Clone)]
pub(super) struct Variant {
    columns: usize,
    has_gravity: bool,
    /// For each cell, the runs through it.
    runs: Rc<Vec<Vec<Vec<usize>>>>,
    /// Even if the last move made a line.
    pub is_full_board_drawn: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Marked {
    pub cells: Vec<Option<Player>>,
    pub to_move: Player,
    pub outcome: Option<Outcome>,
}

impl Variant {
    pub fn new(grid: &Grid, is_seen: impl Fn(&Run) -> bool) -> Variant {
        let mut runs = vec![Vec::new(); grid.cells.len()];
        for run in Run::all(grid).into_iter().filter(is_seen) {
            let cells: Vec<usize> = run.places.iter().filter_map(|&(row, column)| grid.index(row, column)).collect();
            cells.iter().for_each(|&cell| runs[cell].push(cells.clone()));
        }
        let (columns, runs) = (grid.columns as usize, Rc::new(runs));
        Variant { columns, has_gravity: grid.has_gravity, runs, is_full_board_drawn: false }
    }
}

impl Game for Variant {
    type State = Marked;
    type Move = usize;
    type Key = Marked;

    fn to_move(&self, state: &Marked) -> Player {
        state.to_move
    }

    fn outcome(&self, state: &Marked) -> Option<Outcome> {
        state.outcome
    }

    fn moves(&self, state: &Marked) -> Vec<usize> {
        let is_held_up = |cell: usize| !self.has_gravity || state.cells.get(cell + self.columns) != Some(&None);
        let is_open = |&cell: &usize| state.outcome.is_none() && state.cells[cell].is_none() && is_held_up(cell);
        (0..state.cells.len()).filter(is_open).collect()
    }

    fn play(&self, state: &Marked, cell: usize) -> Marked {
        let (mut cells, mark) = (state.cells.clone(), Some(state.to_move));
        cells[cell] = mark;
        let is_full = cells.iter().all(Option::is_some);
        let has_line = self.runs[cell].iter().any(|run| run.iter().all(|&cell| cells[cell] == mark));
        let is_won = has_line && !(is_full && self.is_full_board_drawn);
        let outcome = if is_won { Some(Outcome::Win(state.to_move)) } else { is_full.then_some(Outcome::Draw) };
        Marked { cells, to_move: state.to_move.other(), outcome }
    }

    fn key(&self, state: &Marked) -> Marked {
        state.clone()
    }

    fn heap_bytes(&self) -> usize {
        self.runs.len()
    }
}
