//! The part of a game tree that has been opened. A node is made only when it is first shown.

use plytree_core::Player;
use plytree_core::search::{FEW_MOVES, Position};
use plytree_core::tree::{NodeId, Tree};
use plytree_draw::layout::Layout;
use plytree_tasks::graph::first_mirror_images;
use plytree_tasks::knowledge::Ranked;

use crate::boards::Board;

/// How many of a board's likely moves are shown until a search has ranked them.
const LIKELY_MOVES: usize = 5;

pub struct ExploredNode<G: Board> {
    position: Position<G>,
    /// How many times it has been asked for children: the first page has the moves that matter. 0 while it is closed.
    pages: usize,
    ranked: Option<Ranked<G>>,
    /// How many mirror images it stands for, itself included.
    pub images: usize,
    /// For a "+N more" node, N.
    pub more: Option<usize>,
}

impl<G: Board> ExploredNode<G> {
    fn new(position: Position<G>, more: Option<usize>) -> Self {
        Self { position, pages: 0, ranked: None, images: 1, more }
    }
}

/// A node's moves, the most important first.
struct OrderedMoves<M> {
    moves: Vec<M>,
    /// For each, how many mirror images it stands for.
    images: Vec<usize>,
    /// How many of them make its first page.
    first_page: usize,
}

pub struct Nodes<G: Board> {
    pub game: G,
    pub tree: Tree<ExploredNode<G>>,
    pub folds_mirrors: bool,
    /// The nodes from the start to the position on the board. These are never folded or paged away.
    pub played: Vec<NodeId>,
}

impl<G: Board> Nodes<G> {
    pub fn new(game: G, start: G::State) -> Self {
        let tree = Tree::new(ExploredNode::new(Position::root(start), None));
        Self { game, played: vec![tree.root()], tree, folds_mirrors: false }
    }

    pub fn state(&self, id: NodeId) -> &G::State {
        &self.tree[id].position.state
    }

    /// The move into a node. The start and a "+N more" node have none.
    pub fn last_move(&self, id: NodeId) -> Option<G::Move> {
        self.tree[id].position.last_move
    }

    /// Who was to move in a node's parent.
    pub fn author(&self, id: NodeId) -> Option<Player> {
        let parent = self.tree.parent(id)?;
        Some(self.game.to_move(self.state(parent)))
    }

    /// The node of the position on the board.
    pub fn current(&self) -> NodeId {
        self.played[self.played.len() - 1]
    }

    pub fn is_played(&self, id: NodeId) -> bool {
        // Each node is newer than its parent, so the list is in order.
        self.played.binary_search_by_key(&id.index(), |node| node.index()).is_ok()
    }

    pub fn is_open(&self, id: NodeId) -> bool {
        self.tree[id].pages > 0
    }

    /// Whether it is a "+N more" node.
    pub fn is_more(&self, id: NodeId) -> bool {
        self.tree[id].more.is_some()
    }

    /// Whether `id` is `top` or lies below it.
    pub fn is_under(&self, id: NodeId, top: NodeId) -> bool {
        self.tree.ancestors(id).any(|above| above == top)
    }

    pub fn has_moves(&self, id: NodeId) -> bool {
        !self.is_more(id) && self.game.outcome(self.state(id)).is_none()
    }

    /// The child by a legal move, or with `None` the one that says "+N more".
    pub fn child(&mut self, id: NodeId, mv: Option<G::Move>) -> NodeId {
        if let Some(&known) = self.tree.children(id).iter().find(|&&child| self.last_move(child) == mv) {
            return known;
        }
        let node = match mv {
            Some(mv) => ExploredNode::new(self.tree[id].position.after(&self.game, mv), None),
            None => ExploredNode::new(Position::root(self.state(id).clone()), Some(0)),
        };
        self.tree.add(id, node)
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

    /// Works out which of a node's children are shown.
    pub fn refresh(&mut self, id: NodeId, layout: &mut Layout) {
        if !self.is_open(id) || !self.has_moves(id) {
            return layout.set_children(id, Vec::new());
        }
        let played = self.moves_to(id, |child| self.is_played(child));
        let opened = self.moves_to(id, |child| self.is_open(child));
        let mut ordered = self.ordered_moves(id);
        if self.folds_mirrors {
            ordered = self.folded(id, ordered, &played);
        }
        let total = ordered.moves.len();
        let mut limit = ordered.first_page + (self.tree[id].pages - 1) * FEW_MOVES;
        // One node more takes no more room than "+1 more".
        if total == limit + 1 {
            limit = total;
        }

        let mut shown = Vec::new();
        for (place, mv) in ordered.moves.into_iter().enumerate() {
            if place < limit || played.contains(&mv) || opened.contains(&mv) {
                let child = self.child(id, Some(mv));
                self.tree[child].images = ordered.images[place];
                shown.push(child);
            }
        }
        let shows_rest = self.tree[id].ranked.as_ref().is_none_or(|ranked| ranked.shows_rest);
        if shown.len() < total && shows_rest {
            let rest = self.child(id, None);
            self.tree[rest].more = Some(total - shown.len());
            shown.push(rest);
        }
        layout.set_children(id, shown);
    }

    /// The moves to those of a node's children that are wanted.
    fn moves_to(&self, id: NodeId, is_wanted: impl Fn(NodeId) -> bool) -> Vec<G::Move> {
        let children = self.tree.children(id).iter().copied();
        children.filter(|&child| is_wanted(child)).filter_map(|child| self.last_move(child)).collect()
    }

    fn ordered_moves(&self, id: NodeId) -> OrderedMoves<G::Move> {
        let mut others = self.game.moves(self.state(id));
        let ranked = self.tree[id].ranked.as_ref();
        let mut moves = match ranked {
            Some(ranked) => ranked.moves.clone(),
            None if others.len() > FEW_MOVES => self.game.likely_moves(self.state(id)),
            None => Vec::new(),
        };
        let first_page =
            if moves.is_empty() { FEW_MOVES } else { ranked.map_or(LIKELY_MOVES, |ranked| ranked.leading) };
        others.retain(|mv| !moves.contains(mv));
        moves.append(&mut others);
        OrderedMoves { images: vec![1; moves.len()], moves, first_page }
    }

    /// One of each set of mirror images: the first, or that which was played.
    fn folded(&self, id: NodeId, all: OrderedMoves<G::Move>, played: &[G::Move]) -> OrderedMoves<G::Move> {
        let mut kept = OrderedMoves { moves: Vec::new(), images: Vec::new(), first_page: 0 };
        // For each move so far, the place in `kept` of its set.
        let mut sets: Vec<usize> = Vec::new();
        for (place, first) in first_mirror_images(&self.game, self.state(id), &all.moves).into_iter().enumerate() {
            let mv = all.moves[place];
            if first == place {
                sets.push(kept.moves.len());
                kept.moves.push(mv);
                kept.images.push(1);
            } else {
                let set = sets[first];
                sets.push(set);
                kept.images[set] += 1;
                if played.contains(&mv) {
                    kept.moves[set] = mv;
                }
            }
            if place < all.first_page {
                kept.first_page = kept.moves.len();
            }
        }
        // A page that nothing has ranked is filled up again.
        if all.first_page == FEW_MOVES {
            kept.first_page = FEW_MOVES;
        }
        kept
    }
}
