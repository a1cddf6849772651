//! A tree of the user's own numbers.

mod reader;

use std::fmt;
use std::rc::Rc;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{Number, Spot, Subject};
use crate::Error;
use crate::words::grouped;

const DEEPEST: usize = 100;
const MOST_NODES: usize = 2_500_000;

/// Copies share their nodes, so an edit costs only its own path.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberTree(Rc<Node>);

#[derive(Clone, Debug, PartialEq)]
struct Node {
    name: Box<str>,
    /// It counts only while there are no children.
    number: Number,
    children: Vec<NumberTree>,
}

impl NumberTree {
    fn new(name: &str, number: Number, children: Vec<NumberTree>) -> NumberTree {
        NumberTree(Rc::new(Node { name: name.into(), number, children }))
    }

    pub fn example() -> NumberTree {
        NumberTree::read("[[3,12,8],[2,4,6],[14,5,2]]").expect("the example is a tree")
    }

    /// A uniform tree whose leaves are from −20 to 20.
    pub fn random(depth: u32, branching: u32, seed: u64) -> Result<NumberTree, Error> {
        fn grow(depth: u32, branching: u32, rng: &mut StdRng) -> NumberTree {
            let children = (0..branching).filter(|_| depth > 0).map(|_| grow(depth - 1, branching, rng)).collect();
            NumberTree::new("", if depth == 0 { rng.random_range(-20..=20) } else { 0 }.into(), children)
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

    /// The leaves of any subject as they count for MAX, under its moves' names.
    pub fn of(subject: &Subject, is_max: bool) -> NumberTree {
        fn copy(subject: &Subject, spot: &dyn Spot, ply: usize, is_max: bool) -> NumberTree {
            let children = subject.children(spot, ply).map(|child| copy(subject, &*child, ply + 1, !is_max)).collect();
            let number = subject.leaf(spot, ply, is_max).map_or(0.into(), |worth| worth.for_side(is_max));
            NumberTree::new(&spot.name(), number, children)
        }
        copy(subject, &*subject.root, 0, is_max)
    }

    pub fn subject(&self) -> Subject {
        Subject::new(Rc::new(self.clone()), None, false)
    }

    /// The node that these places among children lead to.
    pub fn at(&self, path: &[usize]) -> Option<&NumberTree> {
        path.iter().try_fold(self, |tree, &place| tree.0.children.get(place))
    }

    /// A leaf's number.
    pub fn number(&self) -> Option<Number> {
        self.0.children.is_empty().then_some(self.0.number)
    }

    fn node_mut(&mut self, path: &[usize]) -> &mut Node {
        path.iter().fold(Rc::make_mut(&mut self.0), |node, &place| Rc::make_mut(&mut node.children[place].0))
    }

    pub fn set(&mut self, path: &[usize], number: Number) {
        self.node_mut(path).number = number;
    }

    /// Gives a node one more leaf, and returns its place. A leaf's own number moves down into it.
    pub fn add(&mut self, path: &[usize]) -> Option<usize> {
        let node = Some(self.node_mut(path)).filter(|_| path.len() < DEEPEST)?;
        node.children.push(NumberTree::new("", std::mem::replace(&mut node.number, 0.into()), Vec::new()));
        Some(node.children.len() - 1)
    }

    /// Takes a node away. A parent that loses its only leaf becomes that leaf.
    pub fn remove(&mut self, path: &[usize]) {
        if let Some((&place, above)) = path.split_last() {
            let parent = self.node_mut(above);
            let removed = parent.children.remove(place);
            parent.number = if parent.children.is_empty() { removed.0.number } else { parent.number };
        }
    }

    fn write_key(&self, key: &mut Vec<u8>) {
        match self.number() {
            Some(number) => key.extend(number.plain().bytes()),
            None => key.push(b'['),
        }
        self.0.children.iter().for_each(|child| child.write_key(key));
        key.push(b']');
    }
}

impl Spot for NumberTree {
    fn child_count(&self) -> usize {
        self.0.children.len()
    }

    fn child(&self, place: usize) -> Rc<dyn Spot> {
        Rc::new(self.0.children[place].clone())
    }

    fn worth(&self, is_max: bool) -> Number {
        self.0.number.for_side(is_max)
    }

    fn key(&self, is_max: bool) -> Vec<u8> {
        let mut key = vec![u8::from(is_max)];
        self.write_key(&mut key);
        key
    }

    fn name(&self) -> String {
        self.0.name.to_string()
    }
}

/// As it is typed.
impl fmt::Display for NumberTree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0.name {
            "" => {}
            name if name.chars().all(char::is_alphanumeric) => write!(formatter, "{name}:")?,
            name => write!(formatter, "\"{}\":", name.replace('\\', "\\\\").replace('"', "\\\""))?,
        }
        if let Some(number) = self.number() {
            return formatter.write_str(&number.plain());
        }
        for (place, child) in self.0.children.iter().enumerate() {
            write!(formatter, "{}{child}", if place == 0 { '[' } else { ',' })?;
        }
        formatter.write_str("]")
    }
}
