//! Plain minimax over the program's own evaluation.

use plytree_core::{Game, Player};
use rustc_hash::FxHashMap;

use super::positions::{Identity, identity};
use super::standard::{Viewpoint, Worths};

/// What is remembered is dropped beyond this, and asked again if it is needed.
const MOST_REMEMBERED: usize = 500_000;

/// Gives the program's value for a position, in a search for that player, with the depth that remains.
pub(super) type Evaluate<'a, G> = dyn FnMut(&<G as Game>::State, Player, u32) -> Option<f64> + 'a;

/// How a search takes a move after which the same player moves again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ExtraTurn {
    Heeded,
    /// As negamax does if it negates after every move.
    Negated,
    /// As minimax does if max and min take turns whatever happens.
    Alternated,
}

/// How the search goes. A hint tries other ways than the right one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Plan {
    pub viewpoint: Viewpoint,
    /// It evaluates where this much depth remains, which should be none.
    pub unused_depth: u32,
    pub extra_turn: ExtraTurn,
}

impl Plan {
    pub fn right(viewpoint: Viewpoint) -> Plan {
        Plan { viewpoint, unused_depth: 0, extra_turn: ExtraTurn::Heeded }
    }
}

/// Where a search stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Level {
    root: Player,
    /// Whom the search takes to be to move.
    chooser: Player,
    depth: u32,
}

pub(super) struct Minimax<G: Game> {
    game: G,
    plan: Plan,
    /// As the program gave them, by the root and the depth that it was told.
    leaves: FxHashMap<(Identity<G>, Player, u32), f64>,
    /// For the chooser, under `plan`.
    inner: FxHashMap<(Identity<G>, Level), f64>,
}

impl<G: Game> Minimax<G> {
    pub fn new(game: G) -> Self {
        let plan = Plan::right(Viewpoint::Mover);
        Minimax { game, plan, leaves: FxHashMap::default(), inner: FxHashMap::default() }
    }

    /// `depth` is more than the plan leaves unused.
    pub fn worths(
        &mut self,
        state: &G::State,
        depth: u32,
        plan: Plan,
        evaluate: &mut Evaluate<G>,
    ) -> Option<Worths<G::Move>> {
        if self.leaves.len() > MOST_REMEMBERED {
            self.leaves.clear();
        }
        if std::mem::replace(&mut self.plan, plan) != plan || self.inner.len() > MOST_REMEMBERED {
            self.inner.clear();
        }
        let root = self.game.to_move(state);
        self.expand(state, Level { root, chooser: root, depth }, evaluate)
    }

    /// The program's value, as it gave it.
    pub fn leaf(&mut self, state: &G::State, root: Player, depth: u32, evaluate: &mut Evaluate<G>) -> Option<f64> {
        let told_depth = if self.game.outcome(state).is_some() { depth } else { 0 };
        let key = (identity(&self.game, state), root, told_depth);
        let value = self.leaves.get(&key).copied().or_else(|| evaluate(state, root, told_depth))?;
        self.leaves.insert(key, value);
        Some(value)
    }

    fn expand(&mut self, state: &G::State, level: Level, evaluate: &mut Evaluate<G>) -> Option<Worths<G::Move>> {
        let moves = self.game.moves(state);
        let worth = |mv: G::Move| {
            let next = self.game.play(state, mv);
            let is_heeded = self.plan.extra_turn == ExtraTurn::Heeded;
            let chooser = if is_heeded { self.game.to_move(&next) } else { level.chooser.other() };
            let value = self.value(&next, Level { chooser, depth: level.depth - 1, ..level }, evaluate)?;
            Some((mv, Viewpoint::Always(level.chooser).turn(value, chooser)))
        };
        moves.into_iter().map(worth).collect::<Option<_>>().map(Worths)
    }

    fn value(&mut self, state: &G::State, level: Level, evaluate: &mut Evaluate<G>) -> Option<f64> {
        if self.game.outcome(state).is_some() || level.depth <= self.plan.unused_depth {
            let mover = self.game.to_move(state);
            let value = self.plan.viewpoint.turn(self.leaf(state, level.root, level.depth, evaluate)?, mover);
            let owner = if self.plan.extra_turn == ExtraTurn::Negated { level.chooser } else { mover };
            return Some(Viewpoint::Always(level.chooser).turn(value, owner));
        }
        let key = (identity(&self.game, state), level);
        let value = self.inner.get(&key).copied().or_else(|| Some(self.expand(state, level, evaluate)?.best()))?;
        self.inner.insert(key, value);
        Some(value)
    }
}
