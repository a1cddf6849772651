//! Othello as text: a move is a cell with a1 at the top left, and a position is its cells from a1 and the side to move.

use plytree_core::error::quoted;
use plytree_core::notation::{TURN, read_player, read_turn};
use plytree_core::{Cause, Error, Game, IllegalMove, Notation, Options, Player, Setup};

use super::{Board, Move, Othello};
use crate::grid::rules::{SIZE, Size};
use crate::grid::{GridRules, PLAYERS};
use crate::mnk::column_letter;

const PASS: &str = "pass";

impl Othello {
    /// Its size, for a reader of grids. It has no lines.
    pub fn grid_rules(&self) -> GridRules {
        GridRules { columns: self.size, rows: self.size, line: 0 }
    }

    /// As [`board`](Othello::board). Since a side may have passed, only the start needs no word on whose turn it is.
    pub fn board_with_turn(&self, marks: &[Option<Player>], turn: Option<Player>) -> Result<Board, Error> {
        let board = self.board(marks, turn.unwrap_or(Player::First))?;
        if turn.is_none() && board != self.start() && self.outcome(&board).is_none() {
            let why = "the discs do not show whose turn it is; write X or O after them";
            return Err(Cause::NotAPosition(why.to_owned()).into());
        }
        Ok(board)
    }

    fn parse(&self, text: &str, turn: Option<Player>) -> Result<Board, Error> {
        if text.is_empty() {
            return Ok(self.start_with(turn.unwrap_or(Player::First)));
        }
        let refusal =
            || Cause::NotAPosition(format!("{} is not cells of X, O and -, and the side to move", quoted(text)));
        let (cells, turn) = match text.split_once(' ') {
            Some((cells, name)) => (cells, Some(read_player(PLAYERS, name).ok_or_else(refusal)?)),
            None => (text, turn),
        };
        let mark =
            |sign: char| if sign == '-' { Some(None) } else { read_player(PLAYERS, &sign.to_string()).map(Some) };
        let marks: Option<Vec<Option<Player>>> = cells.chars().map(mark).collect();
        self.board_with_turn(&marks.ok_or_else(refusal)?, turn)
    }

    /// Each row's signs, from the top.
    pub(super) fn rows(&self, board: &Board, empty: &'static str) -> Vec<Vec<&'static str>> {
        let signs: Vec<&str> =
            self.marks(board).iter().map(|mark| mark.map_or(empty, |player| PLAYERS[player.index()])).collect();
        signs.chunks(self.size.into()).map(<[&str]>::to_vec).collect()
    }

    fn read_cell(&self, text: &str) -> Option<(u8, u8)> {
        let &[letter, digit] = text.as_bytes() else { return None };
        let column = letter.to_ascii_lowercase().checked_sub(b'a').filter(|&column| column < self.size)?;
        Some((column, digit.checked_sub(b'1').filter(|&row| row < self.size)?))
    }
}

impl Notation for Othello {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn players(&self) -> [&'static str; 2] {
        PLAYERS
    }

    fn options(&self) -> Options {
        SIZE.set(Options::new(), &Size { columns: self.size, rows: self.size })
    }

    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Place { column, row } => format!("{}{}", column_letter(column), row + 1),
            Move::Pass => PASS.to_owned(),
        }
    }

    fn read_move(&self, board: &Board, text: &str) -> Result<Move, Error> {
        let mover = PLAYERS[board.to_move.index()];
        if text.eq_ignore_ascii_case(PASS) {
            let refusal = || IllegalMove::Forbidden(format!("{mover} has a move, and so may not pass")).into();
            return self.forced_pass(board).ok_or_else(refusal);
        }
        let Some((column, row)) = self.read_cell(text) else {
            let last = self.write_move(Move::Place { column: self.size - 1, row: self.size - 1 });
            let advice = format!("they run from a1 at the top left to {last}");
            return Err(IllegalMove::NotOnBoard { text: text.to_owned(), wanted: "a cell", advice }.into());
        };
        let mv = Move::Place { column, row };
        if self.disc(board, column, row).is_some() {
            Err(IllegalMove::Taken(self.write_move(mv)).into())
        } else if self.places(board.discs) >> self.bit(column, row) & 1 == 0 {
            Err(IllegalMove::Forbidden(format!("{mover} would flip nothing in {}", self.write_move(mv))).into())
        } else {
            Ok(mv)
        }
    }

    fn forced_pass(&self, board: &Board) -> Option<Move> {
        (self.places(board.discs) == 0 && !self.is_over(board.discs)).then_some(Move::Pass)
    }

    fn write_position(&self, board: &Board) -> String {
        format!("{} {}", self.rows(board, "-").concat().concat(), PLAYERS[board.to_move.index()])
    }

    fn read_position(&self, text: &str) -> Result<Board, Error> {
        self.parse(text, None)
    }

    fn diagram(&self, board: &Board) -> String {
        let letters: Vec<String> = (0..self.size).map(|column| column_letter(column).to_string()).collect();
        let rows = (1..).zip(self.rows(board, ".")).map(|(number, row)| format!("\n{number}  {}", row.join(" ")));
        format!("   {}{}", letters.join(" "), rows.collect::<String>())
    }

    fn write_setup(&self, start: &Board) -> (Options, String) {
        let options = if *self == Othello::standard() { Options::new() } else { self.options() };
        (options, if *start == self.start() { String::new() } else { self.write_position(start) })
    }
}

impl Setup for Othello {
    const NAME: &'static str = "othello";

    fn from_options(options: &Options) -> Result<Othello, Error> {
        options.allow_only(Self::NAME, &[SIZE.name()])?;
        let Size { columns, rows } = SIZE.read(options)?.unwrap_or(Size { columns: 8, rows: 8 });
        Othello::new(if columns == rows { columns } else { 0 })
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Othello, Board, Vec<String>), Error> {
        crate::grid::read_setup(options, text)
    }

    fn parse_setup(options: &Options, position: &str) -> Result<(Othello, Board), Error> {
        let game = Othello::from_options(&TURN.removed_from(options))?;
        Ok((game, game.parse(position, read_turn(PLAYERS, options)?)?))
    }
}
