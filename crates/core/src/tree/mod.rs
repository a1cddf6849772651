//! An n-ary tree with stable ids.

pub mod limits;
pub mod numbers;

use std::ops::{Index, IndexMut};

use nanoserde::{DeJson, SerJson};

/// Names one node of one [`Tree`] for as long as that tree lives.
///
/// ```
/// let tree = plytree::tree::Tree::new("root");
/// assert_eq!(tree[tree.root()], "root");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerJson, DeJson)]
pub struct NodeId(u32);

impl NodeId {
    /// The id whose [`index`](NodeId::index) this is.
    pub fn from_index(index: usize) -> NodeId {
        NodeId(index as u32)
    }

    /// Nodes are numbered from 0 in the order they were added.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
struct Entry<T> {
    value: T,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
}

/// A tree that only grows. Index it with a [`NodeId`] for a node's value.
///
/// ```
/// let mut tree = plytree::tree::Tree::new('a');
/// let b = tree.add(tree.root(), 'b');
/// tree.add(tree.root(), 'd');
/// tree.add(b, 'c');
/// assert_eq!(tree.walk(tree.root()).map(|id| tree[id]).collect::<String>(), "abcd");
/// ```
#[derive(Clone, Debug)]
pub struct Tree<T> {
    nodes: Vec<Entry<T>>,
}

impl<T> Tree<T> {
    /// A tree of one node.
    pub fn new(root: T) -> Self {
        Self { nodes: vec![Entry { value: root, parent: None, children: Vec::new() }] }
    }

    /// The node that the tree began with.
    pub fn root(&self) -> NodeId {
        NodeId(0)
    }

    /// How many nodes there are, the root included.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// In the order in which they were added.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<T> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// Adds a last child to `parent`.
    pub fn add(&mut self, parent: NodeId, value: T) -> NodeId {
        let id = NodeId(u32::try_from(self.nodes.len()).expect("a tree holds fewer than 2^32 nodes"));
        self.nodes[parent.index()].children.push(id);
        self.nodes.push(Entry { value, parent: Some(parent), children: Vec::new() });
        id
    }

    /// A tree of the same shape and ids, with other values.
    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> Tree<U> {
        let node = |node: &Entry<T>| Entry {
            value: change(&node.value),
            parent: node.parent,
            children: node.children.clone(),
        };
        Tree { nodes: self.nodes.iter().map(node).collect() }
    }

    /// A node's parent; the root has none.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id.index()].parent
    }

    /// A node's children, in the order they were added.
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        &self.nodes[id.index()].children
    }

    /// The node itself, its parent, and so on up to the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&node| self.parent(node))
    }

    /// The nodes below the root that lead to `id`, from the top, `id` included.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.ancestors(id).collect();
        path.pop();
        path.reverse();
        path
    }

    /// `from` and everything under it, each node before its children.
    pub fn walk(&self, from: NodeId) -> impl Iterator<Item = NodeId> {
        let mut stack = vec![from];
        std::iter::from_fn(move || {
            let id = stack.pop()?;
            stack.extend(self.children(id).iter().rev());
            Some(id)
        })
    }
}

impl<T> Index<NodeId> for Tree<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        &self.nodes[id.index()].value
    }
}

impl<T> IndexMut<NodeId> for Tree<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.nodes[id.index()].value
    }
}
