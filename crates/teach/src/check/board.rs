//! What a question's `board` is.

use std::ops::Deref;

use plytree_games::describe::{Contents, Described, Marks};
use plytree_games::mnk::column_letter;

use super::Checked;

pub enum Board {
    Grid(Grid),
    Piles(Vec<u16>),
    /// Each player's pits, and then the store.
    Rows([Vec<u32>; 2]),
    Text {
        text: String,
        label: Option<String>,
        most_moves_left: usize,
    },
}

/// From 0 at the top left. It may be off the board.
#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub row: i32,
    pub column: i32,
}

#[derive(Clone)]
pub struct Grid(Marks);

impl Deref for Grid {
    type Target = Marks;

    fn deref(&self) -> &Marks {
        &self.0
    }
}

impl Board {
    pub fn of<G: Described>(game: &G, state: &G::State) -> Board {
        match game.contents(state) {
            Contents::Marks(marks) => Board::Grid(Grid(marks)),
            Contents::Piles(piles) => Board::Piles(piles),
            Contents::Rows(rows) => Board::Rows(rows),
            Contents::Text { text, label } => {
                Board::Text { text, label, most_moves_left: game.longest_game(state).unwrap_or(0) as usize }
            }
        }
    }

    /// How far it is from the end: the empty cells, the stones or seeds, or the longest game.
    pub fn left_to_play(&self) -> usize {
        match self {
            Board::Grid(grid) => grid.marks.iter().filter(|mark| mark.is_none()).count(),
            Board::Piles(piles) => piles.iter().map(|&pile| usize::from(pile)).sum(),
            Board::Rows(rows) => rows.iter().flat_map(|row| row.iter().rev().skip(1)).sum::<u32>() as usize,
            Board::Text { most_moves_left, .. } => *most_moves_left,
        }
    }

    pub fn label(&self) -> Option<String> {
        match self {
            Board::Text { label, .. } => label.clone(),
            Board::Grid(_) | Board::Piles(_) | Board::Rows(_) => None,
        }
    }
}

impl Grid {
    /// `None` in a game that is played on no grid.
    pub fn of<G: Checked>(game: &G, state: &G::State) -> Option<Grid> {
        match game.board(state) {
            Board::Grid(grid) => Some(grid),
            Board::Piles(_) | Board::Rows(_) | Board::Text { .. } => None,
        }
    }

    /// Its place in `marks`, if it is on the board.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let is_inside = (0..self.rows).contains(&cell.row) && (0..self.columns).contains(&cell.column);
        is_inside.then(|| (cell.row * self.columns + cell.column) as usize)
    }

    /// The same, in a game that is won by lines.
    pub fn of_lines<G: Checked>(game: &G, state: &G::State) -> Option<Grid> {
        Grid::of(game, state).filter(|grid| grid.line.is_some())
    }

    pub fn clear(&mut self) {
        self.0.marks.fill(None);
    }

    pub fn turn_upside_down(&mut self) {
        self.0.marks = self.marks.rchunks(self.columns as usize).flatten().copied().collect();
    }

    /// Where a disc that is dropped in a column lands.
    fn landing(&self, column: i32) -> Option<Cell> {
        let is_empty = |cell: Cell| self.index(cell).is_some_and(|index| self.marks[index].is_none());
        (0..self.rows).rev().map(|row| Cell { row, column }).find(|&cell| is_empty(cell))
    }

    /// Such as `c3`.
    pub fn coordinates(&self, cell: Cell) -> String {
        let number = if self.counts_from_top { cell.row + 1 } else { self.rows - cell.row };
        format!("{}{number}", column_letter(cell.column as u8))
    }

    /// The name of the move that would fill a cell.
    pub fn move_to(&self, cell: Cell) -> Option<String> {
        self.index(cell)?;
        if !self.has_gravity {
            Some(self.coordinates(cell))
        } else if self.landing(cell.column) == Some(cell) {
            Some((cell.column + 1).to_string())
        } else {
            None
        }
    }

    /// The cell that a move's name stands for.
    pub fn cell_of(&self, name: &str) -> Option<Cell> {
        if self.has_gravity {
            let number: u8 = name.parse().ok()?;
            return self.landing(i32::from(number) - 1);
        }
        let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
        let number: u8 = name[1..].parse().ok()?;
        let row = if self.counts_from_top { i32::from(number) - 1 } else { self.rows - i32::from(number) };
        Some(Cell { row, column: i32::from(letter - b'a') })
    }

    /// The place in `marks` of the cell that a move would fill.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.index(self.cell_of(name)?)
    }
}
