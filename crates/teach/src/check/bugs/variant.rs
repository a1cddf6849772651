//! The game on a grid that a program with a wrong test for a win is really playing.

use std::rc::Rc;

use plytree_core::{Game, Outcome, Player};

use crate::check::board::{Cell, Grid};

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Row,
    Column,
    /// The diagonal `\`.
    Falling,
    /// The diagonal `/`.
    Rising,
}

impl Direction {
    fn advance(self, Cell { row, column }: Cell, steps: i32) -> Cell {
        match self {
            Direction::Row => Cell { row, column: column + steps },
            Direction::Column => Cell { row: row + steps, column },
            Direction::Falling => Cell { row: row + steps, column: column + steps },
            Direction::Rising => Cell { row: row - steps, column: column + steps },
        }
    }
}

/// Cells that win together.
pub struct WinningLine {
    pub direction: Direction,
    pub cells: Vec<Cell>,
}

impl WinningLine {
    /// In the order in which most programs look at them.
    pub fn all(grid: &Grid) -> Vec<WinningLine> {
        let mut lines = Vec::new();
        for direction in [Direction::Row, Direction::Column, Direction::Falling, Direction::Rising] {
            for row in 0..grid.rows {
                for column in 0..grid.columns {
                    let start = Cell { row, column };
                    let cells: Vec<Cell> =
                        (0..grid.line.unwrap_or(0)).map(|steps| direction.advance(start, steps)).collect();
                    if cells.iter().all(|&cell| grid.index(cell).is_some()) {
                        lines.push(WinningLine { direction, cells });
                    }
                }
            }
        }
        lines
    }
}

/// What is wrong with the test, besides the lines that it leaves out.
#[derive(Clone, Copy, PartialEq)]
pub enum TestBug {
    /// A full board is a draw, even if the last move made a line.
    FullBoardFirst,
    /// It returns at the first line of equal cells, and an empty one says that nobody has won.
    EmptyLineHides {
        /// Whoever's line comes to light, it is taken for the last mover's.
        credits_last_mover: bool,
    },
    /// The same, and an empty one ends the game.
    EmptyLineEnds { is_draw: bool },
}

/// A move is a cell's index.
#[derive(Clone)]
pub struct Variant {
    columns: usize,
    has_gravity: bool,
    /// The cells of each line that it sees.
    lines: Rc<Vec<Vec<usize>>>,
    /// For each cell, the indices of the lines through it.
    lines_through: Rc<Vec<Vec<usize>>>,
    bug: Option<TestBug>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VariantState {
    marks: Vec<Option<Player>>,
    to_move: Player,
    outcome: Option<Outcome>,
}

impl Variant {
    pub fn new(grid: &Grid, is_seen: impl Fn(&WinningLine) -> bool, bug: Option<TestBug>) -> Variant {
        let mut lines = Vec::new();
        let mut lines_through = vec![Vec::new(); grid.marks.len()];
        for line in WinningLine::all(grid).into_iter().filter(is_seen) {
            let cells: Vec<usize> = line.cells.iter().filter_map(|&cell| grid.index(cell)).collect();
            for &cell in &cells {
                lines_through[cell].push(lines.len());
            }
            lines.push(cells);
        }
        Variant {
            columns: grid.columns as usize,
            has_gravity: grid.has_gravity,
            lines: Rc::new(lines),
            lines_through: Rc::new(lines_through),
            bug,
        }
    }

    /// A position of the true game.
    pub fn state_of(&self, grid: &Grid, to_move: Player) -> VariantState {
        self.state(grid.marks.clone(), to_move, None)
    }

    /// `last_cell` is the one that was filled last, if that is known.
    fn state(&self, marks: Vec<Option<Player>>, to_move: Player, last_cell: Option<usize>) -> VariantState {
        let is_uniform = |line: &[usize]| line.iter().all(|&cell| marks[cell] == marks[line[0]]);
        // What the first line of equal cells holds, which may be nothing.
        let first_uniform_mark = || self.lines.iter().find(|line| is_uniform(line)).map(|line| marks[line[0]]);
        let completes_line = |cell: usize| self.lines_through[cell].iter().any(|&line| is_uniform(&self.lines[line]));
        let is_full = marks.iter().all(Option::is_some);
        let last_mover_wins = Outcome::Win(to_move.other());

        let mut outcome = match self.bug {
            Some(TestBug::FullBoardFirst) if is_full => None,
            Some(TestBug::FullBoardFirst) | None => last_cell.is_some_and(completes_line).then_some(last_mover_wins),
            Some(TestBug::EmptyLineHides { credits_last_mover }) => match first_uniform_mark() {
                Some(Some(_)) if credits_last_mover => Some(last_mover_wins),
                Some(Some(owner)) => Some(Outcome::Win(owner)),
                Some(None) | None => None,
            },
            Some(TestBug::EmptyLineEnds { is_draw }) => match first_uniform_mark() {
                Some(None) if is_draw => Some(Outcome::Draw),
                Some(_) => Some(last_mover_wins),
                None => None,
            },
        };
        if outcome.is_none() && is_full {
            outcome = Some(Outcome::Draw);
        }
        VariantState { marks, to_move, outcome }
    }
}

impl Game for Variant {
    type State = VariantState;
    type Move = usize;
    type Key = VariantState;

    fn to_move(&self, state: &VariantState) -> Player {
        state.to_move
    }

    fn outcome(&self, state: &VariantState) -> Option<Outcome> {
        state.outcome
    }

    fn moves(&self, state: &VariantState) -> Vec<usize> {
        if state.outcome.is_some() {
            return Vec::new();
        }
        let is_empty = |cell: usize| state.marks.get(cell) == Some(&None);
        let would_fall = |cell: usize| self.has_gravity && is_empty(cell + self.columns);
        (0..state.marks.len()).filter(|&cell| is_empty(cell) && !would_fall(cell)).collect()
    }

    fn play(&self, state: &VariantState, cell: usize) -> VariantState {
        let mut marks = state.marks.clone();
        marks[cell] = Some(state.to_move);
        self.state(marks, state.to_move.other(), Some(cell))
    }

    fn key(&self, state: &VariantState) -> VariantState {
        state.clone()
    }

    fn heap_bytes(&self) -> usize {
        self.lines_through.len()
    }
}
