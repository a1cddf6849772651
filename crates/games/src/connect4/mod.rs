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
use geometry::{Bits, Geometry, with_geometry};
use plytree_core::game::added_moves;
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
pub struct Key(u32, u32, u32);

impl From<u128> for Key {
    #[inline]
    fn from(bits: u128) -> Key {
        Key(bits as u32, (bits >> 32) as u32, (bits >> 64) as u32)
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
        with_geometry!(*self, |geometry| discs.winning_columns(geometry, player).collect())
    }

    /// Whether the disc in a cell is part of a winning line.
    pub fn is_in_line(&self, discs: &Discs, column: u8, row: u8) -> bool {
        let winner = if discs.is_won { discs.own ^ discs.all } else { 0 };
        self.steps().into_iter().any(|step| {
            let starts = self.line_starts(winner, step);
            (0..self.length()).any(|place| starts << (place * step) & self.cell(column, row) != 0)
        })
    }

    #[inline]
    fn is_standard(&self) -> bool {
        (self.columns, self.rows, self.line) == (7, 6, 4)
    }

    fn cell(&self, column: u8, row: u8) -> u128 {
        1 << (column * (self.rows + 1) + row)
    }
}

/// The columns that have any of these cells.
#[inline(always)]
fn columns_of<G: Geometry>(geometry: G, cells: G::Bits) -> impl Iterator<Item = u8> {
    (0..geometry.width() as u8).filter(move |&column| cells & geometry.column(column.into()) != G::Bits::NONE)
}

impl Discs {
    #[inline(always)]
    fn open_columns<G: Geometry>(&self, geometry: G) -> impl Iterator<Item = u8> {
        columns_of(geometry, if self.is_won { G::Bits::NONE } else { geometry.playable(G::Bits::narrowed(self.all)) })
    }

    fn winning_columns<G: Geometry>(&self, geometry: G, player: Player) -> impl Iterator<Item = u8> {
        let own = G::Bits::narrowed(if player == self.to_move { self.own } else { self.own ^ self.all });
        let all = G::Bits::narrowed(self.all);
        columns_of(geometry, geometry.threats(own, all) & geometry.playable(all))
    }

    #[inline(always)]
    fn after<G: Geometry>(&self, geometry: G, column: u8) -> Discs {
        let own = G::Bits::narrowed(self.own);
        let all = G::Bits::narrowed(self.all);
        let cell = geometry.playable(all) & geometry.column(column.into());
        Discs {
            own: (own ^ all).into(),
            all: (all | cell).into(),
            to_move: self.to_move.other(),
            is_won: geometry.has_line(own | cell),
        }
    }

    #[inline(always)]
    fn folded_key<G: Geometry>(&self, geometry: G) -> u128 {
        let key = G::Bits::narrowed(self.own + self.all);
        key.min(geometry.mirrored(key)).into()
    }
}

impl Game for Connect4 {
    type State = Discs;
    type Move = u8;
    type Key = Key;

    fn to_move(&self, discs: &Discs) -> Player {
        discs.to_move
    }

    #[inline]
    fn outcome(&self, discs: &Discs) -> Option<Outcome> {
        if discs.is_won {
            Some(Outcome::Win(discs.to_move.other()))
        } else {
            (discs.all == self.board()).then_some(Outcome::Draw)
        }
    }

    fn moves(&self, discs: &Discs) -> Vec<u8> {
        added_moves(self, discs)
    }

    fn add_moves(&self, discs: &Discs, list: &mut impl Extend<u8>) {
        with_geometry!(*self, |geometry| list.extend(discs.open_columns(geometry)));
    }

    #[inline]
    fn play(&self, discs: &Discs, column: u8) -> Discs {
        with_geometry!(*self, |geometry| discs.after(geometry, column))
    }

    #[inline]
    fn key(&self, discs: &Discs) -> Key {
        (discs.own + discs.all).into()
    }

    #[inline]
    fn folded_key(&self, discs: &Discs) -> Key {
        with_geometry!(*self, |geometry| discs.folded_key(geometry)).into()
    }

    fn recurs_across_plies(&self) -> bool {
        false
    }
}
