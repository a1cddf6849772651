//! m,n,k games as text: a move is `b2` and a grid is `XO./.X./..O`.

use std::fmt::{self, Write};

use plytree_core::{Error, IllegalMove, Options};

use super::{Cell, Grid, Mnk};
use crate::grid::GridRules;
use crate::grid::rules::{EXACT, RENJU};

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_char(column_letter(self.column))?;
        formatter.write_str(itoa::Buffer::new().format(u16::from(self.row) + 1))
    }
}

pub fn column_letter(column: u8) -> char {
    ('a'..='z').nth(usize::from(column)).unwrap_or('?')
}

impl Mnk {
    /// The board's size and the length of a line.
    pub fn grid_rules(&self) -> GridRules {
        GridRules { columns: self.columns, rows: self.rows, line: self.line }
    }

    /// The `usual` rules of `game`, with what `options` change.
    pub(crate) fn parse_rules(game: &str, usual: GridRules, options: &Options) -> Result<Mnk, Error> {
        let rules = usual.with_options(game, &options.without(&[EXACT.name(), RENJU.name()]))?;
        let rules = Mnk::new(rules.columns, rules.rows, rules.line)?.with_exact(EXACT.is_on(options)?);
        if RENJU.is_on(options)? { rules.with_renju() } else { Ok(rules) }
    }

    /// The switch for what a longer line does, unless it simply wins.
    pub fn switch(&self) -> Option<&'static str> {
        if self.is_renju { Some(RENJU.name()) } else { self.is_exact.then_some(EXACT.name()) }
    }

    pub(crate) fn with_switch(&self, options: Options) -> Options {
        match self.switch() {
            Some(name) => options.with(name, true),
            None => options,
        }
    }

    pub(crate) fn parse_cell(&self, grid: &Grid, text: &str) -> Result<Cell, Error> {
        let last = Cell { column: self.columns - 1, row: self.rows - 1 };
        let column = text
            .chars()
            .next()
            .filter(char::is_ascii_alphabetic)
            .map(|letter| letter.to_ascii_lowercase() as u8 - b'a');
        let row = text.get(1..).and_then(|digits| digits.parse::<u8>().ok()).and_then(|row| row.checked_sub(1));
        let cell = column.zip(row).map(|(column, row)| Cell { column, row });
        match cell.filter(|cell| cell.column <= last.column && cell.row <= last.row) {
            None => {
                let advice = format!("they run from a1 to {last}");
                Err(IllegalMove::NotOnBoard { text: text.to_owned(), wanted: "a cell", advice }.into())
            }
            Some(cell) if self.mark(grid, cell).is_some() => Err(IllegalMove::Taken(cell.to_string()).into()),
            Some(cell) if let Some(foul) = self.foul_of(grid, grid.to_move, cell) => {
                Err(IllegalMove::Forbidden(format!("{cell} is forbidden to X: it makes {}", foul.name())).into())
            }
            Some(cell) => Ok(cell),
        }
    }

    pub(crate) fn write_grid(&self, grid: &Grid) -> String {
        let turn = Some(grid.to_move).filter(|&player| player != self.tally(grid).usual_turn());
        self.grid_rules().write(|column, row| self.mark(grid, Cell { column, row }), turn)
    }

    pub(crate) fn parse_grid(&self, text: &str) -> Result<Grid, Error> {
        self.grid_rules().parse(text, None, &|marks, turn| self.grid(marks, turn))
    }

    pub(crate) fn write_diagram(&self, grid: &Grid) -> String {
        self.grid_rules()
            .diagram(|column, row| self.mark(grid, Cell { column, row }), |column| column_letter(column).to_string())
    }

    /// The rules that are not the `usual` ones, and the start unless it is the empty board.
    pub(crate) fn write_start(&self, usual: GridRules, start: &Grid) -> (Options, String) {
        let options = self.with_switch(self.grid_rules().options_unlike(usual));
        (options, if *start == self.start() { String::new() } else { self.write_grid(start) })
    }

    pub(crate) fn parse_start(&self, options: &Options, text: &str) -> Result<Grid, Error> {
        self.grid_rules().parse_start(options, text, &|marks, turn| self.grid(marks, turn))
    }
}
