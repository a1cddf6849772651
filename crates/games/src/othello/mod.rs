//! Othello: outflank the opponent's discs to flip them, and have the most at the end.

pub mod bits;
pub mod engine;
mod notation;
mod words;

use bits::{Discs, Portable, Vectors, each};
pub use engine::OthelloSolver;
use plytree_core::game::added_moves;
use plytree_core::{Cause, Error, Game, Outcome, Player};
pub use words::INFO;

/// The rules: the size of the board.
///
/// ```
/// use plytree::{Game, games::Othello};
///
/// let game = Othello::standard();
/// assert_eq!(game.moves(&game.start()).len(), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello {
    size: u8,
    /// The bits that the board has.
    cells: u64,
}

/// A position.
///
/// ```
/// use plytree::{Player, games::Othello};
///
/// let game = Othello::standard();
/// assert_eq!(game.start().count(Player::First), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    discs: Discs,
    to_move: Player,
}

/// A move.
///
/// ```
/// use plytree::Notation;
/// use plytree::games::othello::{Move, Othello};
///
/// assert_eq!(Othello::standard().write_move(Move::Place { column: 5, row: 4 }), "f5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A disc in this cell.
    Place {
        /// From 0 at the left.
        column: u8,
        /// From 0 at the top.
        row: u8,
    },
    /// The only move of a player who can flip nothing.
    Pass,
}

/// What tables know an Othello position by.
///
/// ```
/// use plytree::{Game, games::Othello};
///
/// let game = Othello::standard();
/// let [one, other] = [0, 1].map(|index| game.play(&game.start(), game.moves(&game.start())[index]));
/// assert!(game.key(&one) != game.key(&other) && game.folded_key(&one) == game.folded_key(&other));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// Without padding, a count holds a third more positions.
#[repr(Rust, packed)]
pub struct Key(Discs, Player);

impl Board {
    /// How many discs a player has.
    pub fn count(&self, player: Player) -> u32 {
        self.discs_of(player).count_ones()
    }

    fn discs_of(&self, player: Player) -> u64 {
        if player == self.to_move { self.discs.own } else { self.discs.other }
    }
}

impl Othello {
    /// The 8 × 8 board.
    pub fn standard() -> Othello {
        Othello { size: 8, cells: u64::MAX }
    }

    /// A board of 4, 6 or 8 cells a side.
    pub fn new(size: u8) -> Result<Othello, Error> {
        let cells = match size {
            4 => 0x0000_3c3c_3c3c_0000,
            6 => 0x007e_7e7e_7e7e_7e00,
            8 => u64::MAX,
            _ => return Err(Cause::UnsupportedRules("an Othello board is 4x4, 6x6 or 8x8".to_owned()).into()),
        };
        Ok(Othello { size, cells })
    }

    /// How many cells a side has.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// The four discs in the middle, with X to move.
    pub fn start(&self) -> Board {
        Board { discs: Discs { own: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36 }, to_move: Player::First }
    }

    /// The same discs, with this player to move.
    pub fn start_with(&self, to_move: Player) -> Board {
        if to_move == Player::First { self.start() } else { self.play(&self.start(), Move::Pass) }
    }

    /// The position with these discs, listed row by row from the top left. No game need reach it.
    pub fn board(&self, marks: &[Option<Player>], to_move: Player) -> Result<Board, Error> {
        let size = self.size;
        if marks.len() != usize::from(size * size) {
            let why = format!("it has {} cells, and a board of {size}x{size} has {}", marks.len(), size * size);
            return Err(Cause::NotAPosition(why).into());
        }
        let discs_of = |player: Player| {
            each(self.cells).zip(marks).filter(|&(_, &mark)| mark == Some(player)).map(|(bit, _)| 1 << bit).sum()
        };
        let discs = Discs { own: discs_of(to_move), other: discs_of(to_move.other()) };
        if discs.all() == 0 {
            return Err(Cause::Unreachable("the board is empty, and a game begins with four discs".to_owned()).into());
        }
        Ok(Board { discs, to_move })
    }

    /// Whose disc is in a cell. Rows count from 0 at the top.
    pub fn disc(&self, board: &Board, column: u8, row: u8) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| board.discs_of(player) >> self.bit(column, row) & 1 == 1)
    }

    /// Each cell's disc, row by row from the top left.
    pub fn marks(&self, board: &Board) -> Vec<Option<Player>> {
        (0..self.size * self.size).map(|cell| self.disc(board, cell % self.size, cell / self.size)).collect()
    }

    /// How many cells are empty.
    pub fn empty_cells(&self, board: &Board) -> u32 {
        (self.cells & !board.discs.all()).count_ones()
    }

    fn border(&self) -> u8 {
        (8 - self.size) / 2
    }

    fn bit(&self, column: u8, row: u8) -> u32 {
        u32::from(8 * (row + self.border()) + column + self.border())
    }

    fn move_at(&self, bit: u32) -> Move {
        Move::Place { column: bit as u8 % 8 - self.border(), row: bit as u8 / 8 - self.border() }
    }

    fn corners(&self) -> u64 {
        (0..4).map(|image| bits::mirrored(1 << self.bit(0, 0), image)).sum()
    }

    /// The cells in which the player to move may place a disc.
    fn places(&self, discs: Discs) -> u64 {
        Portable.outflanking(discs) & self.cells & !discs.all()
    }

    fn is_over(&self, discs: Discs) -> bool {
        self.places(discs) == 0 && self.places(discs.passed()) == 0
    }
}

impl Game for Othello {
    type State = Board;
    type Move = Move;
    type Key = Key;

    fn to_move(&self, board: &Board) -> Player {
        board.to_move
    }

    fn outcome(&self, board: &Board) -> Option<Outcome> {
        self.is_over(board.discs).then(|| Outcome::by_margin(board.to_move, board.discs.lead()))
    }

    fn has_margins(&self) -> bool {
        true
    }

    fn margin(&self, board: &Board) -> i32 {
        board.discs.margin(self.empty_cells(board))
    }

    fn moves(&self, board: &Board) -> Vec<Move> {
        added_moves(self, board)
    }

    fn add_moves(&self, board: &Board, list: &mut impl Extend<Move>) {
        match self.places(board.discs) {
            0 if self.is_over(board.discs) => {}
            0 => list.extend([Move::Pass]),
            places => list.extend(each(places).map(|bit| self.move_at(bit))),
        }
    }

    fn play(&self, board: &Board, mv: Move) -> Board {
        let discs = match mv {
            Move::Pass => board.discs.passed(),
            Move::Place { column, row } => {
                let bit = self.bit(column, row);
                board.discs.after(bit, Portable.flips(board.discs, bit))
            }
        };
        Board { discs, to_move: board.to_move.other() }
    }

    fn key(&self, board: &Board) -> Key {
        Key(board.discs, board.to_move)
    }

    fn folded_key(&self, board: &Board) -> Key {
        Key((1..8).map(|image| board.discs.mirrored(image)).fold(board.discs, Discs::min), board.to_move)
    }
}
