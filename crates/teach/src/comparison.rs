//! A program's answer for a tree, marked on the picture of the right search.

use std::fmt;

use plytree_core::tree::numbers::Number;
use plytree_draw::diagram::Fault;

use crate::request::leaves_read_by;
use crate::{Drawing, Keep, Trace};

/// What a program gave for a tree of numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    value: Number,
    /// A bit for each leaf that it read, the lowest for leaf 1.
    read: u64,
}

impl Comparison {
    pub const MOST_LEAVES: u32 = u64::BITS;

    /// `None` if a leaf's number is not from 1 to the most.
    pub fn new(value: Number, leaves: impl IntoIterator<Item = u32>) -> Option<Comparison> {
        let add = |read: u64, leaf: u32| Some(read | 1u64.checked_shl(leaf.checked_sub(1)?)?);
        Some(Comparison { value, read: leaves.into_iter().try_fold(0, add)? })
    }

    /// From `3/1,2,4`.
    pub(crate) fn read(text: &str) -> Option<Comparison> {
        let (value, leaves) = text.rsplit_once('/')?;
        let leaves: Option<Vec<u32>> = leaves.split_terminator(',').map(|leaf| leaf.trim().parse().ok()).collect();
        Comparison::new(Number::read(value).ok()?, leaves?)
    }

    fn has_read(self, leaf: u32) -> bool {
        self.read.checked_shr(leaf - 1).is_some_and(|bits| bits & 1 == 1)
    }

    pub(crate) fn legend(self) -> String {
        format!("Your program gave {}. Each leaf says what it did there, in red where this search differs.", self.value)
    }

    /// The tree is drawn whole, so its leaves come in their order.
    pub(crate) fn mark(self, trace: &Trace, drawing: &mut Drawing) {
        let mut right = Trace::new(trace.search_tree(), trace.method(), Keep::CurrentLine);
        let right_leaves = leaves_read_by(&mut right);
        let diagram = &mut drawing.diagram;
        let mut leaves = diagram.top_down();
        leaves.retain(|&id| diagram.tree.children(id).is_empty());
        for (leaf, id) in (1..=Comparison::MOST_LEAVES).zip(leaves) {
            let figure = &mut diagram.tree[id];
            figure.notes = vec![if self.has_read(leaf) { "read" } else { "cut" }.to_owned()];
            if self.has_read(leaf) != right_leaves.contains(&leaf) {
                figure.faults = [Some(Fault::New); 3];
            }
        }
        if right.result().is_some_and(|value| !is_close(self.value.to_f64(), value.to_f64())) {
            let root = diagram.tree.root();
            let figure = &mut diagram.tree[root];
            figure.name = format!("{} your program gave {}", figure.name, self.value).trim_start().to_owned();
            figure.faults[0] = Some(Fault::New);
        }
    }
}

/// A program's average may be rounded.
pub(crate) fn is_close(given: f64, right: f64) -> bool {
    given == right || (given - right).abs() <= 1e-5 * right.abs().max(1.0)
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let leaves = (1..=Comparison::MOST_LEAVES).filter(|&leaf| self.has_read(leaf));
        let leaves: Vec<String> = leaves.map(|leaf| leaf.to_string()).collect();
        write!(formatter, "{}/{}", self.value.plain(), leaves.join(","))
    }
}
