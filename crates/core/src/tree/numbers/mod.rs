//! A tree of the user's own numbers.

mod attributes;
mod edit;
mod notation;
mod number;
mod stats;

use std::rc::Rc;

use attributes::Attribute;
pub use attributes::{Attributes, AttributesView, Kind};
pub use number::Number;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
pub use stats::{Extreme, FLOAT_ERROR, TreeStats, node_name, path_name};

use super::limits::MOST_NODES;
use crate::Error;
use crate::words::grouped;

const LONGEST_NAME: usize = 40;

/// Copies share their nodes, so an edit costs only its own path.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberTree(Rc<NodeData>);

#[derive(Clone, Debug, PartialEq)]
struct NodeData {
    attributes: Box<[Attribute]>,
    /// It counts only while there are no children.
    number: Number,
    children: Vec<NumberTree>,
}

impl NumberTree {
    /// What saves and links call it, in the place of a game's name.
    pub const NAME: &str = "tree";

    pub fn leaf(attributes: Attributes, number: Number) -> NumberTree {
        NumberTree(Rc::new(NodeData { attributes: attributes.packed(), number, children: Vec::new() }))
    }

    pub fn branch(attributes: Attributes, children: Vec<NumberTree>) -> NumberTree {
        NumberTree(Rc::new(NodeData { attributes: attributes.packed(), number: Number::ZERO, children }))
    }

    pub fn example() -> NumberTree {
        NumberTree::parse("[[3,12,8],[2,4,6],[14,5,2]]").expect("the example is a tree")
    }

    /// A uniform tree whose leaves are from −20 to 20.
    pub fn random(depth: u32, branching: u32, seed: u64) -> Result<NumberTree, Error> {
        fn grow(depth: u32, branching: u32, rng: &mut StdRng) -> NumberTree {
            match depth {
                0 => NumberTree::leaf(Attributes::default(), rng.random_range(-20..=20).into()),
                _ => NumberTree::branch(
                    Attributes::default(),
                    (0..branching).map(|_| grow(depth - 1, branching, rng)).collect(),
                ),
            }
        }
        let fits = u64::from(branching).checked_pow(depth).is_some_and(|leaves| leaves <= MOST_NODES as u64 / 2);
        if !fits || branching < 2 || depth < 1 {
            let most = grouped(MOST_NODES / 2);
            return Err(Error::rules(format!(
                "a random tree has a depth from 1, branching from 2 and up to {most} leaves"
            )));
        }
        Ok(grow(depth, branching, &mut StdRng::seed_from_u64(seed)))
    }

    pub fn attributes(&self) -> AttributesView<'_> {
        AttributesView::of(&self.0.attributes)
    }

    pub fn name(&self) -> &str {
        self.attributes().name
    }

    pub fn is_chance(&self) -> bool {
        self.attributes().kind == Some(Kind::Chance)
    }

    /// Of a chance node's child.
    pub fn probability_of(&self, index: usize) -> Number {
        let equal_share = || Number::ONE / (self.children().len() as i32).into();
        self.children()[index].attributes().probability.unwrap_or_else(equal_share)
    }

    pub fn children(&self) -> &[NumberTree] {
        &self.0.children
    }

    pub fn first_leaf(&self) -> &NumberTree {
        let mut node = self;
        while let Some(child) = node.children().first() {
            node = child;
        }
        node
    }

    /// The node that these indices among children lead to.
    pub fn at(&self, path: &[usize]) -> Option<&NumberTree> {
        path.iter().try_fold(self, |tree, &index| tree.0.children.get(index))
    }

    /// A leaf's number.
    pub fn number(&self) -> Option<Number> {
        self.0.children.is_empty().then_some(self.0.number)
    }
}

pub fn check_name(name: &str) -> Result<(), String> {
    if name.contains(char::is_control) {
        return Err("a name cannot have a tab or another control character in it".to_owned());
    } else if name.chars().count() > LONGEST_NAME {
        return Err(format!("a name has at most {LONGEST_NAME} characters"));
    }
    Ok(())
}
