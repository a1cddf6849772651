//! Plain minimax over the program's own evaluation.

use rustc_hash::FxHashMap;

use super::positions::{Identity, identity};
use super::standard::{Viewpoint, Worths};
use crate::Game;

/// What is remembered is dropped beyond this, and asked again if it is needed.
const MOST_REMEMBERED: usize = 500_000;

/// Gives the program's value for a position, with the depth that remains.
pub(super) type Evaluate<'a, G> = dyn FnMut(&<G as Game>::State, u32) -> Option<f64> + 'a;

/// How the search goes. A hint tries other ways than the right one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Plan {
    pub viewpoint: Viewpoint,
    /// It evaluates where this much depth remains, which should be none.
    pub unused_depth: u32,
}

pub(super) struct Minimax<G: Game> {
    game: G,
    plan: Plan,
    /// As the program gave them, by the depth that it was told.
    leaves: FxHashMap<(Identity<G>, u32), f64>,
    /// For the player to move, under `plan`.
    inner: FxHashMap<(Identity<G>, u32), f64>,
}

impl<G: Game> Minimax<G> {
    pub fn new(game: G) -> Self {
        let plan = Plan { viewpoint: Viewpoint::Mover, unused_depth: 0 };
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
        self.expand(state, depth, evaluate)
    }

    fn expand(&mut self, state: &G::State, depth: u32, evaluate: &mut Evaluate<G>) -> Option<Worths<G::Move>> {
        let (mover, moves) = (self.game.to_move(state), self.game.moves(state));
        let worth = |mv: G::Move| {
            let next = self.game.play(state, mv);
            let value = self.value(&next, depth - 1, evaluate)?;
            Some((mv, Viewpoint::Always(mover).turn(value, self.game.to_move(&next))))
        };
        moves.into_iter().map(worth).collect::<Option<_>>().map(Worths)
    }

    fn value(&mut self, state: &G::State, depth: u32, evaluate: &mut Evaluate<G>) -> Option<f64> {
        let is_over = self.game.outcome(state).is_some();
        if is_over || depth <= self.plan.unused_depth {
            let key = (identity(&self.game, state), if is_over { depth } else { 0 });
            let value = self.leaves.get(&key).copied().or_else(|| evaluate(state, key.1))?;
            self.leaves.insert(key, value);
            return Some(self.plan.viewpoint.turn(value, self.game.to_move(state)));
        }
        let key = (identity(&self.game, state), depth);
        let value = self.inner.get(&key).copied().or_else(|| Some(self.expand(state, depth, evaluate)?.best()))?;
        self.inner.insert(key, value);
        Some(value)
    }
}
