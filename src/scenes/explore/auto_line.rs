//! The start of the best line, which opens by itself for as long as the whole tree reads as well as before.

use plytree_core::tree::NodeId;

use super::Explorer;
use crate::boards::Board;
use crate::jobs::Searches;
use crate::scenes::Context;
use crate::ui::tree_view::Legibility;

#[derive(Default)]
pub(super) struct AutoLine {
    nodes: Vec<NodeId>,
    /// Those of them that were closed before.
    opened: Vec<NodeId>,
    is_growing: bool,
    is_untouched: bool,
}

impl AutoLine {
    pub fn at(root: NodeId) -> AutoLine {
        AutoLine { nodes: vec![root], opened: Vec::new(), is_growing: true, is_untouched: true }
    }

    /// The user has taken over.
    pub fn stop(&mut self) {
        self.is_growing = false;
        self.is_untouched = false;
    }

    /// The node whose best move it waits for.
    pub fn end(&self) -> Option<NodeId> {
        if self.is_growing { self.nodes.last().copied() } else { None }
    }

    pub fn has(&self, id: NodeId) -> bool {
        self.nodes.contains(&id)
    }
}

impl<G: Board> Explorer<G> {
    pub(super) fn grow_auto_line(&mut self, searches: &Searches<G>, context: &Context) {
        self.close_refuted_guess(searches);
        while let Some(end) = self.auto_line.end() {
            let state = self.nodes.state(end);
            // Where nothing is proven it follows the guess, and draws it as any other edge.
            let next = if let Some(guess) = searches.guess(state) {
                self.middlemost_child(end, &[guess])
            } else if let Some(best) = searches.best_moves(state) {
                self.middlemost_child(end, best)
            } else {
                return;
            };
            let Some(next) = next else {
                self.auto_line.is_growing = false;
                return;
            };
            self.auto_line.nodes.push(next);
            self.auto_line.is_growing = self.nodes.has_moves(next) && self.try_to_open(next, context);
        }
    }

    /// A guess that was followed may since have been proven to lose.
    fn close_refuted_guess(&mut self, searches: &Searches<G>) {
        if !self.auto_line.is_untouched {
            return;
        }
        let is_refuted = |pair: &[NodeId]| {
            let state = self.nodes.state(pair[0]);
            let has_new_guess = searches.guess(state).is_some_and(|guess| Some(guess) != self.nodes.last_move(pair[1]));
            has_new_guess && searches.judge(state, self.nodes.state(pair[1])).is_suspect()
        };
        let Some(last_sound) = self.auto_line.nodes.windows(2).position(is_refuted) else { return };
        let refuted = self.auto_line.nodes.split_off(last_sound + 1);
        for &id in &refuted {
            self.close_unasked(id);
        }
        self.auto_line.opened.retain(|id| !refuted.contains(id));
        self.view.layout.mend(refuted);
        self.view.refit();
        self.auto_line.is_growing = true;
    }

    /// After the panel has changed its size: it gives up rows until the tree reads as well as `before`, and grows again.
    pub(super) fn refit_auto_line(&mut self, before: Legibility) {
        if !self.auto_line.is_untouched {
            return;
        }
        while self.view.legibility() < before
            && let Some(last) = self.auto_line.opened.pop()
        {
            self.close_unasked(last);
            self.view.layout.mend([last]);
        }
        self.view.refit();
        self.auto_line.nodes.retain(|&id| self.nodes.is_open(id));
        self.auto_line.is_growing = true;
    }

    /// After the moves of a row have changed places.
    pub(super) fn centre_auto_line(&mut self) {
        if self.auto_line.is_untouched {
            for &id in self.auto_line.nodes.iter().skip(1) {
                self.view.centre_children(id);
            }
        }
    }

    /// Whether the node is open afterwards.
    fn try_to_open(&mut self, id: NodeId, context: &Context) -> bool {
        if self.nodes.is_open(id) {
            return true;
        }
        let before = self.view.legibility();
        self.view.begin_motion(context.now);
        self.nodes.open(id, &mut self.view.layout);
        self.view.centre_children(id);
        let reads_well = self.view.legibility() >= before.max(Legibility::Labels);
        if reads_well {
            self.opened_unasked.push(id);
            self.auto_line.opened.push(id);
        } else {
            self.close_unasked(id);
            self.view.layout.mend([id]);
        }
        self.view.refit();
        reads_well
    }
}
