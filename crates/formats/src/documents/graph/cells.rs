//! The cells of a node's label that an edge names.

use plytree_core::error::quoted;
use plytree_core::{Damage, Error};
use plytree_games::graph::cells::signs;
use serde_json::value::RawValue;

const MOST_CELLS: usize = 100;

enum Cell {
    /// From 0 at the top left.
    RowAndColumn(u32, u32),
    /// The same, row by row.
    Number(u32),
    /// With a1 at the bottom left.
    Name(String),
}

impl Cell {
    fn read(written: &RawValue) -> Option<Cell> {
        let json = written.get();
        match json.as_bytes() {
            [b'[', ..] => serde_json::from_str(json).ok().map(|(row, column)| Cell::RowAndColumn(row, column)),
            [b'"', ..] => serde_json::from_str(json).ok().map(Cell::Name),
            _ => json.parse().ok().map(Cell::Number),
        }
    }
}

/// The size of a label that is a board.
#[derive(Clone, Copy)]
pub(super) struct Size {
    rows: u32,
    columns: u32,
}

impl Size {
    pub fn of(label: &str) -> Option<Size> {
        signs(label).map(|signs| Size { rows: signs.len() as u32, columns: signs[0].len() as u32 })
    }

    fn number_of(self, cell: &Cell) -> Option<u32> {
        let (row, column) = match cell {
            &Cell::RowAndColumn(row, column) => (row, column),
            Cell::Number(number) => (number / self.columns, number % self.columns),
            Cell::Name(name) => {
                let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
                (self.rows.checked_sub(name[1..].parse().ok()?)?, u32::from(letter - b'a'))
            }
        };
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }
}

/// Each is counted row by row from 0 at the top left. `size` is that of the label of the node that the edge leaves.
pub(super) fn read(list: &str, size: Option<Size>) -> Result<Vec<u32>, Error> {
    let expected = "a list of at most 100 cells, each such as \"a1\" or [row, column]";
    let written = serde_json::from_str::<Vec<&RawValue>>(list).ok().filter(|cells| cells.len() <= MOST_CELLS);
    let cells: Option<Vec<Cell>> = written.and_then(|cells| cells.into_iter().map(Cell::read).collect());
    let cells = cells.ok_or(Damage::WrongField { name: "cells", expected })?;
    let number = |cell: &Cell| {
        let size = size.ok_or_else(|| {
            Error::file("it has \"cells\", so its node needs a \"label\" whose lines are all as long")
        })?;
        size.number_of(cell).ok_or_else(|| {
            let Size { rows, columns } = size;
            Error::file(format!(
                "{} has a cell that is not on its node's label, which is {columns}x{rows}",
                quoted(list)
            ))
        })
    };
    cells.iter().map(number).collect()
}
