//! A tree of numbers as a tree to search, and any tree to search as a tree of numbers.

use std::rc::Rc;

use plytree_core::tree::numbers::{Attributes, Kind, Number, NumberTree, TreeStats};

use super::{Agent, Root, SearchNode, SearchTree};

struct NumberNode {
    tree: NumberTree,
    /// Whose turn it is, unless the node states its kind.
    turn: Agent,
    players: u8,
}

impl SearchNode for NumberNode {
    fn agent(&self) -> Agent {
        match self.tree.attributes().kind {
            Some(Kind::Max) => Agent::Max,
            Some(Kind::Min) => Agent::Min,
            Some(Kind::Chance) => Agent::Chance,
            None => self.turn,
        }
    }

    fn child_count(&self) -> usize {
        self.tree.children().len()
    }

    fn child(&self, index: usize) -> Rc<dyn SearchNode> {
        let turn = match self.agent() {
            Agent::Chance => self.turn,
            Agent::Player(index) => Agent::Player((index + 1) % self.players),
            agent => agent.other(),
        };
        Rc::new(NumberNode { tree: self.tree.children()[index].clone(), turn, ..*self })
    }

    fn numbers(&self) -> Option<&NumberTree> {
        Some(&self.tree)
    }

    fn value(&self) -> Number {
        self.tree.number().or(self.estimate()).unwrap_or(Number::ZERO)
    }

    fn key(&self) -> Vec<u8> {
        let mut key = vec![u8::from(self.turn == Agent::Max)];
        write_without_names(&self.tree, &mut key);
        key
    }

    fn name(&self) -> String {
        self.tree.name().to_owned()
    }

    fn label(&self) -> &str {
        self.tree.attributes().label
    }

    fn probability(&self, index: usize) -> Number {
        self.tree.probability_of(index)
    }

    fn estimate(&self) -> Option<Number> {
        self.tree.attributes().estimate
    }

    fn values(&self) -> &[Number] {
        self.tree.attributes().values
    }
}

fn write_without_names(tree: &NumberTree, key: &mut Vec<u8>) {
    if let Some(number) = tree.number().or(tree.attributes().estimate) {
        key.extend(number.plain().bytes());
    }
    if let Some(kind) = tree.attributes().kind {
        key.push(kind as u8);
    }
    key.push(b'[');
    for child in tree.children() {
        write_without_names(child, key);
    }
    key.push(b']');
}

impl SearchTree {
    pub(super) fn of_tree(tree: &NumberTree, stats: &TreeStats) -> SearchTree {
        let players = stats.players as u8;
        let root = |agent: Agent| {
            let turn = if players > 0 { Agent::Player(0) } else { agent };
            Root { node: Rc::new(NumberNode { tree: tree.clone(), turn, players }), legend: String::new() }
        };
        let mut search_tree = SearchTree::new(&root);
        search_tree.has_chance = stats.has_chance;
        search_tree.height = Some(stats.height);
        search_tree.lowest = stats.lowest.as_ref().map_or(0.0, |lowest| lowest.number.to_f64());
        search_tree.spread = match (&stats.lowest, &stats.highest) {
            (Some(lowest), Some(highest)) => (highest.number - lowest.number).to_f64(),
            _ => 0.0,
        };
        search_tree
    }

    /// A game's leaves as they count for MAX, under the moves' names.
    pub fn to_number_tree(&self, root: Agent, has_estimates: bool) -> NumberTree {
        self.copy(&*self.root(root).node, 0, root, has_estimates)
    }

    fn copy(&self, node: &dyn SearchNode, ply: usize, turn: Agent, has_estimates: bool) -> NumberTree {
        let attributes = Attributes::named(&node.name());
        if let Some(value) = self.leaf_value(node, ply) {
            return NumberTree::leaf(attributes, value);
        }
        let agent = node.agent();
        let kind = (agent != turn).then_some(if agent == Agent::Max { Kind::Max } else { Kind::Min });
        let copy_child = |index: usize| self.copy(&*node.child(index), ply + 1, agent.other(), has_estimates);
        let attributes = Attributes { kind, estimate: (has_estimates && ply > 0).then(|| node.value()), ..attributes };
        NumberTree::branch(attributes, (0..node.child_count()).map(copy_child).collect())
    }
}
