//! Ways to find the right move and write it down wrongly.

use crate::check::Checked;

use crate::check::answer::WrittenMove;
use crate::check::board::{Cell, Grid};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Misreading {
    NamesFromZero,
    CellNumbers,
    Transposed,
    UpsideDown,
    Mirrored,
    CellsFromOne,
}

impl Misreading {
    pub const ALL: [Misreading; 6] = [
        Misreading::NamesFromZero,
        Misreading::CellNumbers,
        Misreading::Transposed,
        Misreading::UpsideDown,
        Misreading::Mirrored,
        Misreading::CellsFromOne,
    ];

    pub fn cause(self) -> &'static str {
        match self {
            Misreading::NamesFromZero => {
                "Its moves count columns or piles from 0, and those in \"legal\" count from 1. On a grid, --from-zero says so."
            }
            Misreading::CellNumbers => {
                "Its moves are the numbers of cells. Give one of \"legal\" or [row, column], or say so with --from-zero."
            }
            Misreading::Transposed => {
                "It has rows and columns swapped: \"board\" is a list of rows, and a move is [row, column]."
            }
            Misreading::UpsideDown => {
                "It has the rows upside down: the top row is first in \"board\" and 0 in [row, column], but a1 is \
                 bottom left."
            }
            Misreading::Mirrored => "It counts the columns from the right.",
            Misreading::CellsFromOne => "It counts rows and columns from 1, and [row, column] counts from 0.",
        }
    }

    /// The move that the program had in mind, if this misreading changes it.
    pub fn meant<G: Checked>(self, game: &G, state: &G::State, written: &WrittenMove) -> Option<WrittenMove> {
        if self == Misreading::NamesFromZero
            && let WrittenMove::Name(name) = written
        {
            return counted_from_one(name);
        }
        let grid = Grid::of(game, state)?;
        let cell = match written {
            WrittenMove::Name(name) if self == Misreading::CellNumbers => {
                let number: i32 = name.parse().ok()?;
                Cell { row: number / grid.columns, column: number % grid.columns }
            }
            WrittenMove::Name(name) if self == Misreading::Mirrored && grid.has_gravity => {
                let from_right: u8 = name.parse().ok()?;
                let from_left = grid.columns + 1 - i32::from(from_right);
                return Some(WrittenMove::Name(from_left.to_string()));
            }
            WrittenMove::Name(name) => grid.cell_of(name)?,
            &WrittenMove::Cell { row, column } => Cell { row, column },
        };
        let Cell { row, column } = self.meant_cell(&grid, cell);
        Some(WrittenMove::Cell { row, column })
    }

    fn meant_cell(self, grid: &Grid, Cell { row, column }: Cell) -> Cell {
        match self {
            Misreading::NamesFromZero | Misreading::CellNumbers => Cell { row, column },
            Misreading::Transposed => Cell { row: column, column: row },
            Misreading::UpsideDown => Cell { row: (grid.rows - 1).saturating_sub(row), column },
            Misreading::Mirrored => Cell { row, column: (grid.columns - 1).saturating_sub(column) },
            Misreading::CellsFromOne => Cell { row: row.saturating_sub(1), column: column.saturating_sub(1) },
        }
    }
}

/// `0` becomes `1`, and `0-3` becomes `1-3`.
fn counted_from_one(name: &str) -> Option<WrittenMove> {
    let (digits, rest) = name.split_at(name.find('-').unwrap_or(name.len()));
    let number: u16 = digits.parse().ok()?;
    Some(WrittenMove::Name(format!("{}{rest}", u32::from(number) + 1)))
}
