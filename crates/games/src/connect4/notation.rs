//! Connect Four as text: a move is a column from 1, and a grid is as in tic-tac-toe.

use plytree_core::notation::TURN;
use plytree_core::{Error, IllegalMove, Notation, Options, Player, Setup};

use super::{Connect4, Discs};
use crate::grid::{GridRules, PLAYERS};

const USUAL: GridRules = GridRules { columns: 7, rows: 6, line: 4 };

impl Connect4 {
    /// The board's size and the length of a line.
    pub fn grid_rules(&self) -> GridRules {
        GridRules { columns: self.columns, rows: self.rows, line: self.line }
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
        PLAYERS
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
            let tenth = if self.columns == 10 { ", with a space or a comma round each 10" } else { "" };
            let advice = format!("they count from 1 to {}{tenth}", self.columns);
            return Err(IllegalMove::NotOnBoard { text: text.to_owned(), wanted: "a column", advice }.into());
        };
        let landing = self.filled(discs, number - 1) + 1;
        if landing > self.rows {
            Err(IllegalMove::ColumnFull(number).into())
        } else if row.is_some_and(|row| row != landing) {
            let why = format!("{text} cannot be played: a disc in that column lands on row {landing}");
            Err(IllegalMove::Forbidden(why).into())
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
        self.grid_rules().parse(text, None, &|marks, turn| self.discs(marks, turn))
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
        let rules = USUAL.with_options(Self::NAME, options)?;
        Connect4::new(rules.columns, rules.rows, rules.line)
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, Discs, Vec<String>), Error> {
        crate::grid::read_setup(options, text)
    }

    fn parse_setup(options: &Options, position: &str) -> Result<(Self, Discs), Error> {
        let game = Self::from_options(&TURN.removed_from(options))?;
        Ok((game, game.grid_rules().parse_start(options, position, &|marks, turn| game.discs(marks, turn))?))
    }
}
