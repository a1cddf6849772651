//! What every search needs to know about a game.

use std::fmt::Debug;
use std::hash::Hash;

use nanoserde::{DeJson, SerJson};

/// One of the two sides. `First` is X in tic-tac-toe, even in a game that O began.
///
/// ```
/// assert_eq!(plytree::Player::First.other(), plytree::Player::Second);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerJson, DeJson)]
pub enum Player {
    /// The side that usually begins.
    First,
    /// The other side.
    Second,
}

impl Player {
    /// Both sides, in order.
    pub const BOTH: [Player; 2] = [Player::First, Player::Second];

    /// The opponent.
    #[inline]
    pub fn other(self) -> Player {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }

    /// 0 or 1, for arrays with an entry for each side.
    pub fn index(self) -> usize {
        self as usize
    }
}

/// How a finished game ended.
///
/// ```
/// use plytree::{Game, Outcome, Player, games::Nim};
///
/// let nim = Nim::classic();
/// assert_eq!(nim.outcome(&nim.start(&[0])?), Some(Outcome::Win(Player::Second)));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Player),
    /// Nobody won.
    Draw,
}

impl Outcome {
    /// The end of a game in which `player` leads by `margin`.
    pub fn by_margin(player: Player, margin: i32) -> Outcome {
        match margin {
            1.. => Outcome::Win(player),
            0 => Outcome::Draw,
            _ => Outcome::Win(player.other()),
        }
    }
}

/// The rules of a game in which two sides move, see everything, and always come to an end.
///
/// A value of the implementing type holds the rules; positions are separate values.
///
/// ```
/// use plytree::{Game, games::Mnk};
///
/// let game = Mnk::tic_tac_toe();
/// let start = game.start();
/// let next = game.play(&start, game.moves(&start)[0]);
/// assert_eq!(game.moves(&next).len(), 8);
/// ```
pub trait Game: Clone {
    /// A position, with whose turn it is.
    type State: Clone + PartialEq + Debug;
    /// A move.
    type Move: Copy + PartialEq + Debug;
    /// What tables know a position by. It is exact, never a hash.
    type Key: Clone + Eq + Hash;

    /// Whose turn it is, or would be if the game went on. A move may leave it with the same player.
    fn to_move(&self, state: &Self::State) -> Player;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// Whether it is won by so many, as Othello is. Best play then wins by the most, and not the soonest.
    fn has_margins(&self) -> bool {
        false
    }

    /// In a finished game that [has margins](Game::has_margins), the lead of the player whose turn it would be.
    /// Its sign must agree with the outcome.
    fn margin(&self, _state: &Self::State) -> i32 {
        0
    }

    /// Every legal move, in a fixed order. Empty exactly when the game has an outcome.
    fn moves(&self, state: &Self::State) -> Vec<Self::Move>;

    /// Adds the same [`moves`](Game::moves) to the end of a list. A search keeps one list for many positions,
    /// so a game that makes no list of its own here allocates nothing.
    fn add_moves(&self, state: &Self::State, list: &mut impl Extend<Self::Move>) {
        list.extend(self.moves(state));
    }

    /// The legal moves that might end the game. Leaving out others makes a look for a win at once quicker.
    fn last_moves(&self, state: &Self::State) -> Vec<Self::Move> {
        self.moves(state)
    }

    /// The position after a legal move. May panic on any other.
    fn play(&self, state: &Self::State, mv: Self::Move) -> Self::State;

    /// Equal for two states when the player to move faces the very same board.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// Like [`key`](Game::key), and equal for mirror images too.
    fn folded_key(&self, state: &Self::State) -> Self::Key {
        self.key(state)
    }

    /// The bytes that one state or key holds on the heap, so that memory limits can be kept.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Whether a board can come up after different numbers of moves.
    /// Saying no, where that is true, lets a count forget the plies behind it.
    fn recurs_across_plies(&self) -> bool {
        true
    }
}

/// [`Game::moves`] for a game that states its rule in [`Game::add_moves`].
pub fn added_moves<G: Game>(game: &G, state: &G::State) -> Vec<G::Move> {
    let mut moves = Vec::new();
    game.add_moves(state, &mut moves);
    moves
}
