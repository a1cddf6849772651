//! The part of a game tree that has been opened. It grows from the start, one node at a time.

use rustc_hash::FxHashMap;

use crate::Game;
use crate::search::Position;
use crate::tree::layout::Layout;
use crate::tree::{NodeId, Tree};

/// How many children a node shows at a time; "+N more" stands for the rest.
const PAGE: usize = 12;

pub struct Node<G: Game> {
    pub position: Position<G>,
    /// How many of its children to show. None while it is closed.
    limit: usize,
    /// How many mirror images it stands for, itself included.
    pub images: usize,
    /// For a "+N more" node, N.
    pub more: Option<usize>,
}

impl<G: Game> Node<G> {
    fn new(position: Position<G>, more: Option<usize>) -> Self {
        Self { position, limit: 0, images: 1, more }
    }

    pub fn is_open(&self) -> bool {
        self.limit > 0
    }
}

pub struct Nodes<G: Game> {
    pub game: G,
    pub tree: Tree<Node<G>>,
    pub folds_mirrors: bool,
    /// The nodes from the start to the position on the board. These are never folded or paged away.
    pub played: Vec<NodeId>,
}

impl<G: Game> Nodes<G> {
    pub fn new(game: G, start: G::State) -> Self {
        let tree = Tree::new(Node::new(Position::root(start), None));
        Self { game, played: vec![tree.root()], tree, folds_mirrors: false }
    }

    pub fn state(&self, id: NodeId) -> &G::State {
        &self.tree[id].position.state
    }

    pub fn current(&self) -> NodeId {
        self.played[self.played.len() - 1]
    }

    pub fn is_played(&self, id: NodeId) -> bool {
        // Each node is newer than its parent, so the list is in order.
        self.played.binary_search_by_key(&id.index(), |node| node.index()).is_ok()
    }

    pub fn has_moves(&self, id: NodeId) -> bool {
        self.tree[id].more.is_none() && self.game.outcome(self.state(id)).is_none()
    }

    fn grow(&mut self, id: NodeId) {
        if self.tree.children(id).is_empty() && self.has_moves(id) {
            let moves = self.game.moves(self.state(id));
            for &mv in &moves {
                self.tree.add(id, Node::new(self.tree[id].position.after(&self.game, mv), None));
            }
            if moves.len() > PAGE {
                self.tree.add(id, Node::new(Position::root(self.state(id).clone()), Some(0)));
            }
        }
    }

    pub fn child(&mut self, id: NodeId, mv: G::Move) -> Option<NodeId> {
        self.grow(id);
        self.tree.children(id).iter().copied().find(|&child| self.tree[child].position.last_move == Some(mv))
    }

    /// Follow each of `open`, `open_more`, `close` and `refresh` with [`Layout::mend`].
    pub fn open(&mut self, id: NodeId, layout: &mut Layout) {
        self.grow(id);
        self.tree[id].limit = self.tree[id].limit.max(PAGE);
        self.refresh(id, layout);
    }

    pub fn open_more(&mut self, id: NodeId, layout: &mut Layout) {
        self.tree[id].limit += PAGE;
        self.open(id, layout);
    }

    pub fn close(&mut self, id: NodeId, layout: &mut Layout) {
        self.tree[id].limit = 0;
        self.refresh(id, layout);
    }

    /// Works out which of a node's children are shown.
    pub fn refresh(&mut self, id: NodeId, layout: &mut Layout) {
        let limit = self.tree[id].limit;
        let children = if limit > 0 { self.tree.children(id) } else { &[] };
        let (moves, more): (Vec<NodeId>, Vec<NodeId>) =
            children.iter().partition(|&&child| self.tree[child].more.is_none());
        let mut shown = self.fold(moves);
        let total = shown.len();
        // One node more takes no more room than "+1 more".
        if total > limit + 1 {
            let kept = shown.iter().enumerate().filter(|&(place, &child)| place < limit || self.is_played(child));
            shown = kept.map(|(_, &child)| child).collect();
            for rest in more {
                self.tree[rest].more = Some(total - shown.len());
                shown.push(rest);
            }
        }
        layout.set_children(id, shown);
    }

    /// One of each set of mirror images, if those are folded.
    fn fold(&mut self, moves: Vec<NodeId>) -> Vec<NodeId> {
        let mut kept: Vec<(NodeId, usize)> = Vec::new();
        let mut places: FxHashMap<G::Key, usize> = FxHashMap::default();
        for child in moves {
            let place = if self.folds_mirrors {
                *places.entry(self.game.folded_key(self.state(child))).or_insert(kept.len())
            } else {
                kept.len()
            };
            match kept.get_mut(place) {
                Some((twin, images)) => {
                    (*twin, *images) = (if self.is_played(child) { child } else { *twin }, *images + 1)
                }
                None => kept.push((child, 1)),
            }
        }
        kept.iter().for_each(|&(child, images)| self.tree[child].images = images);
        kept.into_iter().map(|(child, _)| child).collect()
    }
}
