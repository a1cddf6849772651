//! Makes a wrong tree smaller and plainer, for as long as the program is still wrong.

use plytree_core::tree::numbers::{Attributes, Number, NumberTree};

use super::asked::Asked;
use super::{Asker, Case};
use crate::Agent;

/// What is to be made less, in that order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    leaves: usize,
    nodes: usize,
    /// Without ties every convention has the same cuts.
    ties: usize,
    leaves_up_to_zero: usize,
    magnitude: u64,
    has_min_root: bool,
}

pub(super) fn size(asked: &Asked) -> Size {
    let leaves = asked.leaves();
    Size {
        leaves: leaves.len(),
        nodes: paths(&asked.tree).len(),
        ties: leaves.len() - distinct(&leaves).len(),
        leaves_up_to_zero: leaves.iter().filter(|&&leaf| leaf <= Number::ZERO).count(),
        magnitude: leaves.iter().map(|leaf| leaf.to_f64().abs() as u64).sum(),
        has_min_root: asked.root == Agent::Min,
    }
}

pub(super) fn smallest(mut case: Case, asker: &mut Asker, is_wrong: &dyn Fn(&Case) -> bool) -> Case {
    loop {
        let before = size(&case.asked);
        let mut candidates = variations(&case.asked);
        candidates.retain(|asked| !asked.tree.children().is_empty() && !asked.tree.is_chance() && size(asked) < before);
        candidates.sort_by_cached_key(size);
        candidates.dedup();
        match candidates.into_iter().map_while(|asked| asker.ask(asked)).find(is_wrong) {
            Some(smaller) => case = smaller,
            None => return case,
        }
    }
}

/// Its values are then not taken for the numbers of its leaves.
pub(super) fn in_tens(case: Case, asker: &mut Asker, is_wrong: &dyn Fn(&Case) -> bool) -> Case {
    let tree = with_values(&case.asked.tree, &|value| value * 10.into());
    asker.ask(Asked { tree, ..case.asked }).filter(is_wrong).unwrap_or(case)
}

fn variations(asked: &Asked) -> Vec<Asked> {
    let mut trees = Vec::new();
    let values = distinct(&asked.leaves());
    for path in paths(&asked.tree) {
        let node = asked.tree.at(&path).expect("it is the tree's own path");
        if let Some((_, above)) = path.split_last()
            && asked.tree.at(above).is_some_and(|parent| parent.children().len() > 1)
        {
            let mut without = asked.tree.clone();
            without.remove(&path);
            trees.push(without);
        }
        for below in paths(node).into_iter().skip(1) {
            trees.extend(node.at(&below).map(|descendant| replaced(&asked.tree, &path, descendant)));
        }
        if node.number().is_some() {
            let small = (1..=values.len() as i32 + 1).flat_map(|number| [number, -number]).map(Number::from);
            trees.extend(
                small.map(|number| replaced(&asked.tree, &path, &NumberTree::leaf(Attributes::default(), number))),
            );
        }
    }
    // The leaves keep their order, with or without their signs.
    let rank = |value: Number| values.partition_point(|&other| other < value) as i32;
    let below_zero = rank(Number::ZERO);
    trees.push(with_values(&asked.tree, &|value| (rank(value) + 1).into()));
    trees.push(with_values(&asked.tree, &|value| (rank(value) - below_zero + i32::from(value >= Number::ZERO)).into()));
    trees.push(with_values(&asked.tree, &|value| (values.len() as i32 - rank(value)).into()));
    trees.push(asked.tree.clone());
    let with_each_root = |tree: NumberTree| [Agent::Max, Agent::Min].map(|root| Asked { tree: tree.clone(), root });
    trees.into_iter().flat_map(with_each_root).collect()
}

/// From the lowest.
fn distinct(values: &[Number]) -> Vec<Number> {
    let mut values = values.to_vec();
    values.sort();
    values.dedup();
    values
}

/// Of every node, the root's first.
fn paths(tree: &NumberTree) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::new()];
    for (index, child) in tree.children().iter().enumerate() {
        all.extend(paths(child).into_iter().map(|below| [&[index], &below[..]].concat()));
    }
    all
}

pub(super) fn with_children(tree: &NumberTree, children: Vec<NumberTree>) -> NumberTree {
    let old = tree.attributes();
    NumberTree::branch(Attributes { kind: old.kind, probability: old.probability, ..Attributes::default() }, children)
}

/// The edge into the old node stays as it is.
fn replaced(tree: &NumberTree, path: &[usize], new: &NumberTree) -> NumberTree {
    let Some((&index, below)) = path.split_first() else {
        let mut new = new.clone();
        new.change_attributes(&[], |attributes| attributes.probability = tree.attributes().probability);
        return new;
    };
    let mut children = tree.children().to_vec();
    children[index] = replaced(&children[index], below, new);
    with_children(tree, children)
}

fn with_values(tree: &NumberTree, change: &dyn Fn(Number) -> Number) -> NumberTree {
    match tree.number() {
        Some(value) => replaced(tree, &[], &NumberTree::leaf(Attributes::default(), change(value))),
        None => with_children(tree, tree.children().iter().map(|child| with_values(child, change)).collect()),
    }
}
