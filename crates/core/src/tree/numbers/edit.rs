//! Changes to a tree. After each, a chance node's probabilities still add up to 1.

use std::rc::Rc;

use super::{Attributes, AttributesView, Kind, NodeData, Number, NumberTree, Stored};
use crate::tree::limits::DEEPEST;

impl NodeData {
    fn change_attributes(&mut self, change: impl FnOnce(&mut Attributes)) {
        let mut attributes = AttributesView::of(&self.attributes).owned();
        change(&mut attributes);
        self.attributes = attributes.packed();
    }
}

impl NumberTree {
    fn data_mut(&mut self) -> &mut NodeData {
        if let Stored::Bare(number) = self.0 {
            self.0 = Stored::Shared(Rc::new(NodeData { attributes: Box::default(), number, children: Vec::new() }));
        }
        let Stored::Shared(data) = &mut self.0 else { unreachable!("a bare leaf has just been replaced") };
        Rc::make_mut(data)
    }

    fn node_mut(&mut self, path: &[usize]) -> &mut NodeData {
        let mut node = self.data_mut();
        for &index in path {
            node = node.children[index].data_mut();
        }
        node
    }

    /// For a node's name, estimate or values, or its edge's label.
    pub fn change_attributes(&mut self, path: &[usize], change: impl FnOnce(&mut Attributes)) {
        self.node_mut(path).change_attributes(change);
    }

    pub fn set(&mut self, path: &[usize], number: Number) {
        self.node_mut(path).number = number;
    }

    pub fn set_kind(&mut self, path: &[usize], kind: Option<Kind>) {
        let node = self.node_mut(path);
        node.change_attributes(|attributes| attributes.kind = kind);
        if kind == Some(Kind::Chance) {
            return;
        }
        for child in node.children.iter_mut().filter(|child| child.attributes().probability.is_some()) {
            child.change_attributes(&[], |attributes| attributes.probability = None);
        }
    }

    /// The children after it share what is left, so that they can be given from left to right. If they cannot, all the others do.
    pub fn set_probability(&mut self, path: &[usize], probability: Number) {
        let Some((&index, above)) = path.split_last() else { return };
        let Some(parent) = self.at(above).filter(|parent| parent.children().len() > 1) else { return };
        let mut all: Vec<Number> = (0..parent.children().len()).map(|index| parent.probability_of(index)).collect();
        all[index] = probability;
        let keeps_earlier = index + 1 < all.len() && sum(&all[..=index]) <= Number::ONE;
        fill_up(&mut all, &|other| other > index || (other < index && !keeps_earlier));
        self.give_probabilities(above, all);
    }

    fn give_probabilities(&mut self, path: &[usize], probabilities: Vec<Number>) {
        for (child, probability) in self.node_mut(path).children.iter_mut().zip(probabilities) {
            child.change_attributes(&[], |attributes| attributes.probability = Some(probability));
        }
    }

    /// Those of a node's children that have one.
    fn probabilities(&self, path: &[usize]) -> Vec<Number> {
        let Some(node) = self.at(path) else { return Vec::new() };
        node.children().iter().filter_map(|child| child.attributes().probability).collect()
    }

    /// Gives a node one more leaf, and returns its index. A leaf's own number moves down into it.
    pub fn add(&mut self, path: &[usize]) -> Option<usize> {
        if path.len() >= DEEPEST {
            return None;
        }
        let players = self.first_leaf().attributes().values.len();
        let mut probabilities = self.probabilities(path);
        let node = self.node_mut(path);
        let mut values = Vec::new();
        node.change_attributes(|attributes| values = std::mem::take(&mut attributes.values));
        values.resize(players, Number::ZERO);
        let number = std::mem::replace(&mut node.number, Number::ZERO);
        node.children.push(NumberTree::leaf(Attributes { values, ..Attributes::default() }, number));
        let index = node.children.len() - 1;
        if !probabilities.is_empty() {
            probabilities.push(Number::ONE / (index as i32 + 1).into());
            fill_up(&mut probabilities, &|other| other < index);
            self.give_probabilities(path, probabilities);
        }
        Some(index)
    }

    /// Takes a node away. A parent that loses its only child becomes that child's first leaf.
    pub fn remove(&mut self, path: &[usize]) {
        let Some((&index, above)) = path.split_last() else { return };
        let parent = self.node_mut(above);
        let removed = parent.children.remove(index);
        let leaf = removed.first_leaf();
        if parent.children.is_empty() {
            parent.number = leaf.number().unwrap_or(Number::ZERO);
            parent.change_attributes(|attributes| {
                attributes.kind = None;
                attributes.estimate = None;
                attributes.values = leaf.attributes().values.to_vec();
            });
        }
        let mut probabilities = self.probabilities(above);
        fill_up(&mut probabilities, &|_| true);
        self.give_probabilities(above, probabilities);
    }
}

fn sum(numbers: &[Number]) -> Number {
    numbers.iter().fold(Number::ZERO, |sum, &number| sum + number)
}

/// Scales those at the free places so that all add up to 1.
fn fill_up(probabilities: &mut [Number], is_free: &dyn Fn(usize) -> bool) {
    let free: Vec<usize> = (0..probabilities.len()).filter(|&index| is_free(index)).collect();
    let had = free.iter().fold(Number::ZERO, |sum, &index| sum + probabilities[index]);
    let left = Number::ONE - (sum(probabilities) - had);
    for &index in &free {
        probabilities[index] =
            if had == Number::ZERO { left / (free.len() as i32).into() } else { probabilities[index] * left / had };
    }
}
