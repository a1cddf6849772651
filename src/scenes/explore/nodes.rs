//! The part of a game tree that has been opened. A node is made only when it is first shown.

use plytree_core::search::{FEW_MOVES, Position};
use plytree_core::tree::{NodeId, Tree};
use plytree_draw::layout::Layout;
use rustc_hash::FxHashMap;

use crate::boards::Board;
use crate::jobs::Ranked;

/// How many of a board's likely moves are shown until a search has ranked them.
const LIKELY: usize = 5;

pub struct Node<G: Board> {
    pub position: Position<G>,
    /// How many times it has been asked for children: the first page has the moves that matter. 0 while it is closed.
    pages: usize,
    ranked: Option<Ranked<G>>,
    /// How many mirror images it stands for, itself included.
    pub images: usize,
    /// For a "+N more" node, N.
    pub more: Option<usize>,
}

impl<G: Board> Node<G> {
    fn new(position: Position<G>, more: Option<usize>) -> Self {
        Self { position, pages: 0, ranked: None, images: 1, more }
    }

    pub fn is_open(&self) -> bool {
        self.pages > 0
    }
}

pub struct Nodes<G: Board> {
    pub game: G,
    pub tree: Tree<Node<G>>,
    pub folds_mirrors: bool,
    /// The nodes from the start to the position on the board. These are never folded or paged away.
    pub played: Vec<NodeId>,
}

impl<G: Board> Nodes<G> {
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

    /// The child by a legal move, or with `None` the one that says "+N more".
    pub fn child(&mut self, id: NodeId, mv: Option<G::Move>) -> NodeId {
        let known = self.tree.children(id).iter().copied().find(|&child| self.tree[child].position.last_move == mv);
        known.unwrap_or_else(|| {
            let node = match mv {
                Some(mv) => Node::new(self.tree[id].position.after(&self.game, mv), None),
                None => Node::new(Position::root(self.state(id).clone()), Some(0)),
            };
            self.tree.add(id, node)
        })
    }

    /// Follow each of `open`, `open_more`, `close`, `rank` and `refresh` with [`Layout::mend`].
    pub fn open(&mut self, id: NodeId, layout: &mut Layout) {
        self.tree[id].pages = self.tree[id].pages.max(1);
        self.refresh(id, layout);
    }

    pub fn open_more(&mut self, id: NodeId, layout: &mut Layout) {
        self.tree[id].pages += 1;
        self.refresh(id, layout);
    }

    pub fn close(&mut self, id: NodeId, layout: &mut Layout) {
        self.tree[id].pages = 0;
        self.refresh(id, layout);
    }

    pub fn is_ranked_as(&self, id: NodeId, ranked: Option<&Ranked<G>>) -> bool {
        self.tree[id].ranked.as_ref() == ranked
    }

    pub fn rank(&mut self, id: NodeId, ranked: Option<&Ranked<G>>, layout: &mut Layout) {
        self.tree[id].ranked = ranked.cloned();
        self.refresh(id, layout);
    }

    /// A node's moves, the most important first, and how many of them make its first page.
    fn order(&self, id: NodeId) -> (Vec<G::Move>, usize) {
        let mut moves = self.game.moves(self.state(id));
        let (mut first, leading) = match &self.tree[id].ranked {
            Some(ranked) => (ranked.moves.clone(), ranked.leading),
            None if moves.len() > FEW_MOVES => (self.game.likely_moves(self.state(id)), LIKELY),
            None => (Vec::new(), 0),
        };
        let leading = if first.is_empty() { FEW_MOVES } else { leading };
        moves.retain(|mv| !first.contains(mv));
        first.append(&mut moves);
        (first, leading)
    }

    /// Works out which of a node's children are shown.
    pub fn refresh(&mut self, id: NodeId, layout: &mut Layout) {
        if !self.tree[id].is_open() || !self.has_moves(id) {
            return layout.set_children(id, Vec::new());
        }
        let moves_of = |wanted: &dyn Fn(NodeId) -> bool| -> Vec<G::Move> {
            let children = self.tree.children(id).iter().filter(|&&child| wanted(child));
            children.filter_map(|&child| self.tree[child].position.last_move).collect()
        };
        let (played, opened) =
            (moves_of(&|child| self.is_played(child)), moves_of(&|child| self.tree[child].is_open()));
        let (moves, leading) = self.order(id);
        let (folded, leading) = self.fold(id, moves, leading, &played);
        let (total, limit) = (folded.len(), leading + (self.tree[id].pages - 1) * FEW_MOVES);
        let mut shown = Vec::new();
        for (place, (mv, images)) in folded.into_iter().enumerate() {
            // One node more takes no more room than "+1 more".
            if place < limit || total == limit + 1 || played.contains(&mv) || opened.contains(&mv) {
                let child = self.child(id, Some(mv));
                self.tree[child].images = images;
                shown.push(child);
            }
        }
        if shown.len() < total && self.tree[id].ranked.as_ref().is_none_or(|ranked| ranked.shows_rest) {
            let rest = self.child(id, None);
            self.tree[rest].more = Some(total - shown.len());
            shown.push(rest);
        }
        layout.set_children(id, shown);
    }

    /// One of each set of mirror images, if those are folded, with their number. Also how many then lead.
    fn fold(
        &self,
        id: NodeId,
        moves: Vec<G::Move>,
        leading: usize,
        played: &[G::Move],
    ) -> (Vec<(G::Move, usize)>, usize) {
        if !self.folds_mirrors {
            return (moves.into_iter().map(|mv| (mv, 1)).collect(), leading);
        }
        let (mut kept, mut kept_leading): (Vec<(G::Move, usize)>, usize) = (Vec::new(), 0);
        let mut places: FxHashMap<G::Key, usize> = FxHashMap::default();
        for (rank, mv) in moves.into_iter().enumerate() {
            let place = *places.entry(self.game.folded_key(&self.game.play(self.state(id), mv))).or_insert(kept.len());
            match kept.get_mut(place) {
                Some((twin, images)) => (*twin, *images) = (if played.contains(&mv) { mv } else { *twin }, *images + 1),
                None => kept.push((mv, 1)),
            }
            kept_leading = if rank < leading { kept.len() } else { kept_leading };
        }
        (kept, if leading == FEW_MOVES { leading } else { kept_leading })
    }
}
