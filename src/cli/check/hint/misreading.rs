//! Ways to find the right move and write it down wrongly.

use plytree_games::catalog::Listed;

use crate::cli::check::answer::Written;
use crate::cli::check::layout::Layout;

#[derive(Clone, Copy)]
pub(super) enum Misreading {
    NamesFromZero,
    CellNumbers,
    Transposed,
    UpsideDown,
    Mirrored,
    PlacesFromOne,
}

impl Misreading {
    pub const ALL: [Misreading; 6] = [
        Misreading::NamesFromZero,
        Misreading::CellNumbers,
        Misreading::Transposed,
        Misreading::UpsideDown,
        Misreading::Mirrored,
        Misreading::PlacesFromOne,
    ];

    pub fn cause(self) -> &'static str {
        match self {
            Misreading::NamesFromZero => {
                "Its moves count columns or piles from 0, and those in \"legal\" count from 1."
            }
            Misreading::CellNumbers => "Its moves are the numbers of cells. Give one of \"legal\", or [row, column].",
            Misreading::Transposed => {
                "It has rows and columns swapped: \"board\" is a list of rows, and a move is [row, column]."
            }
            Misreading::UpsideDown => {
                "It has the rows upside down: the top row is first in \"board\" and 0 in [row, column], but a1 is bottom left."
            }
            Misreading::Mirrored => "It counts the columns from the right.",
            Misreading::PlacesFromOne => "It counts rows and columns from 1, and [row, column] counts from 0.",
        }
    }

    /// The move that the program had in mind, if this misreading changes it.
    pub fn meant<G: Listed>(self, game: &G, state: &G::State, written: &Written) -> Option<Written> {
        if let (Misreading::NamesFromZero, Written::Name(name)) = (self, written) {
            let (number, rest) = name.split_at(name.find('-').unwrap_or(name.len()));
            return Some(Written::Name(format!("{}{rest}", u32::from(number.parse::<u16>().ok()?) + 1)));
        }
        let grid = Layout::of(game, state).grid()?;
        let (row, column) = match (self, written) {
            (Misreading::CellNumbers, Written::Name(name)) => {
                name.parse().ok().map(|cell: i32| (cell / grid.columns, cell % grid.columns))?
            }
            (Misreading::Mirrored, Written::Name(name)) if grid.has_gravity => {
                return Some(Written::Name((grid.columns + 1 - i32::from(name.parse::<u8>().ok()?)).to_string()));
            }
            (_, Written::Name(name)) => grid.place_of(name)?,
            (_, &Written::Place(row, column)) => (row, column),
        };
        let (row, column) = match self {
            Misreading::NamesFromZero | Misreading::CellNumbers => (row, column),
            Misreading::Transposed => (column, row),
            Misreading::UpsideDown => ((grid.rows - 1).saturating_sub(row), column),
            Misreading::Mirrored => (row, (grid.columns - 1).saturating_sub(column)),
            Misreading::PlacesFromOne => (row.saturating_sub(1), column.saturating_sub(1)),
        };
        Some(Written::Place(row, column))
    }
}
