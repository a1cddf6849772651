//! What a lesson searches: a tree of numbers or a game, without its types, so that one copy of the code serves all.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use plytree_core::tree::numbers::{Number, NumberTree};
use plytree_draw::diagram::Portrait;

use crate::log::JudgedLog;

/// Who chooses among a node's children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    Max,
    Min,
    Chance,
    /// One of several with a value each, from 0.
    Player(u8),
}

impl Agent {
    /// Of MAX and MIN.
    pub fn other(self) -> Agent {
        if self == Agent::Min { Agent::Max } else { Agent::Min }
    }

    /// Turns a number of MAX's into this agent's, or back. Only MIN's differ.
    pub fn value_for(self, number: Number) -> Number {
        if self == Agent::Min { -number } else { number }
    }

    /// The same for a float. It never makes −0.
    pub(crate) fn float_for(self, value: f64) -> f64 {
        if self == Agent::Min { 0.0 - value } else { value }
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Agent::Max => formatter.write_str("MAX"),
            Agent::Min => formatter.write_str("MIN"),
            Agent::Chance => formatter.write_str("chance"),
            Agent::Player(index) => write!(formatter, "player {}", index + 1),
        }
    }
}

pub trait SearchNode {
    /// It may be the parent's agent again.
    fn agent(&self) -> Agent;

    fn child_count(&self) -> usize;

    fn child(&self, index: usize) -> Rc<dyn SearchNode>;

    /// All that is below it, if that need not be made node by node.
    fn numbers(&self) -> Option<&NumberTree> {
        None
    }

    /// Turns into that child, if it has a way to that is cheaper than making one.
    fn become_child(&mut self, _index: usize) -> bool {
        false
    }

    /// The most moves below it, if it knows.
    fn height(&self) -> Option<u32> {
        None
    }

    /// What it is worth to MAX as a leaf.
    fn value(&self) -> Number;

    /// Nodes with the same key are worth the same to their agents.
    fn key(&self) -> Vec<u8>;

    /// The move that leads to it, or what the user called it.
    fn name(&self) -> String;

    /// What the user wrote on the edge into it.
    fn label(&self) -> &str {
        ""
    }

    /// Of a chance node's child.
    fn probability(&self, _index: usize) -> Number {
        Number::ONE
    }

    /// The same for its edge. A log may not say it.
    fn shown_probability(&self, index: usize) -> Option<Number> {
        Some(self.probability(index))
    }

    /// Its index in the log that it is from.
    fn logged_call(&self) -> Option<usize> {
        None
    }

    /// What the user gave an inner node.
    fn estimate(&self) -> Option<Number> {
        None
    }

    /// A leaf's, where each player has one.
    fn values(&self) -> &[Number] {
        &[]
    }

    /// The same with all its moves, if some are left out.
    fn unnarrowed(&self) -> Option<Rc<dyn SearchNode>> {
        None
    }

    fn portrait(&self) -> Option<Portrait> {
        None
    }
}

impl dyn SearchNode {
    /// Replaces a node by its child, in the same memory if nothing else holds it.
    pub(super) fn descend(node: &mut Rc<Self>, index: usize) {
        if !Rc::get_mut(node).is_some_and(|own| own.become_child(index)) {
            *node = node.child(index);
        }
    }

    /// `B`, or else the label of its edge, or else `branch 2`.
    pub(super) fn child_name(&self, index: usize) -> String {
        let child = self.child(index);
        let names = [child.name(), child.label().to_owned()];
        names.into_iter().find(|name| !name.is_empty()).unwrap_or_else(|| format!("branch {}", index + 1))
    }
}

#[derive(Clone)]
pub struct Root {
    pub node: Rc<dyn SearchNode>,
    /// What the numbers mean, where that needs saying.
    pub legend: String,
}

