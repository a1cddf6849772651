//! Connect Four: drop discs into columns to make a line.

pub mod book;
mod geometry;
mod notation;
mod reachable;
mod reason;
mod slow_win;
mod solver;
mod words;

pub use book::Book;
use geometry::Geometry;
use plytree_core::{Cause, Error, Game, Outcome, Player};
pub use solver::{BitboardSolver, SharedSolver, ordering};
pub use words::INFO;

/// The rules: the size of the board, and the length of a winning line.
///
/// ```
/// use plytree::games::Connect4;
///
/// assert_eq!(Connect4::new(7, 6, 4)?, Connect4::standard());
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Connect4 {
    columns: u8,
    rows: u8,
    line: u8,
    /// The lowest cell of every column.
    bottom: u128,
}

/// A position. A move is a column, from 0 at the left.
///
/// ```
/// use plytree::{Game, Player, games::Connect4};
///
/// let game = Connect4::standard();
/// assert_eq!(game.disc(&game.play(&game.start(), 3), 3, 0), Some(Player::First));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Discs {
    /// The discs of the player to move, laid out as [`Geometry`] says.
    own: u128,
    all: u128,
    to_move: Player,
    /// The last move made a line.
    is_won: bool,
}

/// What tables know a Connect Four position by.
///
/// ```
/// use plytree::{Game, games::Connect4};
///
/// let game = Connect4::standard();
/// let [left, right] = [0, 6].map(|column| game.play(&game.start(), column));
/// assert!(game.key(&left) != game.key(&right) && game.folded_key(&left) == game.folded_key(&right));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key([u32; 3]);

impl From<u128> for Key {
    fn from(bits: u128) -> Key {
        Key([bits as u32, (bits >> 32) as u32, (bits >> 64) as u32])
    }
}

impl Connect4 {
    /// Four in a row on 7 × 6.
    pub fn standard() -> Self {
        Self::new(7, 6, 4).expect("7x6 is within the limits")
    }

    /// `line` in a row, from 3 to 6, on a board from 3 × 3 to 10 × 8.
    pub fn new(columns: u8, rows: u8, line: u8) -> Result<Self, Error> {
        if !(3..=10).contains(&columns) || !(3..=8).contains(&rows) {
            return Err(
                Cause::UnsupportedRules("a board has from 3 to 10 columns and from 3 to 8 rows".to_owned()).into()
            );
        }
        if !(3..=6).contains(&line) {
            return Err(Cause::UnsupportedRules("a line is from 3 to 6 discs long".to_owned()).into());
        }
        let bottom = (0..columns).map(|column| 1 << (column * (rows + 1))).sum();
        Ok(Self { columns, rows, line, bottom })
    }

    /// The board's width.
    pub fn columns(&self) -> u8 {
        self.columns
    }

    /// The board's height.
    pub fn rows(&self) -> u8 {
        self.rows
    }

    /// How many in a row win.
    pub fn line(&self) -> u8 {
        self.line
    }

    /// The empty board, with X to move.
    pub fn start(&self) -> Discs {
        Discs { own: 0, all: 0, to_move: Player::First, is_won: false }
    }

    /// The empty board, with this player to move.
    pub fn start_with(&self, to_move: Player) -> Discs {
        Discs { to_move, ..self.start() }
    }

    /// Whose disc is in a cell of the board. Rows count from 0 at the bottom.
    pub fn disc(&self, discs: &Discs, column: u8, row: u8) -> Option<Player> {
        let cell = self.cell(column, row);
        (discs.all & cell != 0).then(|| if discs.own & cell != 0 { discs.to_move } else { discs.to_move.other() })
    }

    /// The row on which a disc dropped into a column would land; the board's height if it is full.
    pub fn filled(&self, discs: &Discs, column: u8) -> u8 {
        (discs.all & self.column(column.into())).count_ones() as u8
    }

    /// The columns in which `player` would complete a line, were it their turn.
    pub fn winning_columns(&self, discs: &Discs, player: Player) -> Vec<u8> {
        let own = if player == discs.to_move { discs.own } else { discs.own ^ discs.all };
        let cells = self.threats(own, discs.all) & self.playable(discs.all);
        (0..self.columns).filter(|&column| cells & self.column(column.into()) != 0).collect()
    }

    /// Whether the disc in a cell is part of a winning line.
    pub fn is_in_line(&self, discs: &Discs, column: u8, row: u8) -> bool {
        let winner = if discs.is_won { discs.own ^ discs.all } else { 0 };
        self.steps().into_iter().any(|step| {
            let starts = self.line_starts(winner, step);
            (0..self.length()).any(|place| starts << (place * step) & self.cell(column, row) != 0)
        })
    }

    fn cell(&self, column: u8, row: u8) -> u128 {
        1 << (column * (self.rows + 1) + row)
    }
}

impl Game for Connect4 {
    type State = Discs;
    type Move = u8;
    type Key = Key;

    fn to_move(&self, discs: &Discs) -> Player {
        discs.to_move
    }

    fn outcome(&self, discs: &Discs) -> Option<Outcome> {
        if discs.is_won {
            Some(Outcome::Win(discs.to_move.other()))
        } else {
            (discs.all == self.board()).then_some(Outcome::Draw)
        }
    }

    fn moves(&self, discs: &Discs) -> Vec<u8> {
        (0..self.columns).filter(|&column| !discs.is_won && discs.all & self.cell(column, self.rows - 1) == 0).collect()
    }

    fn play(&self, discs: &Discs, column: u8) -> Discs {
        let cell = self.playable(discs.all) & self.column(column.into());
        Discs {
            own: discs.own ^ discs.all,
            all: discs.all | cell,
            to_move: discs.to_move.other(),
            is_won: self.has_line(discs.own | cell),
        }
    }

    fn key(&self, discs: &Discs) -> Key {
        (discs.own + discs.all).into()
    }

    fn folded_key(&self, discs: &Discs) -> Key {
        let key = discs.own + discs.all;
        key.min(self.mirrored(key)).into()
    }

    fn recurs_across_plies(&self) -> bool {
        false
    }
}
