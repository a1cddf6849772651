//! The live game tree: beside the board, or in the whole window.

mod advice;
mod auto_line;
mod best_line;
mod details;
mod export;
mod follow;
mod input;
mod merged;
mod nodes;
mod painter;
mod pane;
mod searches;

use auto_line::AutoLine;
use best_line::BestLine;
use merged::Merged;
use nodes::Nodes;
pub(super) use pane::Sources;
use plytree_core::tree::NodeId;

use crate::boards::Board;
use crate::ui::tree_view::TreeView;
use crate::ui::{Side, ViewAction};

#[derive(Clone, Copy, Debug, PartialEq)]
enum ExploreAction {
    ToggleSelected,
    Step(Side),
    ZoomIn,
    ZoomOut,
    Fit,
    BestLine,
}

impl ViewAction for ExploreAction {}

/// What the tree's buttons ask of the scene round it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TreeRequest {
    OpenMenu,
    Enlarge,
    PlayFromHere,
    ToggleMerging,
    ToggleMirrors,
    ToggleRoot,
}

impl ViewAction for TreeRequest {}

pub struct Explorer<G: Board> {
    nodes: Nodes<G>,
    view: TreeView,
    selected: NodeId,
    /// Opened for the position on the board, to be closed when that changes.
    opened_unasked: Vec<NodeId>,
    auto_line: AutoLine,
    best_line: BestLine,
    /// The user has asked for each position once.
    pub(super) merges: bool,
    /// It takes the tree's place, unless the root has too many moves.
    merged: Option<Merged<G>>,
}

impl<G: Board> Explorer<G> {
    pub(super) fn new(game: G, start: G::State) -> Self {
        let nodes = Nodes::new(game, start);
        let root = nodes.tree.root();
        let view = TreeView::new(root, nodes.game.style().narrowest_node);
        Self {
            nodes,
            view,
            selected: root,
            opened_unasked: Vec::new(),
            auto_line: AutoLine::default(),
            best_line: BestLine::off(root),
            merges: false,
            merged: None,
        }
    }

    fn fit(&mut self) {
        let children = self.view.layout.children(self.selected);
        let middle = children.get(children.len() / 2).copied();
        self.view.fit(middle.unwrap_or(self.selected));
    }

    /// The moves from the start to the selected node, unless that is on the board already.
    pub(super) fn selected_line(&self) -> Option<Vec<G::Move>> {
        if self.selected == self.nodes.current() || self.nodes.is_more(self.selected) {
            return None;
        }
        let path = self.nodes.tree.path(self.selected);
        Some(path.into_iter().filter_map(|id| self.nodes.last_move(id)).collect())
    }

    /// While the best line or a proof is walked: the selected position, and the moves from the start to it.
    pub(super) fn walked(&self) -> Option<(&G::State, Vec<G::Move>)> {
        if !self.best_line.has(self.selected) || !self.nodes.is_under(self.selected, self.nodes.current()) {
            return None;
        }
        Some((self.nodes.state(self.selected), self.selected_line()?))
    }

    /// The move on the board that a node stands for, if it stands for one.
    pub(super) fn move_at(&self, id: NodeId) -> Option<G::Move> {
        let children = self.nodes.tree.children(self.nodes.current());
        if children.contains(&id) { self.nodes.last_move(id) } else { None }
    }

    /// Of the children that are shown, the one by a move among `moves`. Of several, that nearest the middle keeps a
    /// line straight.
    fn middlemost_child(&self, id: NodeId, moves: &[G::Move]) -> Option<NodeId> {
        let children = self.view.layout.children(id);
        let is_wanted = |&place: &usize| self.nodes.last_move(children[place]).is_some_and(|mv| moves.contains(&mv));
        let off_centre = |&place: &usize| (2 * place + 1).abs_diff(children.len());
        let place = (0..children.len()).filter(is_wanted).min_by_key(off_centre)?;
        Some(children[place])
    }

    /// Closes a node that opened by itself. Follow it with `Layout::mend`.
    fn close_unasked(&mut self, id: NodeId) {
        self.nodes.close(id, &mut self.view.layout);
        self.view.layout.set_lean(id, 0.0);
    }

    /// Opens nodes depth first until `count` are shown, and looks at the first finished game.
    /// For measuring a big tree.
    pub fn open_many(&mut self, count: usize) {
        self.auto_line.stop();
        let mut waiting = vec![self.view.root()];
        let mut opened = Vec::new();
        let mut shown = 1;
        while shown < count
            && let Some(id) = waiting.pop()
        {
            self.nodes.open(id, &mut self.view.layout);
            let children = self.view.layout.children(id);
            shown += children.len();
            waiting.extend(children.iter().rev());
            opened.push(id);
        }
        self.view.layout.mend(opened.iter().copied());
        self.view.stop_motion();
        let first_ending = opened.into_iter().find(|&id| !self.nodes.has_moves(id));
        self.view.fit(first_ending.unwrap_or(self.selected));
    }
}
