//! What each game's `board` is. No other file of the check knows a game by name.

use nanoserde::{SerJson, SerJsonState};
use plytree_core::Player;
use plytree_games::Mnk;
use plytree_games::catalog::{AnyGame, AnyState, Listed};
use plytree_games::mnk::{self, Cell, column_letter};

pub(super) enum Layout {
    Grid(Grid),
    Piles(Vec<u16>),
    /// A graph's id and label, and the most moves from it to an end.
    Node {
        id: String,
        label: String,
        height: u32,
    },
}

/// Rows and columns count from 0 at the top left.
#[derive(Clone)]
pub(super) struct Grid {
    pub rows: i32,
    pub columns: i32,
    /// How many in a row win.
    pub line: i32,
    /// A move is a column, and takes its lowest empty cell.
    pub has_gravity: bool,
    /// Row by row.
    pub cells: Vec<Option<Player>>,
    players: [&'static str; 2],
}

impl Layout {
    pub fn of<G: Listed>(game: &G, state: &G::State) -> Layout {
        // The games count their rows from the bottom.
        let grid = |[columns, rows, line]: [u8; 3], has_gravity: bool, mark: &dyn Fn(u8, u8) -> Option<Player>| {
            let cells = (0..rows).rev().flat_map(|row| (0..columns).map(move |column| mark(column, row))).collect();
            let [columns, rows, line] = [columns, rows, line].map(i32::from);
            Layout::Grid(Grid { rows, columns, line, has_gravity, cells, players: game.players() })
        };
        let marked = |rules: Mnk, marks: &mnk::Grid| {
            grid([rules.columns(), rules.rows(), rules.line()], false, &|column, row| {
                rules.mark(marks, Cell { column, row })
            })
        };
        match (game.clone().any(), game.any_state(state.clone())) {
            (AnyGame::Nim(_), AnyState::Nim(piles)) => Layout::Piles(piles.piles().to_vec()),
            (AnyGame::TicTacToe(rules), AnyState::TicTacToe(marks)) => marked(rules, &marks),
            (AnyGame::Gomoku(gomoku), AnyState::Gomoku(marks)) => marked(gomoku.rules(), &marks),
            (AnyGame::ConnectFour(rules), AnyState::ConnectFour(discs)) => {
                grid([rules.columns(), rules.rows(), rules.line()], true, &|column, row| {
                    rules.disc(&discs, column, row)
                })
            }
            (AnyGame::Graph(graph), AnyState::Graph(node)) => {
                Layout::Node { id: graph.id(node), label: graph.label(node), height: graph.height(node) }
            }
            _ => unreachable!("a game is only ever handed its own positions"),
        }
    }

    pub fn grid(self) -> Option<Grid> {
        if let Layout::Grid(grid) = self { Some(grid) } else { None }
    }

    /// How far it is from the end: the empty cells, the stones, or the longest game.
    pub fn left_to_play(&self) -> usize {
        match self {
            Layout::Grid(grid) => grid.cells.iter().filter(|cell| cell.is_none()).count(),
            Layout::Piles(piles) => piles.iter().map(|&pile| usize::from(pile)).sum(),
            Layout::Node { height, .. } => *height as usize,
        }
    }

    pub fn label(&self) -> Option<String> {
        if let Layout::Node { label, .. } = self { Some(label.clone()) } else { None }
    }
}

impl SerJson for Layout {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        match self {
            Layout::Grid(grid) => {
                let sign = |cell: &Option<Player>| cell.map_or("", |player| grid.players[player.index()]).to_owned();
                let rows = grid.cells.chunks(grid.columns as usize).map(|row| row.iter().map(sign).collect());
                rows.collect::<Vec<Vec<String>>>().ser_json(depth, state);
            }
            Layout::Piles(piles) => piles.ser_json(depth, state),
            Layout::Node { id, .. } => id.ser_json(depth, state),
        }
    }
}

impl Grid {
    pub fn index(&self, row: i32, column: i32) -> Option<usize> {
        let is_inside = (0..self.rows).contains(&row) && (0..self.columns).contains(&column);
        is_inside.then(|| (row * self.columns + column) as usize)
    }

    pub fn turn_upside_down(&mut self) {
        self.cells = self.cells.rchunks(self.columns as usize).flatten().copied().collect();
    }

    fn landing_row(&self, column: i32) -> Option<i32> {
        (0..self.rows).rev().find(|&row| self.index(row, column).is_some_and(|index| self.cells[index].is_none()))
    }

    /// The move that would fill a cell.
    pub fn name_of(&self, row: i32, column: i32) -> Option<String> {
        self.index(row, column)?;
        match self.has_gravity {
            true => (self.landing_row(column) == Some(row)).then(|| (column + 1).to_string()),
            false => Some(format!("{}{}", column_letter(column as u8), self.rows - row)),
        }
    }

    /// The index of the cell that a move would fill.
    pub fn cell_of(&self, name: &str) -> Option<usize> {
        self.place_of(name).and_then(|(row, column)| self.index(row, column))
    }

    /// The row and the column that a move names. They may be off the board.
    pub fn place_of(&self, name: &str) -> Option<(i32, i32)> {
        if self.has_gravity {
            let column = i32::from(name.parse::<u8>().ok()?) - 1;
            return Some((self.landing_row(column)?, column));
        }
        let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
        Some((self.rows - i32::from(name[1..].parse::<u8>().ok()?), i32::from(letter - b'a')))
    }
}
