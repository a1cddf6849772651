//! Opens the best line by itself, row by row, for as long as the whole tree reads as well as before.

use plytree_core::tree::NodeId;

use super::Explorer;
use crate::boards::Board;
use crate::jobs::Oracle;
use crate::scenes::Context;
use crate::ui::tree_view::Legibility;

#[derive(Default)]
pub(super) struct Opening {
    line: Vec<NodeId>,
    is_growing: bool,
    is_untouched: bool,
}

impl Opening {
    pub fn at(root: NodeId) -> Opening {
        Opening { line: vec![root], is_growing: true, is_untouched: true }
    }

    /// The user has taken over.
    pub fn stop(&mut self) {
        (self.is_growing, self.is_untouched) = (false, false);
    }

    /// The node whose best move it waits for.
    pub fn end(&self) -> Option<NodeId> {
        self.line.last().copied().filter(|_| self.is_growing)
    }

    pub fn has(&self, id: NodeId) -> bool {
        self.line.contains(&id)
    }
}

impl<G: Board> Explorer<G> {
    pub(in crate::scenes) fn open_best_line(&mut self, oracle: &Oracle<G>, context: &Context) {
        self.close_refuted_guess(oracle);
        while let Some(end) = self.opening.end() {
            let state = self.nodes.state(end).clone();
            // Where nothing is proven it follows the guess, and draws it as any other edge.
            let guess = oracle.guess(&state);
            let Some(best) = guess.as_ref().map(std::slice::from_ref).or_else(|| oracle.best_moves(&state)) else {
                return;
            };
            let is_best = |id: &&NodeId| self.nodes.tree[**id].position.last_move.is_some_and(|mv| best.contains(&mv));
            let children = self.view.layout.children(end);
            let off_centre = |&(place, _): &(usize, &NodeId)| (2 * place + 1).abs_diff(children.len());
            let next =
                children.iter().enumerate().filter(|(_, id)| is_best(id)).min_by_key(off_centre).map(|(_, &id)| id);
            self.opening.line.extend(next);
            if !next.is_some_and(|next| self.nodes.has_moves(next) && self.try_to_open(next, context)) {
                self.opening.is_growing = false;
            }
        }
    }

    /// A guess that was followed may since have been proven to lose.
    fn close_refuted_guess(&mut self, oracle: &Oracle<G>) {
        let is_refuted = |pair: &[NodeId]| {
            let [state, next] = [pair[0], pair[1]].map(|id| self.nodes.state(id));
            oracle.guess(state).is_some_and(|guess| Some(guess) != self.nodes.tree[pair[1]].position.last_move)
                && oracle.judge(state, next).is_suspect()
        };
        let Some(last) = self.opening.line.windows(2).position(is_refuted).filter(|_| self.opening.is_untouched) else {
            return;
        };
        let left = self.opening.line.split_off(last + 1);
        for &id in &left {
            self.nodes.close(id, &mut self.view.layout);
            self.view.layout.set_lean(id, 0.0);
        }
        self.view.layout.mend(left);
        self.view.refit();
        self.opening.is_growing = true;
    }

    /// After the moves of a row have changed places.
    pub(super) fn centre_opening(&mut self) {
        for &id in self.opening.line.iter().skip(1).filter(|_| self.opening.is_untouched) {
            self.view.centre_children(id);
        }
    }

    fn try_to_open(&mut self, id: NodeId, context: &Context) -> bool {
        if self.nodes.tree[id].is_open() {
            return true;
        }
        let before = self.view.legibility();
        self.view.begin_motion(context.now);
        self.nodes.open(id, &mut self.view.layout);
        self.view.centre_children(id);
        let reads_well = self.view.legibility() >= before.max(Legibility::Labels);
        if reads_well {
            self.opened_unasked.push(id);
        } else {
            self.nodes.close(id, &mut self.view.layout);
            self.view.layout.set_lean(id, 0.0);
            self.view.layout.mend([id]);
        }
        self.view.refit();
        reads_well
    }
}
