//! Numbers the leaves from the left, and notes which of them a search reads.

use plytree_core::tree::{NodeId, Tree};

use crate::{Event, SearchTree, Trace};

/// Every leaf gets a number, also those that the search never comes to.
pub(super) const MOST_NUMBERED_NODES: usize = 4_000_000;

pub(super) fn count_leaves(search_tree: &SearchTree) -> u32 {
    let mut count = 0;
    search_tree.visit_all(&mut |node, ply| {
        count += u32::from(search_tree.child_count(node, ply) == 0);
        true
    });
    count
}

/// Takes a search to its end.
pub(crate) fn leaves_read_by(trace: &mut Trace) -> Vec<u32> {
    let mut leaves = NumberedLeaves::new(trace.search_tree());
    while trace.step() {
        leaves.note(trace);
    }
    leaves.read
}

pub(crate) struct NumberedLeaves {
    /// The tree's shape, with each leaf's number from 1.
    numbers: Tree<u32>,
    /// In the order in which they were first read.
    pub read: Vec<u32>,
    /// By number.
    is_read: Vec<bool>,
}

impl NumberedLeaves {
    pub fn new(search_tree: &SearchTree) -> NumberedLeaves {
        let mut numbers = Tree::new(0);
        let mut path: Vec<NodeId> = Vec::new();
        let mut count = 0;
        search_tree.visit_all(&mut |node, ply| {
            count += u32::from(search_tree.child_count(node, ply) == 0);
            path.truncate(ply);
            let id = match path.last() {
                Some(&parent) => numbers.add(parent, 0),
                None => numbers.root(),
            };
            numbers[id] = count;
            path.push(id);
            true
        });
        NumberedLeaves { numbers, read: Vec::new(), is_read: vec![false; count as usize + 1] }
    }

    /// The number of the leaf that the latest step read. An estimate above the deepest level has none.
    pub fn latest(&self, trace: &Trace) -> Option<u32> {
        let rest = trace.stepper().way_to_leaf(trace.current()?)?;
        let mut id = self.numbers.root();
        for &index in trace.path().iter().chain(rest) {
            id = self.numbers.children(id)[index];
        }
        self.numbers.children(id).is_empty().then(|| self.numbers[id])
    }

    /// After each step. Of several rounds, only the last counts.
    pub fn note(&mut self, trace: &Trace) {
        let begins_round = trace.current().is_some_and(|visit| visit.event == Event::Enter && visit.ply == 0);
        if begins_round {
            for leaf in self.read.drain(..) {
                self.is_read[leaf as usize] = false;
            }
        }
        if let Some(leaf) = self.latest(trace)
            && !self.is_read[leaf as usize]
        {
            self.is_read[leaf as usize] = true;
            self.read.push(leaf);
        }
    }

    pub fn pruned(&self) -> Vec<u32> {
        (1..self.is_read.len()).filter(|&leaf| !self.is_read[leaf]).map(|leaf| leaf as u32).collect()
    }
}
