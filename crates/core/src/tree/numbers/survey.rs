//! One pass over a tree, which refuses a bad one and learns what a search must know of a good one.

use super::{Kind, Number, NumberTree};
use crate::Error;
use crate::error::quoted;

const MOST_PLAYERS: usize = 9;
/// How far from 1 the sum of a program's floats may be.
pub const FLOAT_ERROR: f64 = 1e-12;

/// A number, and the indices among children that lead to its node.
pub type Placed = (Number, Vec<usize>);

#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub has_chance: bool,
    /// How many values each leaf has, or 0 for plain numbers.
    pub players: usize,
    /// The levels below the root.
    pub height: usize,
    /// Of the leaves and the estimates.
    pub lowest: Option<Placed>,
    pub highest: Option<Placed>,
    /// For each level, the first inner node with no estimate.
    pub unestimated: Vec<Option<Vec<usize>>>,
    /// It has more than names and decimals, which is all that version 1 of saves and links can hold.
    pub needs_second_version: bool,
}

/// `the root`, `node 2.1`, or `node 2.1 ("B")`.
pub fn node_name(tree: &NumberTree, path: &[usize]) -> String {
    let places: Vec<String> = path.iter().map(|index| (index + 1).to_string()).collect();
    let place = if path.is_empty() { "the root".to_owned() } else { format!("node {}", places.join(".")) };
    match tree.at(path).map(NumberTree::name) {
        None | Some("") => place,
        Some(name) => format!("{place} ({})", quoted(name)),
    }
}

impl NumberTree {
    pub fn survey(&self) -> Result<Survey, Error> {
        let first_leaf = std::iter::successors(Some(self), |tree| tree.children().first()).last().unwrap_or(self);
        let (mut survey, mut path) =
            (Survey { players: first_leaf.marks().values.len(), ..Survey::default() }, Vec::new());
        match survey.take_in(self, &mut path) {
            Ok(_) => Ok(survey),
            Err(cause) => Err(Error::position(cause).at(node_name(self, &path))),
        }
    }
}

impl Survey {
    /// Whether −∞ and +∞ are at or below the node. After an error, `path` leads to the node at fault.
    fn take_in(&mut self, node: &NumberTree, path: &mut Vec<usize>) -> Result<[bool; 2], String> {
        let marks = node.marks();
        self.check(node)?;
        self.has_chance |= node.is_chance();
        self.height = self.height.max(path.len());
        self.unestimated.resize(self.height + 1, None);
        if node.number().is_none() && marks.estimate.is_none() {
            self.unestimated[path.len()].get_or_insert_with(|| path.clone());
        }
        let own = node.number().or(marks.estimate);
        self.needs_second_version |= own.is_some_and(|number| !number.is_decimal())
            || (marks.kind.is_some() || marks.estimate.is_some() || self.players > 0)
            || (!marks.label.is_empty() || Kind::named(marks.name).is_some());
        if let Some(number) = own {
            if self.lowest.as_ref().is_none_or(|(lowest, _)| number < *lowest) {
                self.lowest = Some((number, path.clone()));
            }
            if self.highest.as_ref().is_none_or(|(highest, _)| number > *highest) {
                self.highest = Some((number, path.clone()));
            }
        }
        let mut below = [false; 2];
        for (index, child) in node.children().iter().enumerate() {
            path.push(index);
            let [has_lowest, has_highest] = self.take_in(child, path)?;
            below = [below[0] || has_lowest, below[1] || has_highest];
            path.pop();
        }
        if node.is_chance() && below == [true; 2] {
            return Err("a chance node cannot average +∞ with −∞".to_owned());
        }
        Ok([below[0] || own == Some(Number::NEG_INFINITY), below[1] || own == Some(Number::INFINITY)])
    }

    fn check(&self, node: &NumberTree) -> Result<(), String> {
        let (marks, is_leaf) = (node.marks(), node.number().is_some());
        if is_leaf && marks.values.len() != self.players {
            let [own, first] =
                [marks.values.len(), self.players].map(|count| crate::words::plural(count.max(1), "value"));
            return Err(format!("this leaf has {own}, but the first has {first}"));
        } else if self.players == 1 || self.players > MOST_PLAYERS {
            return Err(format!("a leaf has a value for each of 2 to {MOST_PLAYERS} players"));
        } else if self.players > 0 && (marks.kind.is_some() || marks.estimate.is_some()) {
            return Err(
                "with a value for each player, the players move in turn, and a node has no kind or estimate".to_owned()
            );
        }
        let given: Vec<Number> = node.children().iter().filter_map(|child| child.marks().probability).collect();
        let sum = given.iter().fold(Number::ZERO, |sum, &probability| sum + probability);
        given.iter().try_for_each(|probability| probability.check_probability().map(drop))?;
        if given.is_empty() {
            Ok(())
        } else if given.len() < node.children().len() {
            Err("give all of its children a probability, or none".to_owned())
        } else if given.iter().any(|probability| probability.is_rounded()) {
            Err("its probabilities have too many digits".to_owned())
        } else if (sum.to_f64() - 1.0).abs() > FLOAT_ERROR {
            let hint = if (sum.to_f64() - 1.0).abs() < 0.03 { "; a third is written 1/3" } else { "" };
            Err(format!("its probabilities add up to {sum}, not to 1{hint}"))
        } else {
            Ok(())
        }
    }
}
