//! What a lesson searches: a tree of numbers or a game, without its types, so that one copy of the code serves all.

use std::fmt;
use std::rc::Rc;

use crate::tree::numbers::Number;
use crate::ui::diagram::Portrait;

/// Who chooses among a node's children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Max,
    Min,
}

impl Mover {
    pub fn other(self) -> Mover {
        if self == Mover::Max { Mover::Min } else { Mover::Max }
    }

    pub fn name(self) -> &'static str {
        if self == Mover::Max { "MAX" } else { "MIN" }
    }

    /// Turns a number of MAX's into this mover's, or back.
    pub fn value_for(self, number: Number) -> Number {
        if self == Mover::Max { number } else { -number }
    }
}

impl fmt::Display for Mover {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

pub trait Node {
    /// It may be the parent's mover again.
    fn mover(&self) -> Mover;

    fn child_count(&self) -> usize;

    fn child(&self, index: usize) -> Rc<dyn Node>;

    /// What it is worth to MAX as a leaf.
    fn value(&self) -> Number;

    /// Nodes with the same key are worth the same to their movers.
    fn key(&self) -> Vec<u8>;

    /// The move that leads to it, or what the user called it.
    fn name(&self) -> String;

    fn portrait(&self) -> Option<Portrait> {
        None
    }
}

#[derive(Clone)]
pub struct Root {
    pub node: Rc<dyn Node>,
    /// What the numbers mean, where that needs saying.
    pub legend: String,
}

/// It has a root for each mover, because the user chooses which of them begins.
#[derive(Clone)]
pub struct Subject {
    max_begins: Root,
    min_begins: Root,
    /// Where the search stops short of the end and estimates.
    pub depth: Option<usize>,
    pub is_game: bool,
}

impl Subject {
    pub fn new(root: &dyn Fn(Mover) -> Root) -> Subject {
        Subject { max_begins: root(Mover::Max), min_begins: root(Mover::Min), depth: None, is_game: false }
    }

    pub(super) fn of_game(root: &dyn Fn(Mover) -> Root) -> Subject {
        Subject { is_game: true, ..Subject::new(root) }
    }

    pub fn root(&self, mover: Mover) -> &Root {
        if mover == Mover::Max { &self.max_begins } else { &self.min_begins }
    }

    pub fn child_count(&self, node: &dyn Node, ply: usize) -> usize {
        if self.depth == Some(ply) { 0 } else { node.child_count() }
    }

    /// MAX's number, if the search goes no deeper here.
    pub fn leaf_value(&self, node: &dyn Node, ply: usize) -> Option<Number> {
        (self.child_count(node, ply) == 0).then(|| node.value())
    }

    /// Calls `visit` with each node and its ply, parents first and from the left, until it says no. MAX begins.
    pub fn visit_all(&self, visit: &mut dyn FnMut(&dyn Node, usize) -> bool) -> bool {
        let mut path: Vec<(Rc<dyn Node>, usize)> = vec![(self.max_begins.node.clone(), 0)];
        while let Some((node, next)) = path.pop() {
            if next == 0 && !visit(&*node, path.len()) {
                return false;
            }
            if next < self.child_count(&*node, path.len()) {
                let child = node.child(next);
                path.extend([(node, next + 1), (child, 0)]);
            }
        }
        true
    }

    pub fn has_at_most(&self, mut nodes: usize) -> bool {
        self.visit_all(&mut |_, _| nodes.checked_sub(1).map(|fewer| nodes = fewer).is_some())
    }
}
