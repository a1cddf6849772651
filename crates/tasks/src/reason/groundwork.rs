//! What the search for one reason leaves for the next. The lines from the positions of one game often meet.

use plytree_core::Player;
use plytree_core::search::{Value, Wanted};
use plytree_games::describe::Described;
use rustc_hash::FxHashMap;

/// With more it begins anew, so that a long game needs no more memory than a short one.
const MOST_POSITIONS: usize = 100_000;

/// Which of a position's moves a reason's lines go on with. More is greater.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Breadth {
    FirstBest,
    /// The best, and each other that wins in at most so many moves.
    Within(u32),
}

impl Breadth {
    pub const ANY_WIN: Breadth = Breadth::Within(u32::MAX);

    pub fn wanted(self) -> Wanted {
        match self {
            Breadth::FirstBest => Wanted::FirstBest,
            Breadth::Within(plies) => Wanted::WinningWithin(plies),
        }
    }

    /// Whether a side line may have this value. One whose distance is open may.
    pub fn takes(self, value: Value) -> bool {
        self >= Breadth::Within(value.plies().unwrap_or(0))
    }
}

/// A move that a reason's lines go on with.
#[derive(Clone, Copy)]
pub(super) struct Follower<Move> {
    pub mv: Move,
    /// Of the position after it.
    pub value: Value,
}

struct Followers<Move> {
    /// The best first.
    moves: Vec<Follower<Move>>,
    breadth: Breadth,
}

/// A key does not say whose turn it is.
type ByPosition<G, Entry> = FxHashMap<(<G as plytree_core::Game>::Key, Player), Entry>;

/// It is about one set of rules.
pub struct Groundwork<G: Described> {
    followers: ByPosition<G, Followers<G::Move>>,
    slow_wins: ByPosition<G, Option<Vec<G::Move>>>,
}

impl<G: Described> Default for Groundwork<G> {
    fn default() -> Self {
        Groundwork { followers: FxHashMap::default(), slow_wins: FxHashMap::default() }
    }
}

impl<G: Described> Groundwork<G> {
    pub(super) fn followers(&self, game: &G, state: &G::State, breadth: Breadth) -> Option<&[Follower<G::Move>]> {
        let known = self.followers.get(&(game.key(state), game.to_move(state)))?;
        (known.breadth >= breadth).then_some(&known.moves)
    }

    pub(super) fn add_followers(
        &mut self,
        game: &G,
        state: &G::State,
        moves: Vec<Follower<G::Move>>,
        breadth: Breadth,
    ) {
        if self.followers.len() + self.slow_wins.len() > MOST_POSITIONS {
            *self = Groundwork::default();
        }
        self.followers.insert((game.key(state), game.to_move(state)), Followers { moves, breadth });
    }

    pub(super) fn slow_win(&mut self, game: &G, state: &G::State) -> Option<&[G::Move]> {
        self.slow_wins.entry((game.key(state), game.to_move(state))).or_insert_with(|| game.slow_win(state)).as_deref()
    }
}
