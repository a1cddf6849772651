//! The Best line button, which in a game beyond solving is Proof. It opens nodes as their searches answer.

use std::collections::VecDeque;

use plytree_core::search::Value;
use plytree_core::tree::NodeId;
use plytree_tasks::outline::ProofStep;

use super::Explorer;
use crate::boards::Board;
use crate::jobs::Searches;
use crate::scenes::Context;

/// A proof opens by itself while it has no more loose ends than this. The rest opens as it is walked.
const WIDEST_PROOF: usize = 7;
/// A best line opens this many rows beyond those in sight, and goes on as it is followed.
const MOST_ROWS_AHEAD: usize = 100;
/// Fewer rows, if their moves add up to more than this.
const MOST_MOVES_AHEAD: usize = 50_000;
/// How many nodes are analysed at a time.
const MOST_SEARCHES: usize = 4;

pub(super) struct BestLine {
    /// As far as it is known, from the node that it was asked for.
    pub nodes: Vec<NodeId>,
    /// Those that are still to be opened.
    pub waiting: VecDeque<NodeId>,
    /// Where the user last asked it to go on.
    from: NodeId,
    /// How many moves it has had valued, since it began or its last row came in sight.
    moves_ahead: usize,
}

impl BestLine {
    pub fn off(root: NodeId) -> BestLine {
        BestLine { nodes: Vec::new(), waiting: VecDeque::new(), from: root, moves_ahead: 0 }
    }

    fn at(id: NodeId) -> BestLine {
        BestLine { nodes: vec![id], waiting: VecDeque::from([id]), from: id, moves_ahead: 0 }
    }

    pub fn switch_off(&mut self) {
        self.nodes.clear();
        self.waiting.clear();
    }

    pub fn go_on_from(&mut self, id: NodeId) {
        self.waiting = VecDeque::from([id]);
        self.from = id;
    }

    pub fn has(&self, id: NodeId) -> bool {
        self.nodes.contains(&id)
    }

    /// The nodes whose analyses it waits for.
    pub fn next_few(&self) -> impl Iterator<Item = NodeId> {
        let count = if self.is_far_ahead() { 0 } else { MOST_SEARCHES };
        self.waiting.iter().take(count).copied()
    }

    fn is_far_ahead(&self) -> bool {
        self.moves_ahead >= MOST_MOVES_AHEAD
    }

    fn add(&mut self, children: Vec<NodeId>) {
        self.nodes.retain(|id| !children.contains(id));
        self.nodes.extend(&children);
        self.waiting.extend(children);
    }
}

impl<G: Board> Explorer<G> {
    pub(super) fn has_proofs(&self) -> bool {
        self.nodes.game.is_beyond_solving() && !self.nodes.game.has_margins()
    }

    pub(super) fn is_in_proof(&self, id: NodeId) -> bool {
        self.has_proofs() && self.best_line.has(id)
    }

    /// A proof stays on while it is walked. A best line gives way to that of another node.
    pub(super) fn is_best_line_on(&self) -> bool {
        self.is_in_proof(self.selected) || self.best_line.nodes.first() == Some(&self.selected)
    }

    pub(super) fn toggle_best_line(&mut self) {
        if self.is_best_line_on() {
            self.best_line.switch_off();
        } else {
            self.best_line = BestLine::at(self.selected);
        }
    }

