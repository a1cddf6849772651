//! A position inside a search, and how it looks at a glance.

use super::patterns::Fillings;
use super::search::Search;
use super::weights::{Features, PER_DISC};
use crate::othello::bits::{Discs, Vectors, neighbours};

#[derive(Clone, Copy)]
pub struct Node {
    pub fillings: Fillings,
    pub discs: Discs,
    pub moves: u64,
    pub empties: u32,
    /// Its [glance](Search::glance), if that has been taken.
    pub glance: Option<i32>,
}

/// A glance in whole discs. Only a proof gives every disc to one side.
#[inline(always)]
pub fn in_discs(glance: i32) -> i32 {
    (glance + PER_DISC / 2).div_euclid(PER_DISC).clamp(-63, 63)
}

impl<V: Vectors> Search<'_, V> {
    #[inline(always)]
    pub fn moves_of(&self, discs: Discs) -> u64 {
        self.vectors.outflanking(discs) & self.cells & !discs.all()
    }

    #[inline(always)]
    pub fn node(&self, discs: Discs, fillings: Fillings) -> Node {
        let empties = (self.cells & !discs.all()).count_ones();
        Node { fillings, discs, moves: self.moves_of(discs), empties, glance: None }
    }

    #[inline(always)]
    pub fn child(&self, node: &Node, cell: u32, flips: u64) -> Node {
        self.node(node.discs.after(cell, flips), node.fillings.after(cell, flips))
    }

    /// The mover's final lead with no search, in eighths of a disc.
    #[inline(always)]
    pub fn glance(&mut self, node: &Node) -> i32 {
        if let Some(glance) = node.glance {
            return glance;
        }
        self.nodes += 1;
        let replies = self.moves_of(node.discs.passed());
        if node.moves | replies == 0 {
            return PER_DISC * node.discs.margin(node.empties);
        }
        match self.weights {
            Some(weights) => weights.estimate(&Features {
                fillings: &node.fillings,
                own_moves: node.moves.count_ones(),
                other_moves: replies.count_ones(),
                empties: node.empties,
            }),
            None => self.rule_of_thumb(node.discs, node.moves) - self.rule_of_thumb(node.discs.passed(), replies),
        }
    }

    /// For the mover's side alone, on a board that has no weights: moves and corners are good, and it is bad to be next to
    /// an empty cell, above all to an empty corner.
    #[inline(always)]
    fn rule_of_thumb(&self, discs: Discs, moves: u64) -> i32 {
        let empty = self.cells & !discs.all();
        let count = |cells: u64| cells.count_ones() as i32;
        10 * count(moves) + 20 * count(moves & self.corners) + 56 * count(discs.own & self.corners)
            - 14 * count(discs.own & neighbours(empty & self.corners))
            - 5 * count(discs.own & neighbours(empty))
            + 2 * count(discs.own)
    }
}
