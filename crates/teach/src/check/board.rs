//! What a question's `board` is. No other file of the check knows a game by name.

use plytree_core::Player;
use plytree_games::Mnk;
use plytree_games::catalog::{AnyGame, AnyState, Listed};
use plytree_games::mnk::{self, column_letter};

use super::Checked;

pub enum Board {
    Grid(Grid),
    Piles(Vec<u16>),
    Text { text: String, label: Option<String>, most_moves_left: usize },
}

/// From 0 at the top left. It may be off the board.
#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub row: i32,
    pub column: i32,
}

#[derive(Clone)]
pub struct Grid {
    pub rows: i32,
    pub columns: i32,
    /// How many in a row win.
    pub line: i32,
    /// A move is a column, and takes its lowest empty cell.
    pub has_gravity: bool,
    /// Row by row, from the top.
    pub marks: Vec<Option<Player>>,
}

impl Board {
    /// A game that has no arm here gives its position in the strict notation.
    pub fn of<G: Listed>(game: &G, state: &G::State) -> Board {
        match (game.clone().any(), game.any_state(state.clone())) {
            (AnyGame::Nim(_), AnyState::Nim(piles)) => Board::Piles(piles.piles().to_vec()),
            (AnyGame::TicTacToe(rules), AnyState::TicTacToe(marks)) => Board::of_marks(rules, &marks),
            (AnyGame::Gomoku(gomoku), AnyState::Gomoku(marks)) => Board::of_marks(gomoku.rules(), &marks),
            (AnyGame::ConnectFour(rules), AnyState::ConnectFour(discs)) => Board::Grid(Grid {
                rows: rules.rows().into(),
                columns: rules.columns().into(),
                line: rules.line().into(),
                has_gravity: true,
                marks: from_the_top(rules.columns(), rules.rows(), |column, row| rules.disc(&discs, column, row)),
            }),
            (AnyGame::Graph(graph), AnyState::Graph(node)) => Board::Text {
                text: graph.id(node),
                label: Some(graph.label(node)),
                most_moves_left: graph.height(node) as usize,
            },
            _ => Board::Text {
                text: game.write_position(state),
                label: None,
                most_moves_left: game.longest_game(state).unwrap_or(0) as usize,
            },
        }
    }

    fn of_marks(rules: Mnk, marks: &mnk::Grid) -> Board {
        let mark_at = |column, row| rules.mark(marks, mnk::Cell { column, row });
        Board::Grid(Grid {
            rows: rules.rows().into(),
            columns: rules.columns().into(),
            line: rules.line().into(),
            has_gravity: false,
            marks: from_the_top(rules.columns(), rules.rows(), mark_at),
        })
    }

    /// How far it is from the end: the empty cells, the stones, or the longest game.
    pub fn left_to_play(&self) -> usize {
        match self {
            Board::Grid(grid) => grid.marks.iter().filter(|mark| mark.is_none()).count(),
            Board::Piles(piles) => piles.iter().map(|&pile| usize::from(pile)).sum(),
            Board::Text { most_moves_left, .. } => *most_moves_left,
        }
    }

    pub fn label(&self) -> Option<String> {
        match self {
            Board::Text { label, .. } => label.clone(),
            Board::Grid(_) | Board::Piles(_) => None,
        }
    }
}

/// The games count their rows from the bottom.
fn from_the_top(columns: u8, rows: u8, mark_at: impl Fn(u8, u8) -> Option<Player>) -> Vec<Option<Player>> {
    let mut marks = Vec::new();
    for row in (0..rows).rev() {
        for column in 0..columns {
            marks.push(mark_at(column, row));
        }
    }
    marks
}

impl Grid {
    /// `None` in a game that is played on no grid.
    pub fn of<G: Checked>(game: &G, state: &G::State) -> Option<Grid> {
        match game.board(state) {
            Board::Grid(grid) => Some(grid),
            Board::Piles(_) | Board::Text { .. } => None,
        }
    }

    /// Its place in `marks`, if it is on the board.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let is_inside = (0..self.rows).contains(&cell.row) && (0..self.columns).contains(&cell.column);
        is_inside.then(|| (cell.row * self.columns + cell.column) as usize)
    }

    pub fn turn_upside_down(&mut self) {
        self.marks = self.marks.rchunks(self.columns as usize).flatten().copied().collect();
    }

    /// Where a disc that is dropped in a column lands.
    fn landing(&self, column: i32) -> Option<Cell> {
        let is_empty = |cell: Cell| self.index(cell).is_some_and(|index| self.marks[index].is_none());
        (0..self.rows).rev().map(|row| Cell { row, column }).find(|&cell| is_empty(cell))
    }

    /// Such as `c3`.
    pub fn coordinates(&self, cell: Cell) -> String {
        format!("{}{}", column_letter(cell.column as u8), self.rows - cell.row)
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
        Some(Cell { row: self.rows - i32::from(number), column: i32::from(letter - b'a') })
    }

    /// The place in `marks` of the cell that a move would fill.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.index(self.cell_of(name)?)
    }
}
