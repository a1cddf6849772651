//! What is on a board, as a program would hold it.

use plytree_core::Player;

use super::LineEnds;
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

    /// In a game of lines: the one that `player` would complete in a cell, which counts from the bottom left.
    pub fn line_through(&self, cell: u32, player: Player) -> Option<LineEnds> {
        let needed = self.line?;
        let column = cell as i32 % self.columns;
        let row = cell as i32 / self.columns;
        let is_own = |column: i32, row: i32| {
            let is_on_board = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
            is_on_board && self.marks[((self.rows - 1 - row) * self.columns + column) as usize] == Some(player)
        };
        let run =
            |across: i32, up: i32| (1..).take_while(|step| is_own(column + step * across, row + step * up)).count();

        let mut lines = Vec::new();
        for (across, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let behind = run(-across, -up) as i32;
            let ahead = run(across, up) as i32;
            let at = |steps: i32| (cell as i32 + steps * (up * self.columns + across)) as u32;
            lines.push((behind + 1 + ahead, LineEnds { first: at(-behind), last: at(ahead) }));
        }
        // Under some rules only a line of the exact length wins.
        let long_enough = lines.into_iter().filter(|&(length, _)| length >= needed);
        long_enough.min_by_key(|&(length, _)| length).map(|(_, ends)| ends)
    }
}
