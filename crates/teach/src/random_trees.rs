//! Random trees of the kind that a search needs: with chance nodes, a value for each player, or estimates.

use plytree_core::Error;
use plytree_core::tree::numbers::{Attributes, Kind, Number, NumberTree};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::steppers::{EXPECTIMINIMAX, MAX_N};
use super::{LeafRange, Method};

const PLAYERS: usize = 3;
/// As [`NumberTree::random`] has them.
const USUAL_LEAVES: LeafValues = LeafValues { lowest: -20, highest: 20 };

/// The whole numbers that leaves are drawn from.
#[derive(Clone, Copy)]
pub struct LeafValues {
    pub lowest: i32,
    pub highest: i32,
}

#[derive(Clone, Copy)]
pub struct TreeGenerator {
    pub depth: u32,
    pub branching: u32,
    leaves: LeafValues,
    pub has_chance: bool,
    has_players: bool,
    has_estimates: bool,
    /// Some subtrees are there twice, for a table to find.
    pub has_twins: bool,
}

impl TreeGenerator {
    /// `wants_chance` asks for chance nodes even where the method could do without.
    pub fn for_method(depth: u32, branching: u32, method: Method, wants_chance: bool) -> Result<TreeGenerator, Error> {
        let generator = TreeGenerator {
            depth,
            branching,
            leaves: USUAL_LEAVES,
            has_chance: wants_chance || method.algorithm == &EXPECTIMINIMAX || method.range.is_some(),
            has_players: method.algorithm == &MAX_N,
            has_estimates: method.algorithm.estimates_every_level
                || method.depth.is_some_and(|own| own < depth as usize),
            has_twins: false,
        };
        let Some(LeafRange { lowest, highest }) = method.range else { return Ok(generator) };
        let leaves = LeafValues { lowest: lowest.to_f64().ceil() as i32, highest: highest.to_f64().floor() as i32 };
        if leaves.lowest >= leaves.highest {
            return Err(Error::rules("the leaves are whole numbers, so the range must hold at least two"));
        }
        Ok(generator.with_leaves(leaves))
    }

    pub fn with_leaves(self, leaves: LeafValues) -> TreeGenerator {
        TreeGenerator { leaves, ..self }
    }

    /// The tree that a seed stands for.
    pub fn seeded(self, seed: u64) -> Result<NumberTree, Error> {
        // This also refuses a size that is too big.
        let plain = NumberTree::random(self.depth, self.branching, seed)?;
        let is_plain = !(self.has_chance || self.has_players || self.has_estimates);
        Ok(if is_plain { plain } else { self.grow(&mut StdRng::seed_from_u64(seed)) })
    }

    pub fn grow(self, rng: &mut StdRng) -> NumberTree {
        self.node(0, Attributes::default(), rng)
    }

    fn number(self, rng: &mut StdRng) -> Number {
        rng.random_range(self.leaves.lowest..=self.leaves.highest).into()
    }

    fn node(self, ply: u32, mut attributes: Attributes, rng: &mut StdRng) -> NumberTree {
        if ply == self.depth && self.has_players {
            attributes.values = (0..PLAYERS).map(|_| rng.random_range(1..=9).into()).collect();
            return NumberTree::leaf(attributes, Number::ZERO);
        } else if ply == self.depth {
            return NumberTree::leaf(attributes, self.number(rng));
        }
        attributes.estimate = (self.has_estimates && ply > 0).then(|| self.number(rng));
        attributes.kind = (self.has_chance && ply % 2 == 1).then_some(Kind::Chance);
        // In tenths, so that the sums can be done by hand.
        let mut tenths = vec![1; self.branching as usize];
        for _ in self.branching..10 {
            tenths[rng.random_range(0..self.branching) as usize] += 1;
        }
        let has_probabilities = attributes.kind.is_some() && self.branching <= 10;
        let child = |tenths: i32| {
            let probability = has_probabilities.then(|| Number::from(tenths) / 10.into());
            self.node(ply + 1, Attributes { probability, ..Attributes::default() }, rng)
        };
        let mut children: Vec<NumberTree> = tenths.into_iter().map(child).collect();
        if self.has_twins && ply + 2 == self.depth && rng.random_bool(0.5) {
            let twin = rng.random_range(1..self.branching) as usize;
            children[twin] = children[0].clone();
        }
        NumberTree::branch(attributes, children)
    }
}
