//! m,n,k games: mark the cells of a grid to make a line. Tic-tac-toe and Gomoku are both made of them.

pub mod engine;
mod exhaustive;
mod marks;
mod notation;
mod reachable;
pub mod renju;
mod solver;
pub mod spans;
pub mod words;

pub use marks::Marks;
pub use notation::column_letter;
use plytree_core::{Cause, Error, ErrorKind, Game, Outcome, Player};
pub use solver::MnkSolver;
use spans::Span;

use crate::grid::rules::{EXACT, LINE};
/// The most columns or rows that a board can have: one for each letter.
pub const LONGEST_SIDE: u8 = 26;

const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The rules: the size of the board, and the length of a winning line.
///
/// ```
/// use plytree::games::Mnk;
///
/// assert_eq!(Mnk::new(3, 3, 3)?, Mnk::tic_tac_toe());
/// assert!(Mnk::new(3, 3, 4).is_err());
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mnk {
    columns: u8,
    rows: u8,
    line: u8,
    is_exact: bool,
    /// Never together with `is_exact`.
    is_renju: bool,
}

/// A cell, and the move that marks it.
///
/// ```
/// assert_eq!(plytree::games::mnk::Cell { column: 1, row: 0 }.to_string(), "b1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// From 0 at the left.
    pub column: u8,
    /// From 0 at the bottom.
    pub row: u8,
}

/// A position.
///
/// ```
/// use plytree::games::{Mnk, mnk::Cell};
/// use plytree::{Game, Player};
///
/// let (game, centre) = (Mnk::tic_tac_toe(), Cell { column: 1, row: 1 });
/// let grid = game.play(&game.start(), centre);
/// assert_eq!(game.mark(&grid, centre), Some(Player::First));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    marks: Marks,
    empty: u16,
    to_move: Player,
    winner: Option<Player>,
}

/// Marks of one player in a row.
struct Run {
    length: u8,
    /// The last of them.
    end: Cell,
}

impl Mnk {
    /// Three in a row on 3 × 3.
    pub fn tic_tac_toe() -> Self {
        Self { columns: 3, rows: 3, line: 3, is_exact: false, is_renju: false }
    }

    /// `line` or more in a row, on a board of `columns` × `rows`.
    pub fn new(columns: u8, rows: u8, line: u8) -> Result<Self, Error> {
        if ![columns, rows].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(
                Cause::UnsupportedRules(format!("a board has from 1 to {LONGEST_SIDE} columns and rows")).into()
            );
        }
        let longest = columns.max(rows);
        if !(1..=longest).contains(&line) {
            let before = format!("a line of {line} does not fit {columns}x{rows}: give ");
            return Err(Error::about_option(ErrorKind::Rules, before, LINE.name(), format!(" from 1 to {longest}")));
        }
        Ok(Self { columns, rows, line, is_exact: false, is_renju: false })
    }

    /// The same rules, in which a longer line wins (`false`) or does not (`true`).
    pub fn with_exact(self, is_exact: bool) -> Self {
        Self { is_exact, is_renju: self.is_renju && !is_exact, ..self }
    }

    /// The same rules as Renju. They must be five in a row, and not exact.
    pub fn with_renju(self) -> Result<Self, Error> {
        if self.is_exact {
            let before = "Renju has its own rule for a longer line: leave out ";
            return Err(Error::about_option(ErrorKind::Rules, before, EXACT.name(), ""));
        } else if self.line != renju::FIVE {
            let before = format!("Renju is five in a row, not {}: give ", self.line);
            return Err(Error::about_option(ErrorKind::Rules, before, LINE.name(), " 5"));
        }
        Ok(Self { is_renju: true, ..self })
    }

    /// Whether X may not make an overline, a double four or a double three.
    pub fn is_renju(&self) -> bool {
        self.is_renju
    }

    /// Whether a longer line does not win.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    pub(crate) fn is_exact_for(&self, player: Player) -> bool {
        self.is_exact || self.restricts(player)
    }

    pub(crate) fn is_winning_run(&self, player: Player, length: u8) -> bool {
        length == self.line || (length > self.line && !self.is_exact_for(player))
    }

    /// The board's width.
    pub fn columns(&self) -> u8 {
        self.columns
    }

    /// The board's height.
    pub fn rows(&self) -> u8 {
        self.rows
    }

    /// How many in a row win.
    pub fn line(&self) -> u8 {
        self.line
    }

    /// The empty board, with X to move.
    pub fn start(&self) -> Grid {
        // One slot more than the board has: keys keep the turn there.
        Grid { marks: Marks::new(self.area() + 1), empty: self.area() as u16, to_move: Player::First, winner: None }
    }

    /// The empty board, with this player to move.
    pub fn start_with(&self, to_move: Player) -> Grid {
        Grid { to_move, ..self.start() }
    }

    /// Every cell, in the order a1, b1, c1, a2…
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell { column, row }))
    }

    /// Who has marked a cell of the board.
    pub fn mark(&self, grid: &Grid, cell: Cell) -> Option<Player> {
        grid.marks.get(self.index(cell))
    }

    /// Every marked cell, and whose it is.
    pub fn stones<'a>(&self, grid: &'a Grid) -> impl Iterator<Item = (Cell, Player)> + use<'a> {
        let rules = *self;
        grid.marks.iter().map(move |(index, player)| (rules.cell(index), player))
    }

    /// Whether a cell is on the board and has no mark.
    pub fn is_empty(&self, grid: &Grid, cell: Cell) -> bool {
        self.has_cell(cell) && self.mark(grid, cell).is_none()
    }

    /// The two ends of each winning line.
    pub fn winning_lines(&self, grid: &Grid) -> Vec<(Cell, Cell)> {
        let mut lines = Vec::new();
        for (cell, player) in self.stones(grid) {
            for (across, up) in DIRECTIONS {
                let Run { length: ahead, end } = self.run(&grid.marks, cell, across, up);
                if self.is_winning_run(player, ahead + 1) && self.run(&grid.marks, cell, -across, -up).length == 0 {
                    lines.push((cell, end));
                }
            }
        }
        lines
    }

    /// The empty cells in which `player` would complete a line, whoever is to move.
    pub fn threats(&self, grid: &Grid, player: Player) -> Vec<Cell> {
        if grid.winner.is_some() || self.line == 1 {
            return self.moves(grid);
        }
        let spans = self.open_spans(grid, player, 1);
        self.in_order(spans.into_iter().flat_map(Span::cells).filter(|&cell| self.is_empty(grid, cell)).collect())
    }

    /// As [`cells`](Mnk::cells) lists them, each once.
    pub fn in_order(&self, cells: Vec<Cell>) -> Vec<Cell> {
        if cells.is_empty() { cells } else { self.cells().filter(|cell| cells.contains(cell)).collect() }
    }

    /// How many cells the board has.
    pub fn area(&self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    /// A cell's number, from the bottom left and row by row.
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column)
    }

    fn cell(&self, index: usize) -> Cell {
        let columns = usize::from(self.columns);
        Cell { column: (index % columns) as u8, row: (index / columns) as u8 }
    }

    /// The cells beyond `from` in one direction that have its mark.
    fn run(&self, marks: &Marks, from: Cell, across: i8, up: i8) -> Run {
        let mark = marks.get(self.index(from));
        let mut length = 0;
        let mut end = from;
        loop {
            let next = Cell { column: end.column.wrapping_add_signed(across), row: end.row.wrapping_add_signed(up) };
            if !self.has_cell(next) || marks.get(self.index(next)) != mark {
                return Run { length, end };
            }
            length += 1;
            end = next;
        }
    }

    fn is_in_line(&self, marks: &Marks, cell: Cell, player: Player) -> bool {
        let length = |(across, up): (i8, i8)| {
            1 + self.run(marks, cell, across, up).length + self.run(marks, cell, -across, -up).length
        };
        let may_have_line = |(across, up): (i8, i8)| {
            let step = (isize::from(up) * isize::from(self.columns) + isize::from(across)).unsigned_abs();
            marks.may_have_run(player, step, self.line)
        };
        DIRECTIONS
            .into_iter()
            .any(|direction| may_have_line(direction) && self.is_winning_run(player, length(direction)))
    }

    fn symmetries(&self) -> u8 {
        if self.columns == self.rows { 8 } else { 4 }
    }

    /// Bits 0 and 1 of `symmetry` flip the board; bit 2, for squares, swaps its axes.
    fn mirrored(&self, cell: Cell, symmetry: u8) -> Cell {
        let column = if symmetry & 1 == 0 { cell.column } else { self.columns - 1 - cell.column };
        let row = if symmetry & 2 == 0 { cell.row } else { self.rows - 1 - cell.row };
        if symmetry & 4 == 0 { Cell { column, row } } else { Cell { column: row, row: column } }
    }
}

