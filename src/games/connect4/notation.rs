//! Connect Four as text: a move is a column from 1, and a grid is as in tic-tac-toe.

use super::{Connect4, Discs, Geometry};
use crate::error::quoted;
use crate::games::grid_text::{self, GridRules};
use crate::notation::read_turn;
use crate::notation::text::list_items;
use crate::{Error, Notation, Options, Player};

const USUAL: GridRules = GridRules { columns: 7, rows: 6, line: 4 };

impl Connect4 {
    fn grid_rules(&self) -> GridRules {
        GridRules { columns: self.columns, rows: self.rows, line: self.line }
    }

    fn read_grid(&self, text: &str, turn: Option<Player>) -> Result<Discs, Error> {
        let (marks, turn) = self.grid_rules().read(text, turn)?;
        self.discs(&marks, turn)
    }

    /// Splits `4453` into its moves. With ten columns, a word with a 0 in it is one move.
    fn split_moves(&self, word: &str) -> Vec<String> {
        let is_run = word.bytes().all(|byte| byte.is_ascii_digit()) && (self.columns < 10 || !word.contains('0'));
        if is_run { word.chars().map(String::from).collect() } else { vec![word.to_owned()] }
    }
}

impl Notation for Connect4 {
    const NAME: &'static str = "connect4";
    const PLAYERS: [&'static str; 2] = grid_text::PLAYERS;

    fn from_options(options: &Options) -> Result<Self, Error> {
        let GridRules { columns, rows, line } = USUAL.with_options(Self::NAME, options)?;
        Connect4::new(columns, rows, line)
    }

    fn options(&self) -> Options {
        self.grid_rules().options()
    }

    fn write_move(&self, column: u8) -> String {
        (u16::from(column) + 1).to_string()
    }

    fn read_move(&self, discs: &Discs, text: &str) -> Result<u8, Error> {
        match text.parse::<u8>().ok().filter(|number| (1..=self.columns).contains(number)) {
            None => {
                Err(Error::position(format!("{} is not a column: they count from 1 to {}", quoted(text), self.columns)))
            }
            Some(number) if self.playable(discs.all) & self.column(u32::from(number) - 1) == 0 => {
                Err(Error::position(format!("column {number} is full")))
            }
            Some(number) => Ok(number - 1),
        }
    }

    fn write_position(&self, discs: &Discs) -> String {
        let sides = Player::BOTH.map(|player| if player == discs.to_move { discs.own } else { discs.own ^ discs.all });
        let turn = Some(discs.to_move).filter(|&player| player != self.usual_turn(sides));
        self.grid_rules().write(|column, row| self.disc(discs, column, row), turn)
    }

    fn read_position(&self, text: &str) -> Result<Discs, Error> {
        self.read_grid(text, None)
    }

    fn diagram(&self, discs: &Discs) -> String {
        self.grid_rules().diagram(|column, row| self.disc(discs, column, row), |column| self.write_move(column))
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, Discs, Vec<String>), Error> {
        let game = Connect4::from_options(&options.without(&["turn"]))?;
        let turn = read_turn::<Connect4>(options)?;
        // The moves are the numbers after the last mark. A row of column numbers on a line of its own is the grid's.
        let has_marks = list_items(text).any(|word| {
            word.contains(['x', 'X', 'o', 'O', '.', '-', '_', '/', '|']) && !word.starts_with(char::is_numeric)
        });
        let last_line = text.rfind('\n').map_or(0, |end| end + 1);
        let is_label =
            last_line > 0 && list_items(&text[last_line..]).eq((0..game.columns).map(|column| game.write_move(column)));
        let grid = if has_marks && !is_label {
            text.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_whitespace() || c == ',')
        } else {
            text
        };
        let (start, moves) = match has_marks {
            true => (game.read_grid(grid, turn)?, &text[grid.len()..]),
            false => (Discs { to_move: turn.unwrap_or(Player::First), ..game.start() }, text),
        };
        let words: Vec<String> = list_items(moves).flat_map(|word| game.split_moves(word)).collect();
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

    fn write_setup(&self, start: &Discs) -> (Options, String) {
        (
            self.grid_rules().options_unlike(USUAL),
            if *start == self.start() { String::new() } else { self.write_position(start) },
        )
    }
}