/// It has a root for each agent, because the user chooses which of them begins.
#[derive(Clone)]
pub struct SearchTree {
    max_begins: Root,
    min_begins: Root,
    /// Where the search stops short of the end and estimates.
    pub depth: Option<usize>,
    pub is_game: bool,
    pub has_chance: bool,
    /// The levels below the root, where they are known.
    pub height: Option<usize>,
    /// The lowest leaf, and how far the highest is above it.
    pub lowest: f64,
    pub spread: f64,
    /// What a search skips can be gone through too, to number the leaves.
    pub is_countable: bool,
    /// If it is a program's own search.
    pub log: Option<Rc<JudgedLog>>,
}

impl SearchTree {
    pub fn new(root: &dyn Fn(Agent) -> Root) -> SearchTree {
        let max_begins = root(Agent::Max);
        let min_begins = root(Agent::Min);
        SearchTree {
            max_begins,
            min_begins,
            depth: None,
            is_game: false,
            has_chance: false,
            height: None,
            lowest: -1.0,
            spread: 2.0,
            is_countable: true,
            log: None,
        }
    }

    pub fn of_game(root: &dyn Fn(Agent) -> Root) -> SearchTree {
        SearchTree { is_game: true, ..SearchTree::new(root) }
    }

    pub fn root(&self, agent: Agent) -> &Root {
        if agent == Agent::Max { &self.max_begins } else { &self.min_begins }
    }

    /// Whether each leaf is a share of a win as it stands.
    pub fn counts_wins(&self) -> bool {
        self.lowest >= 0.0 && self.lowest + self.spread <= 1.0
    }

    pub fn child_count(&self, node: &dyn SearchNode, ply: usize) -> usize {
        if self.depth == Some(ply) { 0 } else { node.child_count() }
    }

    /// MAX's number, if the search goes no deeper here.
    pub fn leaf_value(&self, node: &dyn SearchNode, ply: usize) -> Option<Number> {
        (self.child_count(node, ply) == 0).then(|| node.value())
    }

    /// Calls `visit` with each node and its ply, parents first and from the left, until it says no. MAX begins.
    /// False if it was stopped.
    pub fn visit_all(&self, mut visit: impl FnMut(&dyn SearchNode, usize) -> bool) -> bool {
        struct OpenNode {
            node: Rc<dyn SearchNode>,
            children: Range<usize>,
        }
        let mut path: Vec<OpenNode> = Vec::new();
        let mut node = self.max_begins.node.clone();
        loop {
            if !visit(&*node, path.len()) {
                return false;
            }
            path.push(OpenNode { children: 0..self.child_count(&*node, path.len()), node });
            node = loop {
                let Some(parent) = path.last_mut() else { return true };
                match parent.children.next() {
                    Some(index) => break parent.node.child(index),
                    None => path.pop(),
                };
            };
        }
    }

    /// The same with only each node's number of children.
    pub fn visit_shape(&self, mut visit: impl FnMut(usize, usize) -> bool) -> bool {
        match self.max_begins.node.numbers() {
            Some(tree) => self.visit_numbers(tree, 0, &mut visit),
            None => self.visit_all(|node, ply| visit(self.child_count(node, ply), ply)),
        }
    }

    fn visit_numbers(&self, tree: &NumberTree, ply: usize, visit: &mut impl FnMut(usize, usize) -> bool) -> bool {
        let children = if self.depth == Some(ply) { &[] } else { tree.children() };
        visit(children.len(), ply) && children.iter().all(|child| self.visit_numbers(child, ply + 1, visit))
    }

    /// Whether a picture of all of it has at most so many nodes. That of a tree of numbers goes on below the depth.
    pub fn is_drawn_within(&self, nodes: usize) -> bool {
        SearchTree { depth: self.depth.filter(|_| self.is_game), ..self.clone() }.has_at_most(nodes)
    }

    pub fn has_at_most(&self, nodes: usize) -> bool {
        let mut count = 0;
        self.visit_shape(|_, _| {
            count += 1;
            count <= nodes
        })
    }
}
