//! One pass over a tree, which refuses a bad one and learns what a search must know of a good one.

use super::{Kind, Number, NumberTree, Stored};
use crate::Error;
use crate::error::quoted;
use crate::words::plural;

const MOST_PLAYERS: usize = 9;
/// How far from 1 the sum of a program's floats may be.
pub const FLOAT_ERROR: f64 = 1e-12;

/// The lowest or the highest number of a tree.
#[derive(Clone, Debug)]
pub struct Extreme {
    pub number: Number,
    /// The indices among children that lead to its node.
    pub path: Vec<usize>,
}

/// Which of them are at or below a node.
#[derive(Clone, Copy, Default)]
struct Infinities {
    has_negative: bool,
    has_positive: bool,
}

impl Infinities {
    fn add(&mut self, other: Infinities) {
        self.has_negative |= other.has_negative;
        self.has_positive |= other.has_positive;
    }
}

#[derive(Clone, Debug, Default)]
pub struct TreeStats {
    pub has_chance: bool,
    /// How many values each leaf has, or 0 for plain numbers.
    pub players: usize,
    /// The levels below the root.
    pub height: usize,
    /// Of the leaves and the estimates.
    pub lowest: Option<Extreme>,
    pub highest: Option<Extreme>,
    /// For each level, the first inner node with no estimate.
    pub unestimated: Vec<Option<Vec<usize>>>,
    /// It has more than names and decimals, which is all that version 1 of saves and links can hold.
    pub needs_second_version: bool,
}

/// `the root`, or `node 2.1`.
pub fn path_name(path: &[usize]) -> String {
    let places: Vec<String> = path.iter().map(|index| (index + 1).to_string()).collect();
    if path.is_empty() { "the root".to_owned() } else { format!("node {}", places.join(".")) }
}

/// `the root`, `node 2.1`, or `node 2.1 ("B")`.
pub fn node_name(tree: &NumberTree, path: &[usize]) -> String {
    let place = path_name(path);
    match tree.at(path).map(NumberTree::name) {
        None | Some("") => place,
        Some(name) => format!("{place} ({})", quoted(name)),
    }
}

impl NumberTree {
    pub fn validate(&self) -> Result<TreeStats, Error> {
        let mut stats = TreeStats { players: self.first_leaf().attributes().values.len(), ..TreeStats::default() };
        let mut path = Vec::new();
        match stats.take_in(self, &mut path) {
            Ok(_) => Ok(stats),
            Err(cause) => Err(Error::position(cause).at(node_name(self, &path))),
        }
    }
}

impl TreeStats {
    /// Its lowest number and its highest.
    pub fn extremes(&self) -> impl Iterator<Item = &Extreme> {
        [&self.lowest, &self.highest].into_iter().flatten()
    }

    /// After an error, `path` leads to the node at fault.
    fn take_in(&mut self, node: &NumberTree, path: &mut Vec<usize>) -> Result<Infinities, String> {
        let attributes = node.attributes();
        self.check(node)?;
        self.has_chance |= node.is_chance();
        let lowest_level = path.len() + usize::from(!node.children().is_empty());
        self.height = self.height.max(lowest_level);
        self.unestimated.resize(self.height + 1, None);
        if node.number().is_none() && attributes.estimate.is_none() {
            self.unestimated[path.len()].get_or_insert_with(|| path.clone());
        }
        self.needs_second_version |= (attributes.kind.is_some() || attributes.estimate.is_some() || self.players > 0)
            || (!attributes.label.is_empty()
                || (!attributes.name.is_empty() && Kind::named(attributes.name).is_some()));
        let own = node.number().or(attributes.estimate).map(|number| self.take_number(number, path));
        let mut below = Infinities::default();
        for (index, child) in node.children().iter().enumerate() {
            path.push(index);
            below.add(match child.0 {
                // Nothing can be wrong with it.
                Stored::Bare(number) if self.players == 0 => self.take_number(number, path),
                _ => self.take_in(child, path)?,
            });
            path.pop();
        }
        if node.is_chance() && below.has_negative && below.has_positive {
            return Err("a chance node cannot average +∞ with −∞".to_owned());
        }
        below.add(own.unwrap_or_default());
        Ok(below)
    }

    /// A leaf's, or an estimate.
    #[inline]
    fn take_number(&mut self, number: Number, path: &[usize]) -> Infinities {
        self.needs_second_version |= !number.is_decimal();
        if self.lowest.as_ref().is_none_or(|lowest| number < lowest.number) {
            self.lowest = Some(Extreme { number, path: path.to_vec() });
        }
        if self.highest.as_ref().is_none_or(|highest| number > highest.number) {
            self.highest = Some(Extreme { number, path: path.to_vec() });
        }
        if number.is_finite() {
            return Infinities::default();
        }
        Infinities { has_negative: number < Number::ZERO, has_positive: number > Number::ZERO }
    }

    fn check(&self, node: &NumberTree) -> Result<(), String> {
        let attributes = node.attributes();
        let is_leaf = node.number().is_some();
        if is_leaf && attributes.values.len() != self.players {
            let own = plural(attributes.values.len().max(1), "value");
            let first = plural(self.players.max(1), "value");
            return Err(format!("this leaf has {own}, but the first has {first}"));
        } else if self.players == 1 || self.players > MOST_PLAYERS {
            return Err(format!("a leaf has a value for each of 2 to {MOST_PLAYERS} players"));
        } else if self.players > 0 && (attributes.kind.is_some() || attributes.estimate.is_some()) {
            return Err(
                "with a value for each player, the players move in turn, and a node has no kind or estimate".to_owned()
            );
        }
        let given: Vec<Number> = node.children().iter().filter_map(|child| child.attributes().probability).collect();
        let sum = given.iter().fold(Number::ZERO, |sum, &probability| sum + probability);
        for probability in &given {
            probability.check_probability()?;
        }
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
