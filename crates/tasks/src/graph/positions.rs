//! Finds a game's positions and the moves between them, level by level.

use plytree_core::search::{Position, map_entry_bytes};
use plytree_core::tree::{NodeId, Tree};
use plytree_core::{Game, Player};
use rustc_hash::FxHashMap;

use super::fold_moves;

const MOST_EDGES_PER_NODE: usize = 20;

/// Which positions count as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sameness {
    /// Those that other moves lead to. Otherwise only a position's own children are compared.
    pub merges: bool,
    /// Mirror images.
    pub folds: bool,
}

impl Sameness {
    /// A plain tree.
    pub const NONE: Sameness = Sameness { merges: false, folds: false };

    pub(super) fn key<G: Game>(self, game: &G, state: &G::State) -> G::Key {
        if self.folds { game.folded_key(state) } else { game.key(state) }
    }

    pub(super) fn identity<G: Game>(self, game: &G, state: &G::State) -> Identity<G::Key> {
        Identity { key: self.key(game, state), mover: game.to_move(state) }
    }

    pub(super) fn moves<G: Game>(self, game: &G, state: &G::State) -> Vec<G::Move> {
        let mut moves = game.moves(state);
        if self.folds {
            fold_moves(game, state, &mut moves);
        }
        moves
    }
}

/// Whole levels are added for as long as all of these hold, and the first in any case.
#[derive(Clone, Copy)]
pub struct Extent {
    pub depth: usize,
    pub most_nodes: usize,
    pub widest_level: usize,
    pub most_bytes: usize,
}

impl Extent {
    pub const WHOLE: Extent =
        Extent { depth: usize::MAX, most_nodes: usize::MAX, widest_level: usize::MAX, most_bytes: usize::MAX };
}

#[derive(Clone, Copy)]
pub struct MoveEdge<M> {
    pub from: NodeId,
    pub to: NodeId,
    pub mv: M,
}

pub struct PositionGraph<G: Game> {
    /// Each position, under the one from which it is reached soonest.
    pub tree: Tree<Position<G>>,
    /// In the order of the positions that they leave.
    pub edges: Vec<MoveEdge<G::Move>>,
    /// How many levels lie below the root.
    pub depth: usize,
    /// How many positions have had their moves added. They are the first.
    opened: usize,
    pub(super) sameness: Sameness,
}

/// A key does not say whose turn it is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Identity<K> {
    key: K,
    mover: Player,
}

/// A move that a graph may leave out.
pub(super) struct Candidate<'a, G: Game> {
    pub from: &'a G::State,
    /// Among that position's moves.
    pub place: usize,
    pub to: &'a G::State,
}

type Filter<'a, G> = &'a dyn Fn(&Candidate<G>) -> bool;
type KnownPositions<G> = FxHashMap<Identity<<G as Game>::Key>, NodeId>;

/// A level before it is known to fit.
struct Level<M> {
    /// A new position is kept as the edge that first leads to it, which is smaller.
    new_positions: Vec<MoveEdge<M>>,
    edges: Vec<MoveEdge<M>>,
}

impl<G: Game> PositionGraph<G> {
    pub fn new(game: &G, root: &G::State, sameness: Sameness, extent: Extent) -> Self {
        Self::filtered(game, root, sameness, extent, &|_| true)
    }

    /// With only the moves that it `keeps`.
    pub(super) fn filtered(game: &G, root: &G::State, sameness: Sameness, extent: Extent, keeps: Filter<G>) -> Self {
        let tree = Tree::new(Position::root(root.clone()));
        let mut graph = PositionGraph { tree, edges: Vec::new(), depth: 0, opened: 0, sameness };
        let mut known = KnownPositions::<G>::default();
        while graph.depth < extent.depth && graph.opened < graph.tree.node_count() {
            if !game.recurs_across_plies() {
                known.clear();
            }
            let Some(level) = graph.next_level(game, extent, keeps, &mut known) else { break };
            graph.add_level(game, level);
        }
        graph
    }

    /// `None` if it does not fit.
    fn next_level(
        &self,
        game: &G,
        extent: Extent,
        keeps: Filter<G>,
        known: &mut KnownPositions<G>,
    ) -> Option<Level<G::Move>> {
        let mut level = Level { new_positions: Vec::new(), edges: Vec::new() };
        for from in self.unopened() {
            let state = &self.tree[from].state;
            for (place, mv) in self.sameness.moves(game, state).into_iter().enumerate() {
                let child = game.play(state, mv);
                if !keeps(&Candidate { from: state, place, to: &child }) {
                    continue;
                }
                let next_id = NodeId::from_index(self.tree.node_count() + level.new_positions.len());
                let mut edge = MoveEdge { from, to: next_id, mv };
                if self.sameness.merges {
                    edge.to = *known.entry(self.sameness.identity(game, &child)).or_insert(next_id);
                }
                if edge.to == next_id {
                    level.new_positions.push(edge);
                }
                level.edges.push(edge);
            }
            if self.depth > 0 && !self.has_room_for(game, &level, known.len(), extent) {
                return None;
            }
        }
        Some(level)
    }

    fn has_room_for(&self, game: &G, level: &Level<G::Move>, keys: usize, extent: Extent) -> bool {
        /// A node's parent, its list of children, and its places in other lists.
        const LINK_BYTES: usize = 80;
        let width = level.new_positions.len();
        let nodes = self.tree.node_count() + width;
        let edges = self.edges.len() + level.edges.len();
        // About the most that it holds while it is built.
        let bytes = nodes * (size_of::<Position<G>>() + game.heap_bytes() + LINK_BYTES)
            + edges * 2 * size_of::<MoveEdge<G::Move>>()
            + keys * (map_entry_bytes::<(Identity<G::Key>, NodeId)>() + game.heap_bytes());
        width <= extent.widest_level
            && width <= extent.most_nodes.saturating_sub(self.tree.node_count())
            && edges <= extent.most_nodes.saturating_mul(MOST_EDGES_PER_NODE)
            && bytes <= extent.most_bytes
    }

    fn add_level(&mut self, game: &G, level: Level<G::Move>) {
        self.opened = self.tree.node_count();
        self.depth += 1;
        for edge in level.new_positions {
            let child = self.tree[edge.from].after(game, edge.mv);
            self.tree.add(edge.from, child);
        }
        self.edges.extend(level.edges);
    }

    fn unopened(&self) -> impl Iterator<Item = NodeId> + use<G> {
        (self.opened..self.tree.node_count()).map(NodeId::from_index)
    }

    /// No move is left out.
    pub fn is_whole(&self, game: &G) -> bool {
        self.unopened().all(|id| game.outcome(&self.tree[id].state).is_some())
    }
}