    /// Opens the best line, or the proof, as far as the searches have come.
    pub(super) fn grow_best_line(&mut self, searches: &Searches<G>, context: &Context) {
        let was_under_way = self.best_line.nodes.len() > 1 && !self.has_proofs();
        if self.is_end_of_best_line_in_sight() {
            self.best_line.moves_ahead = 0;
        }
        let mut has_grown = false;
        while !self.best_line.is_far_ahead()
            && let Some(&id) = self.best_line.waiting.front()
        {
            let state = self.nodes.state(id);
            let best = if self.nodes.has_moves(id) { searches.best_moves(state) } else { Some(&[][..]) };
            let Some(best) = best else { break };
            self.best_line.waiting.pop_front();
            // A best line is no proof: it shows the moves that matter beside the one that it follows.
            let value = searches.value(state).unwrap_or(Value::Unknown);
            let step = if self.has_proofs() { ProofStep::of(value) } else { ProofStep::Candidates };
            if best.is_empty() || (step == ProofStep::EveryDefence && self.has_too_many_defences(id, searches)) {
                continue;
            }
            if !has_grown {
                self.view.begin_motion(context.now);
                has_grown = true;
            }
            self.open_as(step, id, searches);
            self.follow_children(step, id, best);
        }
        if has_grown && was_under_way {
            // Whoever has followed a line down keeps their place.
            self.view.refit();
        } else if has_grown {
            self.fit_best_line();
        }
    }

    fn is_end_of_best_line_in_sight(&self) -> bool {
        let place = self.best_line.waiting.front().and_then(|&end| self.view.place_of(end, f64::INFINITY));
        place.is_some_and(|place| place.y < self.view.viewport().bottom())
    }

    /// Whether a lost position's defences should wait for a click.
    fn has_too_many_defences(&self, id: NodeId, searches: &Searches<G>) -> bool {
        let BestLine { nodes: proof, from, .. } = &self.best_line;
        if id == *from || self.nodes.tree.parent(id) == Some(*from) {
            return false;
        }
        let defences = searches.ranked(self.nodes.state(id)).map_or(0, |ranked| ranked.leading);
        let loose_ends = proof.iter().filter(|&&node| !self.nodes.is_open(node) && self.nodes.is_under(node, *from));
        let forks = proof.iter().filter(|&&node| self.view.layout.children(node).len() > 1);
        loose_ends.count() + forks.count() + defences > WIDEST_PROOF
    }

    fn open_as(&mut self, step: ProofStep, id: NodeId, searches: &Searches<G>) {
        let mut ranked = searches.ranked(self.nodes.state(id)).cloned();
        if let Some(ranked) = &mut ranked {
            ranked.leading = step.moves_shown(ranked.leading);
            ranked.shows_rest = step != ProofStep::OneWin;
        }
        if self.nodes.is_open(id) && !self.nodes.is_ranked_as(id, ranked.as_ref()) {
            self.view.stop_motion();
        }
        self.nodes.rank(id, ranked.as_ref(), &mut self.view.layout);
        self.nodes.open(id, &mut self.view.layout);
    }

    fn follow_children(&mut self, step: ProofStep, id: NodeId, best: &[G::Move]) {
        if step == ProofStep::EveryDefence {
            let children = self.view.layout.children(id).iter().copied();
            self.best_line.add(children.filter(|&child| !self.nodes.is_more(child)).collect());
        } else if let Some(child) = self.show_best_child(id, best) {
            self.best_line.add(vec![child]);
        }
        self.view.layout.mend([id]);
        if !self.has_proofs() {
            let moves = self.nodes.game.moves(self.nodes.state(id)).len();
            self.best_line.moves_ahead += moves.max(MOST_MOVES_AHEAD / MOST_ROWS_AHEAD);
        }
    }

    /// Shows more children until one is by a best move.
    fn show_best_child(&mut self, id: NodeId, best: &[G::Move]) -> Option<NodeId> {
        loop {
            let found = self.middlemost_child(id, best);
            let has_more = self.view.layout.children(id).iter().any(|&child| self.nodes.is_more(child));
            if found.is_some() || !has_more {
                return found;
            }
            self.nodes.open_more(id, &mut self.view.layout);
        }
    }

    /// Looks at its first node, or at what has just opened below a later one.
    fn fit_best_line(&mut self) {
        let from = self.best_line.from;
        match self.view.layout.children(from).first() {
            Some(&child) if from != self.best_line.nodes[0] => self.view.fit(child),
            _ => self.view.fit(from),
        }
    }
}