impl Game for Mnk {
    type State = Grid;
    type Move = Cell;
    type Key = Marks;

    fn to_move(&self, grid: &Grid) -> Player {
        grid.to_move
    }

    fn outcome(&self, grid: &Grid) -> Option<Outcome> {
        grid.winner.map(Outcome::Win).or_else(|| (grid.empty == 0 || self.is_stuck(grid)).then_some(Outcome::Draw))
    }

    fn moves(&self, grid: &Grid) -> Vec<Cell> {
        let mut moves = Vec::with_capacity(grid.empty.into());
        self.add_moves(grid, &mut moves);
        moves
    }

    fn add_moves(&self, grid: &Grid, list: &mut impl Extend<Cell>) {
        if grid.winner.is_some() {
            return;
        }
        let is_restricted = self.restricts(grid.to_move);
        self.cells().for_each(|cell| {
            if self.mark(grid, cell).is_none() && (!is_restricted || self.allows(grid, cell)) {
                list.extend([cell]);
            }
        });
    }

    fn last_moves(&self, grid: &Grid) -> Vec<Cell> {
        if grid.empty == 1 || self.may_leave_stuck(grid) { self.moves(grid) } else { self.threats(grid, grid.to_move) }
    }

    fn play(&self, grid: &Grid, cell: Cell) -> Grid {
        let marks = grid.marks.with(self.index(cell), Some(grid.to_move));
        let winner = self.is_in_line(&marks, cell, grid.to_move).then_some(grid.to_move);
        Grid { marks, empty: grid.empty - 1, to_move: grid.to_move.other(), winner }
    }

    fn key(&self, grid: &Grid) -> Marks {
        grid.marks.with(self.area(), Some(grid.to_move))
    }

    fn folded_key(&self, grid: &Grid) -> Marks {
        // A board with four symmetries has each image twice.
        let mask = self.symmetries() - 1;
        let mut least = grid.marks.least_image::<8>(|index| {
            let cell = self.cell(index);
            std::array::from_fn(|symmetry| self.index(self.mirrored(cell, symmetry as u8 & mask)))
        });
        least.set(self.area(), Some(grid.to_move));
        least
    }

    fn heap_bytes(&self) -> usize {
        Marks::heap_bytes(self.area() + 1)
    }

    fn recurs_across_plies(&self) -> bool {
        false
    }
}
