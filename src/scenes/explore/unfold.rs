//! Opens the tree by what the searches say: the moves that matter, the best line, and a proof.

use plytree_core::search::Verdict;
use plytree_core::tree::NodeId;

use super::Explorer;
use crate::boards::Board;
use crate::jobs::Oracle;
use crate::scenes::Context;

/// A proof opens by itself while it has no more loose ends than this. The rest opens as it is walked.
const WIDEST_PROOF: usize = 7;
/// A best line opens this many rows beyond those in sight, and goes on as it is followed.
const MOST_ROWS_AHEAD: usize = 100;
/// Fewer rows, if their moves add up to more than this.
const MOST_MOVES_AHEAD: usize = 50_000;

impl<G: Board> Explorer<G> {
    pub(super) fn forget_best_line(&mut self) {
        self.best_line.clear();
        self.unfolding.clear();
    }

    /// Opens a closed node of the proof as part of it. False for any other node.
    pub(super) fn walk_proof(&mut self, id: NodeId) -> bool {
        let is_due =
            self.nodes.game.is_beyond_solving() && self.best_line.contains(&id) && !self.nodes.tree[id].is_open();
        if is_due {
            (self.unfolding, self.unfolding_from) = ([id].into(), id);
        }
        is_due
    }

    pub(super) fn is_far_ahead(&self) -> bool {
        self.unfolded_moves >= MOST_MOVES_AHEAD
    }

    /// Whether a lost position's defences should wait for a click.
    fn is_too_wide(&self, id: NodeId, defences: usize) -> bool {
        let (tree, from) = (&self.nodes.tree, self.unfolding_from);
        let is_end = |&&node: &&NodeId| !tree[node].is_open() && tree.ancestors(node).any(|above| above == from);
        let is_asked = id == from || tree.parent(id) == Some(from);
        let rests = self.best_line.iter().filter(|&&node| self.view.layout.children(node).len() > 1).count();
        !is_asked && self.best_line.iter().filter(is_end).count() + rests + defences > WIDEST_PROOF
    }

    /// Puts first the moves that matter, in the nodes in sight. With the values hidden that would give them away.
    pub(in crate::scenes) fn rank(&mut self, oracle: &Oracle<G>, context: &Context) {
        let ranking = |id: NodeId| oracle.ranked(self.nodes.state(id)).filter(|_| context.settings.shows_values);
        let parents = self.view.nodes_in_sight().filter_map(|id| self.nodes.tree.parent(id));
        let mut stale: Vec<NodeId> = Vec::new();
        for id in parents.filter(|&id| !self.best_line.contains(&id) && !self.nodes.is_ranked_as(id, ranking(id))) {
            stale.extend((!stale.contains(&id)).then_some(id));
        }
        if stale.is_empty() {
            return;
        }
        // Nodes that glided past each other would write over each other.
        self.view.stop_motion();
        let rankings: Vec<_> = stale.iter().map(|&id| ranking(id)).collect();
        stale.iter().zip(rankings).for_each(|(&id, ranked)| self.nodes.rank(id, ranked, &mut self.view.layout));
        self.view.layout.mend(stale);
        self.centre_opening();
        let shown = self.nodes.tree.ancestors(self.selected).find(|&id| self.view.is_shown(id));
        self.selected = shown.unwrap_or(self.view.root());
        self.view.refit();
    }

    /// Opens the best line, or the proof, as far as the searches have come.
    pub(in crate::scenes) fn unfold(&mut self, oracle: &Oracle<G>, context: &Context) {
        let (mut has_grown, is_under_way) = (false, self.best_line.len() > 1 && !self.nodes.game.is_beyond_solving());
        let end = self.unfolding.front().and_then(|&end| self.view.place_of(end, f64::INFINITY));
        if end.is_some_and(|end| end.y < self.view.viewport().bottom()) {
            self.unfolded_moves = 0;
        }
        while let Some(&end) = self.unfolding.front().filter(|_| !self.is_far_ahead()) {
            let state = self.nodes.state(end).clone();
            let Some(best) = (if self.nodes.has_moves(end) { oracle.best_moves(&state) } else { Some(&[][..]) }) else {
                break;
            };
            self.unfolding.pop_front();
            let is_proof = self.nodes.game.is_beyond_solving();
            let is_lost = oracle.value(&state).and_then(|value| value.verdict()) == Some(Verdict::Loss);
            let mut ranked = oracle.ranked(&state).cloned();
            if best.is_empty()
                || (is_proof && is_lost && self.is_too_wide(end, ranked.as_ref().map_or(0, |ranked| ranked.leading)))
            {
                continue;
            }
            if !std::mem::replace(&mut has_grown, true) {
                self.view.begin_motion(context.now);
            }
            // Of the winner's moves, a proof needs only one.
            ranked
                .iter_mut()
                .filter(|_| is_proof && !is_lost)
                .for_each(|ranked| (ranked.leading, ranked.shows_rest) = (1, false));
            if self.nodes.tree[end].is_open() && !self.nodes.is_ranked_as(end, ranked.as_ref()) {
                self.view.stop_motion();
            }
            self.nodes.rank(end, ranked.as_ref(), &mut self.view.layout);
            self.nodes.open(end, &mut self.view.layout);
            let next: Vec<NodeId> = match is_proof && is_lost {
                true => self
                    .view
                    .layout
                    .children(end)
                    .iter()
                    .copied()
                    .filter(|&id| self.nodes.tree[id].more.is_none())
                    .collect(),
                false => self.best_child(end, best).into_iter().collect(),
            };
            self.best_line.retain(|id| !next.contains(id));
            self.best_line.extend(&next);
            self.unfolding.extend(next);
            self.view.layout.mend([end]);
            if !is_proof {
                self.unfolded_moves += self.nodes.game.moves(&state).len().max(MOST_MOVES_AHEAD / MOST_ROWS_AHEAD);
            }
        }
        // Whoever has followed a line down keeps their place.
        if has_grown && is_under_way {
            self.view.refit();
        } else if has_grown {
            let below = self.view.layout.children(self.unfolding_from).first().copied();
            self.view.fit(below.filter(|_| self.unfolding_from != self.best_line[0]).unwrap_or(self.unfolding_from));
        }
    }

    /// Of equal moves, the one nearest the middle keeps the line straight.
    fn best_child(&mut self, id: NodeId, best: &[G::Move]) -> Option<NodeId> {
        loop {
            let (children, tree) = (self.view.layout.children(id), &self.nodes.tree);
            let is_best =
                |&(_, &child): &(usize, &NodeId)| tree[child].position.last_move.is_some_and(|mv| best.contains(&mv));
            let found = children
                .iter()
                .enumerate()
                .filter(is_best)
                .min_by_key(|(place, _)| (2 * place + 1).abs_diff(children.len()));
            if found.is_some() || children.iter().all(|&child| tree[child].more.is_none()) {
                return found.map(|(_, &child)| child);
            }
            self.nodes.open_more(id, &mut self.view.layout);
        }
    }
}
