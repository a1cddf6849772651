//! Nodes that are given one by one and refer to each other by name, made into a tree.

use plytree_core::error::quoted;
use plytree_core::tree::numbers::{Attributes, Kind, Number, NumberTree};
use rustc_hash::FxHashMap;

use super::builder::{Builder, look_like_probabilities};
use super::probabilities::{beside_name, meant_in};
use crate::literal::Flaw;

/// Each takes far more memory than a node of a nested list.
const MOST_NODES: usize = 500_000;

#[derive(Default)]
pub(super) struct NamedNode {
    /// What it is shown as.
    pub name: String,
    /// Any more words that may say who moves here.
    pub kind: String,
    pub value: Option<String>,
    pub children: Vec<usize>,
    /// Of the edges to them, if the dialect has any.
    pub labels: Vec<String>,
    /// Where the text first has it.
    pub at: usize,
    has_parent: bool,
}

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<NamedNode>,
    by_id: FxHashMap<String, usize>,
}

#[derive(Clone, Copy, Default)]
struct Edge<'a> {
    label: &'a str,
    is_from_chance: bool,
}

/// What an edge says of the node that it leads to, and that node's name. With no label, the name may begin with a probability.
fn heed_edge<'a>(edge: Edge<'a>, name: &'a str) -> Result<(Attributes, &'a str), String> {
    let words = if edge.label.is_empty() { name } else { edge.label };
    let (first, rest) = words.split_once([':', ' ']).map_or((words, ""), |(first, rest)| (first, rest.trim()));
    let readings = [meant_in(words).map(|share| (share, "")), meant_in(first).map(|share| (share, rest))];
    let found = readings.into_iter().flatten().min_by_key(|(share, _)| Number::read_share(share).is_err());
    // The builder finds one that comes after a name.
    let is_later = |share: &str| Number::read_share(share).is_err() && beside_name(words).is_some();
    let Some((share, rest)) = found.filter(|(share, _)| edge.is_from_chance && !is_later(share)) else {
        return Ok((Attributes { label: edge.label.to_owned(), ..Attributes::default() }, name));
    };
    let (label, name) = if edge.label.is_empty() { ("", rest) } else { (rest, name) };
    Ok((
        Attributes { label: label.to_owned(), probability: Some(Number::read_share(share)?), ..Attributes::default() },
        name,
    ))
}

impl Graph {
    /// A node that nothing else can refer to.
    pub fn add(&mut self, name: &str, at: usize) -> Result<usize, Flaw> {
        if self.nodes.len() == MOST_NODES {
            let most = plytree_core::words::grouped(MOST_NODES);
            return Err(Flaw::new(at, format!("a tree that is not a nested list has at most {most} nodes")));
        }
        self.nodes.push(NamedNode { name: name.to_owned(), at, ..NamedNode::default() });
        Ok(self.nodes.len() - 1)
    }

    /// The node of this id, which is new if it has not come up yet.
    pub fn node(&mut self, id: &str, at: usize) -> Result<usize, Flaw> {
        if let Some(&known) = self.by_id.get(id) {
            return Ok(known);
        }
        let new = self.add(id, at)?;
        self.by_id.insert(id.to_owned(), new);
        Ok(new)
    }

    pub fn join(&mut self, parent: usize, child: usize) {
        self.nodes[parent].children.push(child);
        self.nodes[child].has_parent = true;
    }

    /// The nodes that are in no edge.
    pub fn strays(&self) -> impl Iterator<Item = &NamedNode> {
        self.nodes.iter().filter(|node| !node.has_parent && node.children.is_empty())
    }

    /// A node with two parents is in the tree twice.
    pub fn to_tree(&self, builder: &mut Builder) -> Result<NumberTree, Flaw> {
        let mut roots =
            (0..self.nodes.len()).filter(|&id| !self.nodes[id].has_parent && !self.nodes[id].children.is_empty());
        let root = match (roots.next(), roots.next().map(|id| &self.nodes[id])) {
            (Some(root), None) => root,
            (Some(first), Some(NamedNode { name, at, .. })) => {
                let cause = format!(
                    "{} and {} both have no parent, but a tree has one root",
                    quoted(&self.nodes[first].name),
                    quoted(name)
                );
                return Err(Flaw::new(*at, cause));
            }
            (None, _) => {
                return Err(Flaw::new(0, "no node is the root: it must have children, and no parent"));
            }
        };
        let mut is_reached = vec![false; self.nodes.len()];
        let tree = self.subtree(root, Edge::default(), &mut Vec::new(), &mut is_reached, builder)?;
        match self.nodes.iter().zip(is_reached).find(|(node, is_reached)| !is_reached && !node.children.is_empty()) {
            Some((node, _)) => Err(Flaw::new(node.at, format!("{} is not below the root", quoted(&node.name)))),
            None => Ok(tree),
        }
    }

    fn subtree(
        &self,
        id: usize,
        edge: Edge,
        path: &mut Vec<usize>,
        is_reached: &mut [bool],
        builder: &mut Builder,
    ) -> Result<NumberTree, Flaw> {
        let NamedNode { name, kind, value, children, labels, at, .. } = &self.nodes[id];
        let flaw = |cause: String| Flaw::new(*at, cause);
        if path.contains(&id) {
            return Err(flaw(format!("{} is below itself, and a tree has no cycle", quoted(name))));
        }
        is_reached[id] = true;
        let (mut attributes, own_name) = heed_edge(edge, name).map_err(flaw)?;
        if children.is_empty() {
            let value =
                value.as_ref().ok_or_else(|| flaw(format!("{} has neither children nor a number", quoted(name))))?;
            attributes.name = own_name.to_owned();
            return builder.enter(&attributes, path.len()).and_then(|()| builder.leaf(attributes, value)).map_err(flaw);
        } else if value.is_some() {
            builder.notes.say("Passed over the values of inner nodes.");
        }
        builder
            .heed_name(own_name, &mut attributes)
            .and_then(|_| builder.heed_kind(kind, &mut attributes))
            .map_err(flaw)?;
        builder.enter(&attributes, path.len()).map_err(flaw)?;
        let is_from_chance = attributes.kind == Some(Kind::Chance) || look_like_probabilities(labels.iter());
        let child = |(index, &child): (usize, &usize)| {
            let edge = Edge { label: labels.get(index).map_or("", String::as_str), is_from_chance };
            path.push(id);
            let subtree = self.subtree(child, edge, path, is_reached, builder);
            path.pop();
            subtree
        };
        let children = children.iter().enumerate().map(child).collect::<Result<_, _>>()?;
        builder.branch(attributes, children).map_err(flaw)
    }
}
