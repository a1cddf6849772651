//! What the tree asks of the searches, and how their answers order its moves.

use plytree_core::tree::NodeId;

use super::Explorer;
use crate::boards::Board;
use crate::jobs::{Searches, Task};
use crate::scenes::Context;

impl<G: Board> Explorer<G> {
    /// What the searches should find out for the nodes in sight, the most pressing first.
    pub(in crate::scenes) fn wants(&self, searches: &Searches<G>, shows_values: bool) -> Vec<(&G::State, Task)> {
        let mut wanted = Vec::new();
        for id in [self.view.root(), self.selected] {
            wanted.push((self.nodes.state(id), Task::Count));
        }
        if let Some(merged) = &self.merged {
            if shows_values {
                wanted.extend(merged.to_analyse(searches).into_iter().map(|state| (state, Task::Analyze)));
            }
            return wanted;
        }
        if shows_values {
            for id in self.view.nodes_in_sight() {
                let state = self.nodes.state(id);
                if searches.follow_up(state) == Some(Task::Estimate) {
                    wanted.push((state, Task::Estimate));
                }
            }
        }
        for id in self.to_analyse(searches, shows_values) {
            wanted.push((self.nodes.state(id), Task::Analyze));
        }
        wanted
    }

    fn to_analyse(&self, searches: &Searches<G>, shows_values: bool) -> Vec<NodeId> {
        let mut ids: Vec<NodeId> = self.best_line.next_few().filter(|&id| self.nodes.has_moves(id)).collect();
        if !shows_values {
            return ids;
        }
        ids.push(self.selected);
        if let Some(end) = self.auto_line.end() {
            ids.push(end);
        }
        for id in self.view.nodes_in_sight() {
            let state = self.nodes.state(id);
            let is_answered =
                if self.nodes.is_more(id) { searches.ranked(state).is_some() } else { searches.value(state).is_some() };
            if !is_answered {
                // One analysis of the parent values all its children.
                let parent = self.nodes.tree.parent(id).filter(|_| id != self.view.root());
                ids.push(parent.unwrap_or(id));
            }
        }
        ids
    }

    /// Opens and orders the tree by what the searches have found so far.
    pub(in crate::scenes) fn take_answers(&mut self, searches: &Searches<G>, context: &Context) {
        if !self.is_merged() {
            self.grow_best_line(searches, context);
            self.rank(searches, context);
            self.grow_auto_line(searches, context);
        }
    }

    /// Puts first the moves that matter, in the nodes in sight. With the values hidden that would give them away.
    fn rank(&mut self, searches: &Searches<G>, context: &Context) {
        let ranking = |state: &G::State| searches.ranked(state).filter(|_| context.settings.shows_values);
        let mut stale: Vec<NodeId> = Vec::new();
        for parent in self.view.nodes_in_sight().filter_map(|id| self.nodes.tree.parent(id)) {
            let is_ranked =
                self.best_line.has(parent) || self.nodes.is_ranked_as(parent, ranking(self.nodes.state(parent)));
            if !is_ranked && !stale.contains(&parent) {
                stale.push(parent);
            }
        }
        if stale.is_empty() {
            return;
        }
        // Nodes that glided past each other would write over each other.
        self.view.stop_motion();
        for &id in &stale {
            let ranked = ranking(self.nodes.state(id));
            self.nodes.rank(id, ranked, &mut self.view.layout);
        }
        self.view.layout.mend(stale);
        self.centre_played_line();
        self.centre_auto_line();
        let shown = self.nodes.tree.ancestors(self.selected).find(|&id| self.view.is_shown(id));
        self.selected = shown.unwrap_or(self.view.root());
        self.view.refit();
    }
}
