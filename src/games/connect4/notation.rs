//! Connect Four as text: a move is a column from 1, and a grid is as in tic-tac-toe.

use super::{Connect4, Discs, dialects};
use crate::error::quoted;
use crate::games::grid_text::{self, GridRules};
use crate::notation::read_turn;

use crate::{Error, Notation, Options, Player, Setup};

const USUAL: GridRules = GridRules { columns: 7, rows: 6, line: 4 };

impl Connect4 {
    fn grid_rules(&self) -> GridRules {
        GridRules { columns: self.columns, rows: self.rows, line: self.line }
    }

    fn read_grid(&self, text: &str, turn: Option<Player>) -> Result<Discs, Error> {
        let by_row = |marks: &[Option<Player>], turn: Option<Player>| self.discs(marks, turn);
        // The marks were taken for rows from the top down, and are columns from the bottom up.
        let by_column = |marks: &[Option<Player>], turn: Option<Player>| {
            let as_written: Vec<Option<Player>> = marks.rchunks(self.columns.into()).flatten().copied().collect();
            let row = |row: u8| as_written[row.into()..].iter().step_by(self.rows.into()).copied();
            self.discs(&(0..self.rows).flat_map(row).collect::<Vec<Option<Player>>>(), turn)
        };
        self.grid_rules().read(text, turn, if dialects::is_by_column(text) { &by_column } else { &by_row })
    }

    /// Splits `4453` or `d1d2` into its moves. `10` is one move, and with ten columns so is any word with a 0 in it.
    fn split_moves<'a>(&self, word: &'a str) -> Vec<&'a str> {
        let is_cell =
            |pair: &[u8]| matches!(pair, [letter, digit] if letter.is_ascii_alphabetic() && digit.is_ascii_digit());
        let is_whole = word == "10" || word.contains('.') || (self.columns == 10 && word.contains('0'));
        if word.starts_with(|c: char| c.is_ascii_digit()) && !is_whole {
            word.split_inclusive(|_| true).collect()
        } else if word.as_bytes().chunks(2).all(is_cell) {
            (0..word.len()).step_by(2).map(|start| &word[start..start + 2]).collect()
        } else {
            vec![word]
        }
    }

    /// The column, counted from 1, of a move such as `4` or `d1`, and the row if it names one.
    fn read_place(&self, text: &str) -> Option<(u8, Option<u8>)> {
        match text.as_bytes() {
            [letter, digit @ b'0'..=b'9'] if letter.is_ascii_alphabetic() => {
                Some((letter.to_ascii_lowercase() - b'a' + 1, Some(digit - b'0')))
            }
            _ => Some((text.parse().ok()?, None)),
        }
    }
}

impl Notation for Connect4 {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn players(&self) -> [&'static str; 2] {
        grid_text::PLAYERS
    }

    fn options(&self) -> Options {
        self.grid_rules().options()
    }

    fn write_move(&self, column: u8) -> String {
        (u16::from(column) + 1).to_string()
    }

    fn read_move(&self, discs: &Discs, text: &str) -> Result<u8, Error> {
        let Some((number, row)) = self.read_place(text).filter(|(number, _)| (1..=self.columns).contains(number))
        else {
            let (text, columns) = (quoted(text), self.columns);
            let advice = if columns == 10 { ", with a space or a comma round each 10" } else { "" };
            return Err(Error::position(format!("{text} is not a column: they count from 1 to {columns}{advice}")));
        };
        let landing = self.filled(discs, number - 1) + 1;
        if landing > self.rows {
            Err(Error::position(format!("column {number} is full; give another")))
        } else if row.is_some_and(|row| row != landing) {
            Err(Error::position(format!("{text} cannot be played: a disc in that column lands on row {landing}")))
        } else {
            Ok(number - 1)
        }
    }

    fn write_position(&self, discs: &Discs) -> String {
        let sides = Player::BOTH.map(|player| if player == discs.to_move { discs.own } else { discs.own ^ discs.all });
        let turn = Some(discs.to_move).filter(|&player| player != self.tally(sides).usual_turn());
        self.grid_rules().write(|column, row| self.disc(discs, column, row), turn)
    }

    fn read_position(&self, text: &str) -> Result<Discs, Error> {
        self.read_grid(text, None)
    }

    fn diagram(&self, discs: &Discs) -> String {
        self.grid_rules().diagram(|column, row| self.disc(discs, column, row), |column| self.write_move(column))
    }

    fn write_setup(&self, start: &Discs) -> (Options, String) {
        (
            self.grid_rules().options_unlike(USUAL),
            if *start == self.start() { String::new() } else { self.write_position(start) },
        )
    }
}

impl Setup for Connect4 {
    const NAME: &'static str = "connect4";

    fn from_options(options: &Options) -> Result<Self, Error> {
        let GridRules { columns, rows, line } = USUAL.with_options(Self::NAME, options)?;
        Connect4::new(columns, rows, line)
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, Discs, Vec<String>), Error> {
        let game = Connect4::from_options(&options.without(&["turn"]))?;
        let turn = read_turn(grid_text::PLAYERS, options)?;
        if let Some((moves, score)) = dialects::scored_line(text, game.grid_rules()) {
            let joined = if score.contains(['-', '0']) {
                String::new()
            } else {
                format!(", or {moves}{score} if these are all moves")
            };
            let cause = format!(
                "{score} may be a score: write {moves} alone{joined}. solve --format score reads lines with scores"
            );
            return Err(Error::position(cause));
        }
        let (grid, moves) = dialects::split(text, game.grid_rules());
        let start = match grid {
            Some(grid) => game.read_grid(grid, turn)?,
            None => Discs { to_move: turn.unwrap_or(Player::First), ..game.start() },
        };
        let words = dialects::move_words(moves).into_iter().flat_map(|word| game.split_moves(word));
        let words: Vec<String> = words.map(str::to_owned).collect();
        let from_one: Option<Vec<String>> = words
            .iter()
            .map(|word| word.parse().ok().filter(|&column| column < game.columns).map(|column| game.write_move(column)))
            .collect();
        match from_one.filter(|_| words.iter().any(|word| word == "0")) {
            Some(from_one) => Err(Error::position(format!(
                "columns count from 1; if these count from 0, write {}",
                from_one.join(" ")
            ))),
            None => Ok((game, start, words)),
        }
    }
}
