//! The right answers of a quiz, node by node.

use std::cmp::Ordering;
use std::rc::Rc;

use plytree_core::tree::NodeId;

use super::form::Solution;
use super::{Blank, Quiz};
use crate::{Agent, Keep, MINIMAX, Method, SearchNode, Sort, Trace, Visit};

/// One for each of a node's blanks that take a number.
#[derive(Clone, Default)]
pub(super) struct Numbered<T> {
    pub value: T,
    pub alpha: T,
    pub beta: T,
}

impl<T> Numbered<T> {
    /// A cut and the best move count with the value.
    pub fn get(&self, blank: Blank) -> &T {
        match blank {
            Blank::Alpha => &self.alpha,
            Blank::Beta => &self.beta,
            Blank::Value | Blank::Cut | Blank::Best => &self.value,
        }
    }
}

/// How a node's true value stands to the one that it returns.
#[derive(Clone)]
pub(super) struct RightSign {
    pub sign: Ordering,
    pub why: String,
}

/// The right answers at one node.
#[derive(Clone, Default)]
pub(super) struct Key {
    /// Of its value, α and β, if the search comes to it.
    pub solutions: Numbered<Option<Solution>>,
    pub sign: Option<RightSign>,
    /// Why the edge into it is not cut, if the search comes to it.
    pub why_visited: Option<String>,
    /// At which the search comes to it or skips it.
    pub first_step: u64,
    /// At which the search is done with it.
    pub last_step: u64,
    /// It is a child of the root, and as good as any.
    pub is_best: bool,
}

/// Of α or β.
fn bound(blank: Blank, visit: &Visit, method: Method) -> Solution {
    let is_alpha = blank == Blank::Alpha;
    let name = if is_alpha { "α" } else { "β" };
    let agent = if is_alpha { Agent::Max } else { Agent::Min };
    let given = if is_alpha { visit.given_window.alpha } else { visit.given_window.beta };
    let last = if is_alpha { visit.window.alpha } else { visit.window.beta };
    let why = match visit.children.back().and_then(|child| child.value) {
        _ if method.asks_on_entry && visit.ply == 0 => "the search begins with all values open".to_owned(),
        _ if method.asks_on_entry => "that is what the node above hands down when this one's turn comes".to_owned(),
        _ if visit.agent != agent => format!("a {} node keeps the {name} that it was given", visit.agent),
        Some(latest) if method.tests_first && method.cuts(visit.window.after(agent, latest)) => {
            format!("it was given {given}, and the {latest} that ends its search comes too late to change {name}")
        }
        _ => format!(
            "it was given {given}, and {agent} has got {}",
            Solution::list_children(visit, &|child| child.value_text(Agent::Max))
        ),
    };
    Solution { numbers: vec![if method.asks_on_entry { given } else { last }], why }
}

/// The step at which the first leaf under a node is read.
fn first_leaf_step(visit: &Visit) -> u64 {
    visit.children.front().map_or(visit.finished_at_step.unwrap_or(1), first_leaf_step)
}

impl Quiz {
    /// By node index.
    pub(super) fn work_out_keys(&self) -> Vec<Key> {
        let method = self.method();
        let search_tree = self.solution.search_tree();
        let mut keys = vec![Key::default(); self.solved.nodes.len()];
        // A table skips nodes whose values are asked for all the same.
        let plain = method
            .has_table()
            .then(|| Trace::new(search_tree, Method { algorithm: &MINIMAX, ..method }, Keep::WholeTree).at(Trace::END));
        let root_visit = plain.as_ref().unwrap_or(&self.solution).state.stack.first();
        self.add_key(self.unsolved.tree.root(), root_visit, 0, &mut keys);
        if self.asks.best {
            self.find_best_moves(&mut keys);
        }
        keys
    }

    fn add_key(&self, id: NodeId, visit: Option<&Visit>, skipped_at: u64, keys: &mut [Key]) {
        let done = visit.and_then(|visit| visit.finished_at_step).unwrap_or(skipped_at);
        let key = &mut keys[id.index()];
        key.first_step = visit.map_or(done, |visit| first_leaf_step(visit) - 1);
        key.last_step = done;
        if let Some(visit) = visit {
            key.solutions = Numbered {
                value: (self.form().solve)(visit),
                alpha: Some(bound(Blank::Alpha, visit, self.method())),
                beta: Some(bound(Blank::Beta, visit, self.method())),
            };
            key.sign = visit.claim().map(|claim| RightSign {
                sign: claim.sign,
                why: self.solution.stepper().why_returned(&self.solution.state, visit),
            });
            key.why_visited = self.form().why_not_cut.map(|why| why(visit));
        }
        for &child in self.unsolved.tree.children(id) {
            let child_visit = visit.and_then(|visit| visit.finished_child(*self.path(child).last()?));
            self.add_key(child, child_visit, done - u64::from(visit.is_some()), keys);
        }
    }

    /// A bound may hide a tie, so each move is valued in full.
    fn find_best_moves(&self, keys: &mut [Key]) {
        let method = self.method();
        let search_tree = self.solution.search_tree();
        let is_max_n = matches!(self.solution.state.root().agent(), Agent::Player(_));
        let algorithm = if is_max_n { method.algorithm } else { &MINIMAX };
        let full =
            Trace::new(search_tree, Method { algorithm, sort: Sort::Given, ..method }, Keep::WholeTree).at(Trace::END);
        let Some(root) = full.state.stack.first() else { return };
        let worth = |child: &Visit| match root.agent {
            Agent::Player(index) => child.source.values().get(usize::from(index)).copied(),
            _ => child.value,
        };
        for &id in self.unsolved.tree.children(self.unsolved.tree.root()) {
            keys[id.index()].is_best =
                root.finished_child(self.path(id)[0]).is_some_and(|child| worth(child) == root.value);
        }
    }

    pub(super) fn node(&self, id: NodeId) -> Rc<dyn SearchNode> {
        self.path(id).iter().fold(self.solution.state.root(), |node, &index| node.child(index))
    }
}
