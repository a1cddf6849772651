//! A tree of numbers as the subject of a lesson, and any subject as a tree of numbers.

use std::rc::Rc;

use super::{Mover, Node, Root, Subject};
use crate::tree::numbers::{Number, NumberTree};

/// The tree does not say who moves, so each node is given its mover as it is made.
struct NumberNode {
    tree: NumberTree,
    mover: Mover,
}

impl Node for NumberNode {
    fn mover(&self) -> Mover {
        self.mover
    }

    fn child_count(&self) -> usize {
        self.tree.children().len()
    }

    fn child(&self, index: usize) -> Rc<dyn Node> {
        Rc::new(NumberNode { tree: self.tree.children()[index].clone(), mover: self.mover.other() })
    }

    fn value(&self) -> Number {
        self.tree.number().unwrap_or(0.into())
    }

    fn key(&self) -> Vec<u8> {
        let mut key = vec![self.mover as u8];
        write_without_names(&self.tree, &mut key);
        key
    }

    fn name(&self) -> String {
        self.tree.name().to_owned()
    }
}

fn write_without_names(tree: &NumberTree, key: &mut Vec<u8>) {
    match tree.number() {
        Some(number) => key.extend(number.plain().bytes()),
        None => key.push(b'['),
    }
    tree.children().iter().for_each(|child| write_without_names(child, key));
    key.push(b']');
}

impl Subject {
    pub fn of_tree(tree: &NumberTree) -> Subject {
        Subject::new(&|mover| Root { node: Rc::new(NumberNode { tree: tree.clone(), mover }), legend: String::new() })
    }

    /// The leaves as they count for MAX, under the moves' names.
    pub fn to_number_tree(&self, root: Mover) -> NumberTree {
        self.copy(&*self.root(root).node, 0)
    }

    fn copy(&self, node: &dyn Node, ply: usize) -> NumberTree {
        if let Some(value) = self.leaf_value(node, ply) {
            return NumberTree::leaf(&node.name(), value);
        }
        let copy_child = |index: usize| {
            let child = node.child(index);
            let copy = self.copy(&*child, ply + 1);
            // The copy's movers take turns, so before a second move running the other is given a turn with no choice.
            let moves_again = child.mover() == node.mover() && copy.number().is_none();
            if moves_again { NumberTree::branch("", vec![copy]) } else { copy }
        };
        NumberTree::branch(&node.name(), (0..node.child_count()).map(copy_child).collect())
    }
}
