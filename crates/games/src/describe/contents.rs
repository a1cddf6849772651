//! What is on a board, as a program would hold it.

use plytree_core::Player;

use crate::grid::GridRules;

pub enum Contents {
    Marks(Marks),
    Piles(Vec<u16>),
    /// A list of counts for each player.
    Rows([Vec<u32>; 2]),
    Text {
        text: String,
        label: Option<String>,
    },
}

#[derive(Clone)]
pub struct Marks {
    pub rows: i32,
    pub columns: i32,
    /// How many in a row win, in a game of lines.
    pub line: Option<i32>,
    /// A move is a column, and takes its lowest empty cell.
    pub has_gravity: bool,
    /// The row of a1 is the top one.
    pub counts_from_top: bool,
    /// Row by row, from the top.
    pub marks: Vec<Option<Player>>,
}

impl Marks {
    /// Of a game of lines. `mark` takes a column, and a row from the bottom.
    pub fn in_lines(rules: GridRules, mark: impl Fn(u8, u8) -> Option<Player>) -> Marks {
        let cells = (0..rules.rows).rev().flat_map(|row| (0..rules.columns).map(move |column| (column, row)));
        Marks {
            rows: rules.rows.into(),
            columns: rules.columns.into(),
            line: Some(rules.line.into()),
            has_gravity: false,
            counts_from_top: false,
            marks: cells.map(|(column, row)| mark(column, row)).collect(),
        }
    }
}
