//! The order in which a node's moves are tried: by how they look, and by how few replies they leave.

use smallvec::SmallVec;

use super::effort::Effort;
use super::node::Node;
use super::search::Search;
use super::weights::PER_DISC;
use crate::othello::bits::{Vectors, each};

/// The work below a move grows with the logarithm of its replies. The next two scale this, in sixteenths.
const REPLY_COSTS: [i32; 16] = [0, 24, 46, 66, 84, 100, 114, 127, 139, 150, 160, 169, 178, 186, 194, 201];
const REPLY_COST: i32 = 5;
const REPLY_COST_IN_ENDING: i32 = 26;
/// So many discs below alpha.
const HOPELESS: i32 = 8;

/// A move that is still to be tried.
#[derive(Clone, Copy)]
pub struct Choice {
    pub flips: u64,
    pub cell: u32,
    /// Of the position after it.
    pub glance: Option<i32>,
    /// The lowest is tried first.
    pub cost: i32,
}

pub type Choices = SmallVec<[Choice; 20]>;

impl<V: Vectors> Search<'_, V> {
    /// A move that the table knows to reach `beta`, with its score.
    #[inline(always)]
    pub fn cut_by_table(&mut self, node: &Node, beta: i32, effort: Effort) -> Option<(i32, u32)> {
        let mut children = SmallVec::<[_; 20]>::new();
        for cell in each(node.moves) {
            let next = node.discs.after(cell, self.vectors.flips(node.discs, cell));
            self.table.prefetch(next.sides());
            children.push((cell, next));
        }
        for (cell, next) in children {
            if let Some(entry) = self.table.get(next.sides())
                && entry.effort.covers(effort.after_move())
                && -entry.bounds.upper >= beta
            {
                return Some((-entry.bounds.upper, cell));
            }
        }
        None
    }

    /// Adds `moves` to `choices`, each with its cost.
    #[inline(always)]
    pub fn rank(
        &mut self,
        node: &Node,
        moves: u64,
        alpha: i32,
        beta: i32,
        effort: Effort,
        choices: &mut Choices,
    ) -> Option<()> {
        let is_ending = effort.depth == node.empties;
        let look_ahead = look_ahead(node, alpha, beta, effort);
        let reply_cost = if is_ending { REPLY_COST_IN_ENDING } else { REPLY_COST };
        for cell in each(moves) {
            let flips = self.vectors.flips(node.discs, cell);
            let mut child = self.child(node, cell, flips);
            if effort.depth > 2 {
                self.table.prefetch(child.discs.sides());
            }
            let glance = self.glance(&child);
            child.glance = Some(glance);
            let mut worth = glance;
            if look_ahead > 0 && moves.count_ones() > 1 {
                let quick = Effort::quick(look_ahead);
                let searched = self.search(&child, (-beta - 2).max(-64), (-alpha + 6).min(64), quick)?;
                worth = (glance + 3 * PER_DISC * searched) / 4;
            }
            let replies = child.moves.count_ones() + (child.moves & self.corners).count_ones();
            let cost = worth + reply_cost * REPLY_COSTS[replies.min(15) as usize] / 16;
            choices.push(Choice { flips, cell, glance: child.glance, cost });
        }
        Some(())
    }
}

/// How far each move is searched to rank it. The order matters most on the best line, and least where all moves will fail.
#[inline(always)]
fn look_ahead(node: &Node, alpha: i32, beta: i32, effort: Effort) -> u32 {
    let is_hopeless = node.glance.is_some_and(|glance| glance < (alpha - HOPELESS) * PER_DISC);
    let depth = if beta - alpha > 1 {
        effort.depth + 4
    } else if is_hopeless {
        effort.depth.saturating_sub(4)
    } else {
        effort.depth
    };
    depth.saturating_sub(if effort.depth == node.empties { 13 } else { 5 }) / 3
}
