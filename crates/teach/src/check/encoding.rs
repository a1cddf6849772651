//! A grid and its moves as the user's program has them, so that it needs no code to translate.

use nanoserde::{SerJson, SerJsonState};
use plytree_core::{Error, ErrorKind, Player};
use serde_json::Value;

use super::answer::WrittenMove;
use super::board::{Board, Cell, Grid};

#[derive(Clone, Debug, PartialEq)]
pub struct Encoding {
    pub cells: Option<Cells>,
    pub is_bottom_up: bool,
    /// A move is a number from 0: of a column, or without gravity of a cell.
    pub counts_from_zero: bool,
}

/// What stands for an empty cell and for each player.
#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    empty: Value,
    players: [Value; 2],
}

/// Any JSON, in a question.
pub(super) struct Json(pub Value);

impl SerJson for Json {
    fn ser_json(&self, _depth: usize, state: &mut SerJsonState) {
        state.out.push_str(&self.0.to_string());
    }
}

impl Cells {
    pub const EXPECTED: &str = "what stands for an empty cell, the first player and the second, such as 0,1,2";

    /// A word that is no JSON is a string, and `None` is `null`.
    pub fn read(text: &str) -> Option<Cells> {
        let read_word = |word: &str| match word.trim() {
            "None" => Value::Null,
            "" => word.into(),
            word => serde_json::from_str(word).unwrap_or_else(|_| word.into()),
        };
        let as_json = serde_json::from_str::<Vec<Value>>(&format!("[{text}]"));
        let values = as_json.unwrap_or_else(|_| text.split(',').map(read_word).collect());
        let [empty, first, second] = <[Value; 3]>::try_from(values).ok()?;
        (empty != first && empty != second && first != second).then_some(Cells { empty, players: [first, second] })
    }
}

/// It is part of the keys in a tournament's journal, so it must stay as it is.
impl std::fmt::Display for Encoding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(Cells { empty, players: [first, second] }) = &self.cells {
            write!(formatter, "{empty},{first},{second} ")?;
        }
        write!(formatter, "{} {}", self.is_bottom_up, self.counts_from_zero)
    }
}

impl Encoding {
    /// plytree's own.
    pub const OWN: Encoding = Encoding { cells: None, is_bottom_up: false, counts_from_zero: false };

    /// Refuses one for a game that has no grid.
    pub fn check(&self, board: &Board) -> Result<(), Error> {
        let given =
            [("cells", self.cells.is_some()), ("bottom-up", self.is_bottom_up), ("from-zero", self.counts_from_zero)];
        match given.into_iter().find(|&(_, is_given)| is_given) {
            Some((name, _)) if !matches!(board, Board::Grid(_)) => {
                Err(Error::about_option(ErrorKind::Rules, "", name, " is for a game on a grid"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn changes_moves(&self) -> bool {
        self.is_bottom_up || self.counts_from_zero
    }

    pub(super) fn player(&self, player: Player, names: [&str; 2]) -> Value {
        self.cells.as_ref().map_or_else(|| names[player.index()].into(), |cells| cells.players[player.index()].clone())
    }

    pub(super) fn board(&self, board: &Board, names: [&str; 2]) -> Value {
        let grid = match board {
            Board::Grid(grid) => grid,
            Board::Piles(piles) => return piles.clone().into(),
            Board::Rows(rows) => return rows.to_vec().into(),
            Board::Text { text, .. } => return text.clone().into(),
        };
        let empty = self.cells.as_ref().map_or_else(|| "".into(), |cells| cells.empty.clone());
        let cell = |mark: &Option<Player>| mark.map_or_else(|| empty.clone(), |player| self.player(player, names));
        let mut rows: Vec<Value> =
            grid.marks.chunks(grid.columns as usize).map(|row| row.iter().map(cell).collect()).collect();
        if self.is_bottom_up {
            rows.reverse();
        }
        rows.into()
    }

    pub(super) fn legal(&self, board: &Board, names: &[String]) -> Value {
        let Board::Grid(grid) = board else { return names.into() };
        if !self.counts_from_zero {
            return names.into();
        }
        let number = |cell: Cell| {
            if grid.has_gravity { cell.column } else { self.row(grid, cell.row) * grid.columns + cell.column }
        };
        // A pass is no cell, and is the only move where there is one.
        let numbers: Option<Vec<i32>> = names.iter().map(|name| grid.cell_of(name).map(number)).collect();
        let Some(mut numbers) = numbers else { return names.into() };
        numbers.sort_unstable();
        numbers.into()
    }

    /// From a row of plytree's to the program's, or back.
    fn row(&self, grid: &Grid, row: i32) -> i32 {
        if self.is_bottom_up { (grid.rows - 1).saturating_sub(row) } else { row }
    }

    /// The program's move, as plytree's own encoding has it.
    pub(super) fn decode(&self, board: &Board, written: WrittenMove) -> WrittenMove {
        let Board::Grid(grid) = board else { return written };
        match written {
            WrittenMove::Cell { row, column } => WrittenMove::Cell { row: self.row(grid, row), column },
            WrittenMove::Name(name) => match name.trim_end_matches(".0").parse::<u16>().map(i32::from) {
                Ok(column) if self.counts_from_zero && grid.has_gravity => WrittenMove::Name((column + 1).to_string()),
                Ok(cell) if self.counts_from_zero => {
                    WrittenMove::Cell { row: self.row(grid, cell / grid.columns), column: cell % grid.columns }
                }
                _ => WrittenMove::Name(name),
            },
        }
    }
}
