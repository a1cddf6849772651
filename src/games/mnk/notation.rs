//! m,n,k games as text: a move is `b2` and a grid is `XO./.X./..O`.

use std::fmt;

use super::{Cell, Grid, Mnk};
use crate::error::quoted;
use crate::games::grid_text::{self, GridRules};
use crate::notation::text::list_items;
use crate::notation::{read_player, read_turn};
use crate::{Error, Notation, Options, Player, Setup};

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", column_letter(self.column), u16::from(self.row) + 1)
    }
}

pub(crate) fn column_letter(column: u8) -> char {
    ('a'..='z').nth(usize::from(column)).unwrap_or('?')
}

/// Splits `h8i9` into its moves. `None` if the word is anything else.
fn split_cells(word: &str) -> Option<Vec<&str>> {
    let mut cells = Vec::new();
    let mut rest = word;
    while !rest.is_empty() {
        let digits = rest.strip_prefix(|c: char| c.is_ascii_alphabetic()).filter(|digits| !digits.starts_with('0'))?;
        let length = digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len());
        let (cell, after) = rest.split_at(1 + length);
        cells.push(Some(cell).filter(|_| length > 0)?);
        rest = after.trim_start_matches(['_', '-']);
    }
    Some(cells)
}

/// Splits a text into a grid, which may be absent, and the moves after it.
fn split_grid_from_moves(text: &str, area: usize) -> (&str, &str) {
    let is_moves =
        |word: &&str| list_items(word).next().is_some() && list_items(word).all(|item| split_cells(item).is_some());
    let is_marks = |item: &str| item.chars().all(|c| c == '0' || grid_text::read_mark(c).is_some());
    // Both are slices of `text`, so their addresses give the place.
    let first_move =
        text.split_whitespace().find(is_moves).map_or(text.len(), |word| word.as_ptr().addr() - text.as_ptr().addr());
    let (before, moves) = text.split_at(first_move);
    let is_long = list_items(before).map(str::len).sum::<usize>() >= area.min(9)
        && !list_items(before).any(|item| split_cells(item).is_some());
    if before.contains(['/', '|']) || list_items(before).any(is_marks) || is_long {
        (before, moves)
    } else {
        ("", text)
    }
}

/// The first player, and the cells, of a list such as `X b2, O a1`.
fn named_moves(text: &str) -> Option<(Player, Vec<&str>)> {
    let words: Vec<&str> = list_items(text).flat_map(|item| item.split(':')).filter(|word| !word.is_empty()).collect();
    let player = |name: &str| {
        [grid_text::PLAYERS, ["B", "W"], ["Black", "White"]].into_iter().find_map(|names| read_player(names, name))
    };
    let first = player(words.first()?)?;
    let cell = |(pair, mover): (&[&'_ str], Player)| {
        player(pair[0]) == Some(mover)
            && pair.get(1).is_some_and(|cell| split_cells(cell).is_some_and(|cells| cells.len() == 1))
    };
    let is_list = words.chunks(2).zip([first, first.other()].into_iter().cycle()).all(cell);
    is_list.then(|| (first, words.into_iter().skip(1).step_by(2).collect()))
}

impl Mnk {
    pub(in crate::games) fn grid_rules(&self) -> GridRules {
        GridRules { columns: self.columns, rows: self.rows, line: self.line }
    }

    pub(in crate::games) fn read_start_and_moves(
        &self,
        options: &Options,
        text: &str,
    ) -> Result<(Grid, Vec<String>), Error> {
        let turn = read_turn(grid_text::PLAYERS, options)?;
        if let Some((first, cells)) =
            named_moves(text).filter(|&(first, _)| self.area() > 1 && turn.is_none_or(|turn| turn == first))
        {
            return Ok((Grid { to_move: first, ..self.start() }, cells.into_iter().map(str::to_owned).collect()));
        }
        let (grid, moves) = split_grid_from_moves(text, self.area());
        let start = match grid.is_empty() {
            false => self.read_grid(grid, turn)?,
            true => Grid { to_move: turn.unwrap_or(Player::First), ..self.start() },
        };
        let words = list_items(moves)
            .filter(|word| !["-", "/", "→", "->"].contains(word))
            .flat_map(|word| split_cells(word).unwrap_or_else(|| vec![word]));
        Ok((start, words.map(str::to_owned).collect()))
    }

    fn read_grid(&self, text: &str, turn: Option<Player>) -> Result<Grid, Error> {
        self.grid_rules().read(text, turn, &|marks, turn| self.grid(marks, turn))
    }
}

impl Notation for Mnk {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn players(&self) -> [&'static str; 2] {
        grid_text::PLAYERS
    }

    fn options(&self) -> Options {
        self.grid_rules().options()
    }

    fn write_move(&self, cell: Cell) -> String {
        cell.to_string()
    }

    fn read_move(&self, grid: &Grid, text: &str) -> Result<Cell, Error> {
        let last = Cell { column: self.columns - 1, row: self.rows - 1 };
        let column = text
            .chars()
            .next()
            .filter(char::is_ascii_alphabetic)
            .map(|letter| letter.to_ascii_lowercase() as u8 - b'a');
        let row = text.get(1..).and_then(|digits| digits.parse::<u8>().ok()).and_then(|row| row.checked_sub(1));
        let cell = column.zip(row).map(|(column, row)| Cell { column, row });
        match cell.filter(|cell| cell.column <= last.column && cell.row <= last.row) {
            None => Err(Error::position(format!("{} is not a cell: they run from a1 to {last}", quoted(text)))),
            Some(cell) if self.mark(grid, cell).is_some() => {
                Err(Error::position(format!("{cell} is taken; give an empty cell")))
            }
            Some(cell) => Ok(cell),
        }
    }

    fn write_position(&self, grid: &Grid) -> String {
        let turn = Some(grid.to_move).filter(|&player| player != self.tally(grid).usual_turn());
        self.grid_rules().write(|column, row| self.mark(grid, Cell { column, row }), turn)
    }

    fn read_position(&self, text: &str) -> Result<Grid, Error> {
        self.read_grid(text, None)
    }

    fn diagram(&self, grid: &Grid) -> String {
        self.grid_rules()
            .diagram(|column, row| self.mark(grid, Cell { column, row }), |column| column_letter(column).to_string())
    }

    fn write_setup(&self, start: &Grid) -> (Options, String) {
        let options = self.grid_rules().options_unlike(Mnk::tic_tac_toe().grid_rules());
        (options, if *start == self.start() { String::new() } else { self.write_position(start) })
    }
}

impl Setup for Mnk {
    const NAME: &'static str = "tictactoe";

    fn from_options(options: &Options) -> Result<Self, Error> {
        let GridRules { columns, rows, line } = Mnk::tic_tac_toe().grid_rules().with_options(Self::NAME, options)?;
        Mnk::new(columns, rows, line)
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, Grid, Vec<String>), Error> {
        let game = Mnk::from_options(&options.without(&["turn"]))?;
        game.read_start_and_moves(options, text).map(|(start, moves)| (game, start, moves))
    }
}
