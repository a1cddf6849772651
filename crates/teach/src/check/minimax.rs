//! Plain minimax over the program's own evaluation.

use plytree_core::{Game, Notation, Player};
use rustc_hash::FxHashMap;

use super::bugs::passless::Stuck;
use super::criteria::{MoveValue, MoveValues, Perspective, value_for};
use super::positions::{PositionKey, key_of};

/// A cache is emptied beyond this, and its positions are asked again if they are needed.
const MOST_CACHED: usize = 500_000;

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
    /// As the rules do if they give the turn to the other player whatever happens.
    HandedOver,
}

impl ExtraTurn {
    /// The position that the program takes a move to lead to, and whom it takes to choose there.
    pub fn after<G: Notation>(self, game: &G, state: &G::State, mv: G::Move, chooser: Player) -> (G::State, Player) {
        let next = game.play(state, mv);
        let mover = game.to_move(&next);
        match self {
            ExtraTurn::Heeded => (next, mover),
            ExtraTurn::HandedOver if mover == chooser => (with_other_mover(game, &next).unwrap_or(next), mover.other()),
            _ => (next, chooser.other()),
        }
    }
}

/// In a game whose positions are written with the player to move at their end.
fn with_other_mover<G: Notation>(game: &G, state: &G::State) -> Option<G::State> {
    let [mover, other] =
        [game.to_move(state), game.to_move(state).other()].map(|player| game.players()[player.index()]);
    game.read_position(&format!("{}{other}", game.write_position(state).strip_suffix(mover)?)).ok()
}

/// How the search goes. A hint tries other ways than the right one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Plan {
    pub perspective: Perspective,
    /// It evaluates where this much depth remains, which should be none.
    pub unused_depth: u32,
    pub extra_turn: ExtraTurn,
    /// What it does in place of a pass.
    pub stuck: Option<Stuck>,
}

impl Plan {
    pub fn right(perspective: Perspective) -> Plan {
        Plan { perspective, unused_depth: 0, extra_turn: ExtraTurn::Heeded, stuck: None }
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

/// All that a program is told about a leaf.
#[derive(PartialEq, Eq, Hash)]
struct LeafKey<Key> {
    position: PositionKey<Key>,
    root: Player,
    depth: u32,
}

#[derive(PartialEq, Eq, Hash)]
struct InnerKey<Key> {
    position: PositionKey<Key>,
    level: Level,
}

pub(super) struct Minimax<G: Game> {
    game: G,
    plan: Plan,
    /// As the program gave them.
    leaves: FxHashMap<LeafKey<G::Key>, f64>,
    /// For the chooser, under `plan`.
    inner: FxHashMap<InnerKey<G::Key>, f64>,
}

impl<G: Notation> Minimax<G> {
    pub fn new(game: G) -> Self {
        let plan = Plan::right(Perspective::Mover);
        Minimax { game, plan, leaves: FxHashMap::default(), inner: FxHashMap::default() }
    }

    /// `depth` is more than the plan leaves unused.
    pub fn search(
        &mut self,
        state: &G::State,
        depth: u32,
        plan: Plan,
        evaluate: &mut Evaluate<G>,
    ) -> Option<MoveValues<G::Move>> {
        if self.leaves.len() > MOST_CACHED {
            self.leaves.clear();
        }
        if self.plan != plan || self.inner.len() > MOST_CACHED {
            self.inner.clear();
        }
        self.plan = plan;
        let root = self.game.to_move(state);
        let level = Level { root, chooser: root, depth };
        if let Some(pass) = plan.stuck.and(self.game.forced_pass(state)) {
            return Some(MoveValues {
                moves: vec![MoveValue { mv: pass, value: self.value(state, level, evaluate)? }],
            });
        }
        self.expand(state, level, evaluate)
    }

    /// The program's value, as it gave it.
    pub fn leaf(&mut self, state: &G::State, root: Player, depth: u32, evaluate: &mut Evaluate<G>) -> Option<f64> {
        // Only a finished game is told the depth that remains.
        let depth = if self.game.outcome(state).is_some() { depth } else { 0 };
        let key = LeafKey { position: key_of(&self.game, state), root, depth };
        if let Some(&value) = self.leaves.get(&key) {
            return Some(value);
        }
        let value = evaluate(state, root, depth)?;
        self.leaves.insert(key, value);
        Some(value)
    }

    fn expand(&mut self, state: &G::State, level: Level, evaluate: &mut Evaluate<G>) -> Option<MoveValues<G::Move>> {
        let mut moves = Vec::new();
        for mv in self.game.moves(state) {
            let (next, chooser) = self.plan.extra_turn.after(&self.game, state, mv, level.chooser);
            let below = Level { root: level.root, chooser, depth: level.depth - 1 };
            let value = self.value(&next, below, evaluate)?;
            moves.push(MoveValue { mv, value: value_for(level.chooser, value, chooser) });
        }
        Some(MoveValues { moves })
    }

    /// For the level's chooser.
    fn value(&mut self, state: &G::State, level: Level, evaluate: &mut Evaluate<G>) -> Option<f64> {
        let stuck = self.plan.stuck.filter(|_| level.depth > 0 && self.game.forced_pass(state).is_some());
        if stuck == Some(Stuck::Loses) {
            return Some(f64::NEG_INFINITY);
        }
        if self.game.outcome(state).is_some() || level.depth <= self.plan.unused_depth || stuck.is_some() {
            let mover = self.game.to_move(state);
            let given = self.leaf(state, level.root, level.depth, evaluate)?;
            let for_mover = self.plan.perspective.convert(given, mover);
            let owner = if self.plan.extra_turn == ExtraTurn::Negated { level.chooser } else { mover };
            return Some(value_for(level.chooser, for_mover, owner));
        }
        let key = InnerKey { position: key_of(&self.game, state), level };
        if let Some(&value) = self.inner.get(&key) {
            return Some(value);
        }
        let value = self.expand(state, level, evaluate)?.best();
        self.inner.insert(key, value);
        Some(value)
    }
}
