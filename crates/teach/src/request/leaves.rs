//! Numbers the leaves from the left, and notes which of them a search reads.

use crate::{Event, SearchTree, Trace};

/// Every leaf gets a number, also those that the search never comes to.
pub(super) const MOST_NUMBERED_NODES: usize = 4_000_000;

/// `None` if the tree has too many nodes to number.
pub(super) fn count_leaves(search_tree: &SearchTree) -> Option<u32> {
    let mut nodes = 0;
    let mut leaves = 0;
    let fits = search_tree.visit_shape(|children, _| {
        nodes += 1;
        leaves += u32::from(children == 0);
        nodes <= MOST_NUMBERED_NODES
    });
    fits.then_some(leaves)
}

/// Takes a search to its end.
pub(crate) fn leaves_read_by(trace: &mut Trace) -> Vec<u32> {
    let mut leaves = NumberedLeaves::new(trace.search_tree());
    while trace.step() {
        leaves.note(trace);
    }
    leaves.read
}

#[derive(Clone, Copy)]
enum Slot {
    /// From 1.
    Leaf { number: u32 },
    /// Its children are side by side.
    Inner { first_child: u32 },
}

pub(crate) struct NumberedLeaves {
    /// The tree's shape. The root is first.
    slots: Vec<Slot>,
    /// In the order in which they were first read.
    pub read: Vec<u32>,
    /// By number.
    is_read: Vec<bool>,
}

impl NumberedLeaves {
    pub fn new(search_tree: &SearchTree) -> NumberedLeaves {
        NumberedLeaves::within(usize::MAX, search_tree).expect("there is no limit")
    }

    /// `None` if the tree has more nodes.
    pub fn within(most_nodes: usize, search_tree: &SearchTree) -> Option<NumberedLeaves> {
        const UNFILLED: Slot = Slot::Leaf { number: 0 };
        let mut slots = vec![UNFILLED];
        // For each ply, the slot of the next node there.
        let mut next = vec![0];
        let mut count = 0;
        let fits = search_tree.visit_shape(|children, ply| {
            let own = next[ply];
            next[ply] += 1;
            if children == 0 {
                count += 1;
                slots[own] = Slot::Leaf { number: count };
            } else {
                slots[own] = Slot::Inner { first_child: slots.len() as u32 };
                next.truncate(ply + 1);
                next.push(slots.len());
                slots.resize(slots.len() + children, UNFILLED);
            }
            slots.len() <= most_nodes
        });
        fits.then(|| NumberedLeaves { slots, read: Vec::new(), is_read: vec![false; count as usize + 1] })
    }

    /// The number of the leaf that the latest step read. An estimate above the deepest level has none.
    pub fn latest(&self, trace: &Trace) -> Option<u32> {
        let rest = trace.stepper().way_to_leaf(trace.current()?)?;
        let mut slot = self.slots[0];
        for index in trace.indices().chain(rest.iter().copied()) {
            let Slot::Inner { first_child } = slot else { return None };
            slot = self.slots[first_child as usize + index];
        }
        if let Slot::Leaf { number } = slot { Some(number) } else { None }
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
