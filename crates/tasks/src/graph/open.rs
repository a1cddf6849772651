//! A part of a game's graph, which the user opens and closes a position at a time.

use plytree_core::Game;
use plytree_core::tree::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::positions::{Candidate, Identity};
use super::{Extent, PositionGraph, Sameness};

/// How many more of a position's moves one click shows.
const MOVES_PER_CLICK: usize = 32;

pub(super) type Identities<G> = FxHashSet<Identity<<G as Game>::Key>>;

pub struct OpenGraph<G: Game> {
    /// The positions that are shown, with every move between two of them. A change may give them new ids.
    pub positions: PositionGraph<G>,
    /// What is shown without being asked for.
    first: Identities<G>,
    /// For each position that the user has opened, how many of its moves they have asked for.
    opened: FxHashMap<Identity<G::Key>, usize>,
    /// By node index: some of its moves are not shown.
    has_more: Vec<bool>,
}

impl<G: Game> OpenGraph<G> {
    pub(super) fn showing(game: &G, root: &G::State, sameness: Sameness, first: Identities<G>) -> Self {
        let positions = graph_of(game, root, sameness, &first);
        let has_more = positions.with_moves_left_out(game);
        OpenGraph { positions, first, opened: FxHashMap::default(), has_more }
    }

    pub fn has_more(&self, id: NodeId) -> bool {
        self.has_more[id.index()]
    }

    /// Shows more of a position's moves, or with none left closes what the user opened. Gives the position's new id.
    pub fn toggle(&mut self, game: &G, id: NodeId) -> NodeId {
        let identity = self.positions.identity(game, id);
        if self.has_more(id) {
            *self.opened.entry(identity).or_default() += MOVES_PER_CLICK;
        } else if self.opened.remove(&identity).is_none() {
            return id;
        }
        let toggled = self.positions.identity(game, id);
        let root = self.positions.tree[self.positions.tree.root()].state.clone();
        let sameness = self.positions.sameness;

        // First the positions, and then all the moves between them: a new position may have an old parent too.
        let is_asked_for = |candidate: &Candidate<G>| {
            let child = sameness.identity(game, candidate.to);
            let asked = self.opened.get(&sameness.identity(game, candidate.from)).copied().unwrap_or(0);
            candidate.place < asked || self.first.contains(&child) || self.opened.contains_key(&child)
        };
        let reached = PositionGraph::filtered(game, &root, sameness, Extent::WHOLE, &is_asked_for);
        self.positions = graph_of(game, &root, sameness, &reached.identities(game, reached.tree.ids()));
        self.has_more = self.positions.with_moves_left_out(game);

        let tree = &self.positions.tree;
        tree.ids().find(|&id| self.positions.identity(game, id) == toggled).unwrap_or(tree.root())
    }
}

/// These positions, and every move between two of them.
pub(super) fn graph_of<G: Game>(
    game: &G,
    root: &G::State,
    sameness: Sameness,
    shown: &Identities<G>,
) -> PositionGraph<G> {
    let is_shown = |candidate: &Candidate<G>| shown.contains(&sameness.identity(game, candidate.to));
    PositionGraph::filtered(game, root, sameness, Extent::WHOLE, &is_shown)
}

impl<G: Game> PositionGraph<G> {
    fn identity(&self, game: &G, id: NodeId) -> Identity<G::Key> {
        self.sameness.identity(game, &self.tree[id].state)
    }

    pub(super) fn identities(&self, game: &G, ids: impl IntoIterator<Item = NodeId>) -> Identities<G> {
        ids.into_iter().map(|id| self.identity(game, id)).collect()
    }

    /// By node index.
    fn with_moves_left_out(&self, game: &G) -> Vec<bool> {
        let mut shown = vec![0; self.tree.node_count()];
        for edge in &self.edges {
            shown[edge.from.index()] += 1;
        }
        let all = |id: NodeId| self.sameness.moves(game, &self.tree[id].state).len();
        self.tree.ids().map(|id| shown[id.index()] < all(id)).collect()
    }
}
