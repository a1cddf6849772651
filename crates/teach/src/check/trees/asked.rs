//! The trees that are asked, as questions, and what a program answers.

use plytree_core::tree::numbers::{Attributes, Kind, Number, NumberTree};
use plytree_formats::json::text_of;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::value::RawValue;

use crate::check::answer::{Reply, WrittenMove};
use crate::check::request::Sampling;
use crate::check::shown::ShownPosition;
use crate::check::submission::{Fault, FaultKind};
use crate::{Agent, Lesson, Method};

const EXAMPLE: &str = r#"{"value":3,"read":[1,2,3]}"#;
const MOST_LEAVES: usize = 40;
/// A cut by a bound from three levels up needs four.
const DEPTHS: [u32; 6] = [2, 3, 3, 4, 4, 5];
/// Plain numbers; many ties; none above 0, which a start at 0 cannot stand; and both signs.
const VALUES: [std::ops::RangeInclusive<i32>; 4] = [1..=20, 1..=4, -20..=-1, -9..=9];
/// In hundredths. They are unequal, so that a plain mean is wrong.
const PROBABILITIES: [&[i32]; 6] = [&[25, 75], &[90, 10], &[60, 40], &[50, 50], &[20, 30, 50], &[50, 25, 25]];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Asked {
    pub tree: NumberTree,
    /// Who moves first.
    pub root: Agent,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct TreeAnswer {
    pub value: f64,
    /// The leaves from 1, in the order in which it looked at them.
    pub read: Option<Vec<u32>>,
    /// The root's best child, from 0 or from 1.
    pub best: Option<usize>,
}

/// What one tree is like.
struct Shape {
    values: std::ops::RangeInclusive<i32>,
    is_uneven: bool,
    has_chance: bool,
}

pub(super) fn choose(sampling: Sampling, has_chance: bool) -> Vec<Asked> {
    let mut rng = StdRng::seed_from_u64(sampling.seed);
    let mut trees = Vec::new();
    while trees.len() < sampling.positions as usize {
        // Each kind of tree has its turn.
        let turn = trees.len();
        let shape = Shape { values: VALUES[turn % 4].clone(), is_uneven: turn / 8 % 2 == 1, has_chance };
        let root = if (turn / 4).is_multiple_of(2) { Agent::Max } else { Agent::Min };
        let depth = DEPTHS[rng.random_range(0..DEPTHS.len())];
        let asked = Asked { tree: shape.branch(depth, Attributes::default(), false, &mut rng), root };
        if asked.leaves().len() <= MOST_LEAVES {
            trees.push(asked);
        }
    }
    trees.sort_by_cached_key(|asked| asked.leaves().len());
    trees
}

impl Shape {
    fn branch(&self, depth: u32, attributes: Attributes, is_chance: bool, rng: &mut StdRng) -> NumberTree {
        let shares = PROBABILITIES.choose(rng).expect("there are probabilities");
        let mut children = Vec::new();
        for &share in *shares {
            let probability = is_chance.then(|| Number::from(share) / 100.into());
            let attributes = Attributes { probability, ..Attributes::default() };
            children.push(if depth == 1 || (self.is_uneven && rng.random_bool(0.3)) {
                NumberTree::leaf(attributes, rng.random_range(self.values.clone()).into())
            } else {
                let is_chance = self.has_chance && !is_chance && rng.random_bool(0.7);
                self.branch(depth - 1, attributes, is_chance, rng)
            });
        }
        NumberTree::branch(Attributes { kind: is_chance.then_some(Kind::Chance), ..attributes }, children)
    }
}

impl Asked {
    /// Their values, from the left.
    pub fn leaves(&self) -> Vec<Number> {
        fn add(tree: &NumberTree, leaves: &mut Vec<Number>) {
            leaves.extend(tree.number());
            for child in tree.children() {
                add(child, leaves);
            }
        }
        let mut leaves = Vec::new();
        add(&self.tree, &mut leaves);
        leaves
    }

    pub fn question(&self) -> String {
        let to_move = self.root.to_string().to_lowercase();
        format!(r#"{{"game":"tree","to_move":"{to_move}","tree":{}}}"#, node_json(&self.tree, &mut 0))
    }

    /// It says who begins, so that `trace` reads it with no option.
    pub fn stated(&self) -> NumberTree {
        let mut tree = self.tree.clone();
        if self.root == Agent::Min {
            tree.set_kind(&[], Some(Kind::Min));
        }
        tree
    }

    pub fn lesson(&self, method: Method) -> Lesson {
        Lesson::new(self.stated(), Method { root: self.root, ..method }).expect("the check makes good trees")
    }

    pub fn shown(&self) -> ShownPosition {
        let notation = self.stated().to_string();
        let lesson = self.lesson(Method::default());
        let link = Lesson { method: lesson.problem.usual(), ..lesson }.to_link(notation.clone()).write();
        ShownPosition::of_tree(notation, link, self.question())
    }
}

fn node_json(tree: &NumberTree, leaves_before: &mut u32) -> String {
    let probability = tree.attributes().probability.map(|share| format!(r#""probability":{},"#, share.to_f64()));
    let probability = probability.unwrap_or_default();
    if let Some(value) = tree.number() {
        *leaves_before += 1;
        return format!(r#"{{{probability}"leaf":{leaves_before},"value":{}}}"#, value.plain());
    }
    let chance = if tree.is_chance() { r#""chance":true,"# } else { "" };
    let children: Vec<String> = tree.children().iter().map(|child| node_json(child, leaves_before)).collect();
    format!(r#"{{{probability}{chance}"children":[{}]}}"#, children.join(","))
}

impl TreeAnswer {
    pub fn read(line: &str, asked: &Asked, needs_leaves: bool) -> Result<TreeAnswer, Fault> {
        let bad = |cause: &str| FaultKind::BadAnswer.because(format!("{cause} An answer is such as {EXAMPLE}."));
        let reply = Reply::read(line, || EXAMPLE.to_owned())?;
        let value = reply.answer.value.filter(|value| !value.is_nan());
        let value = value.ok_or_else(|| bad("The program gave no number as its \"value\"."))?;
        let best = reply.answer.mv.map(|written| match written {
            WrittenMove::Name(name) => name.trim_end_matches(".0").parse().ok(),
            WrittenMove::Cell { .. } => None,
        });
        let not_a_child = || bad("The program's \"move\" should be the number of one of the root's children.");
        let best = best.map(|best| best.ok_or_else(not_a_child)).transpose()?;
        let count = asked.leaves().len() as u32;
        let not_leaves =
            || bad(&format!("The program's \"read\" should be a list of each \"leaf\", from 1 to {count}."));
        let read = reply.read.map(|list| read_leaves(&list, count).ok_or_else(not_leaves)).transpose()?;
        if needs_leaves && read.is_none() {
            return Err(bad("The program gave no \"read\", the list of leaves that shows its cuts."));
        }
        Ok(TreeAnswer { value, read, best })
    }
}

fn read_leaves(list: &str, count: u32) -> Option<Vec<u32>> {
    let items: Vec<&RawValue> = serde_json::from_str(list).ok()?;
    let leaf = |item: &RawValue| text_of(item).trim_end_matches(".0").parse().ok();
    items.into_iter().map(|item| leaf(item).filter(|leaf| (1..=count).contains(leaf))).collect()
}
