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
#[derive(Clone, Debug)]
pub struct NumberTree(Stored);

#[derive(Clone, Debug)]
enum Stored {
    /// A leaf with no attributes. Most nodes are, so they take no allocation.
    Bare(Number),
    Shared(Rc<NodeData>),
}

#[derive(Clone, Debug)]
struct NodeData {
    attributes: Box<[Attribute]>,
    /// It counts only while there are no children.
    number: Number,
    children: Vec<NumberTree>,
}

/// A leaf with no attributes.
impl From<Number> for NumberTree {
    #[inline]
    fn from(number: Number) -> NumberTree {
        NumberTree(Stored::Bare(number))
    }
}

/// An edit may leave a bare leaf shared.
impl PartialEq for NumberTree {
    fn eq(&self, other: &NumberTree) -> bool {
        self.number() == other.number()
            && self.packed_attributes() == other.packed_attributes()
            && self.children() == other.children()
    }
}

impl NumberTree {
    /// What saves and links call it, in the place of a game's name.
    pub const NAME: &str = "tree";

    pub fn leaf(attributes: Attributes, number: Number) -> NumberTree {
        let attributes = attributes.packed();
        if attributes.is_empty() {
            return number.into();
        }
        NumberTree(Stored::Shared(Rc::new(NodeData { attributes, number, children: Vec::new() })))
    }

    pub fn branch(attributes: Attributes, children: Vec<NumberTree>) -> NumberTree {
        let data = NodeData { attributes: attributes.packed(), number: Number::ZERO, children };
        NumberTree(Stored::Shared(Rc::new(data)))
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

    #[inline]
    fn packed_attributes(&self) -> &[Attribute] {
        match &self.0 {
            Stored::Bare(_) => &[],
            Stored::Shared(data) => &data.attributes,
        }
    }

    #[inline]
    pub fn attributes(&self) -> AttributesView<'_> {
        AttributesView::of(self.packed_attributes())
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

    #[inline]
    pub fn children(&self) -> &[NumberTree] {
        match &self.0 {
            Stored::Bare(_) => &[],
            Stored::Shared(data) => &data.children,
        }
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
        path.iter().try_fold(self, |tree, &index| tree.children().get(index))
    }

    /// A leaf's number.
    #[inline]
    pub fn number(&self) -> Option<Number> {
        match &self.0 {
            Stored::Bare(number) => Some(*number),
            Stored::Shared(data) => data.children.is_empty().then_some(data.number),
        }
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
