//! Null-window alpha-beta: each search only answers whether a position is worth at least some goal.
//!
//! The hot path is plain loops and inlined functions: whatever is not inlined, such as an iterator's
//! `fold`, is compiled without the instructions that are chosen at run time.

use super::follow_up;
use super::table::{Bounds, Table};
use crate::games::connect4::Discs;
use crate::games::connect4::geometry::{Bits, Geometry};
use crate::search::Budget;

const MOST_COLUMNS: usize = 10;
/// Mirror images meet only early in a game.
const LAST_MIRRORED_DISC: i32 = 14;
/// With fewer empty cells, looking up every child first costs more than it saves.
const FEWEST_EMPTY_TO_PEEK: i32 = 12;

/// A position in which the player to move cannot win at once.
#[derive(Clone, Copy, Default)]
struct Node<B> {
    own: B,
    all: B,
    /// The empty cells in which the opponent would have a line.
    threats: B,
    empty: i32,
}

pub struct Search<G: Geometry> {
    geometry: G,
    table: Table<G::Bits>,
    pub nodes: u64,
}

impl<G: Geometry> Search<G> {
    pub fn new(geometry: G, bytes: usize) -> Self {
        Self { geometry, table: Table::new(geometry.width() * (geometry.height() + 1), bytes), nodes: 0 }
    }

    /// The points of an unfinished position; `None` if the budget ran out. What was proven stays in the table.
    pub fn solve(&mut self, discs: &Discs, budget: &mut dyn Budget) -> Option<i32> {
        let (geometry, own, all) = (self.geometry, G::Bits::narrowed(discs.own), G::Bits::narrowed(discs.all));
        let empty = (geometry.board() ^ all).count() as i32;
        if geometry.threats(own, all) & geometry.playable(all) != G::Bits::NONE {
            return Some((empty + 1) / 2);
        }
        let root = Node { own, all, threats: geometry.threats(own ^ all, all), empty };
        let (mut lower, mut upper) = (-empty / 2, (empty - 1) / 2);
        while lower < upper {
            // Goals far from a draw are cheap to test, so they come first (after Pons).
            let middle = lower + (upper - lower) / 2;
            let goal = 1 + if middle <= 0 { middle.min(lower / 2) } else { middle.max(upper / 2) };
            let bound = self.test(root, goal, budget)?;
            if bound >= goal { lower = bound } else { upper = bound }
        }
        Some(lower)
    }

    /// A lower bound that is at least `goal`, or an upper bound that is less.
    #[inline(always)]
    fn test(&mut self, node: Node<G::Bits>, goal: i32, budget: &mut dyn Budget) -> Option<i32> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
        {
            // SAFETY: the processor has just been found to have these instructions.
            return unsafe { self.test_with_bit_instructions(node, goal, budget) };
        }
        self.test_portably(node, goal, budget)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
    fn test_with_bit_instructions(&mut self, node: Node<G::Bits>, goal: i32, budget: &mut dyn Budget) -> Option<i32> {
        self.expand(node, goal, budget, |search, node, goal, budget| {
            search.test_with_bit_instructions(node, goal, budget)
        })
    }

    fn test_portably(&mut self, node: Node<G::Bits>, goal: i32, budget: &mut dyn Budget) -> Option<i32> {
        self.expand(node, goal, budget, Self::test_portably)
    }

    #[inline(always)]
    fn after(&self, node: Node<G::Bits>, cell: G::Bits) -> Node<G::Bits> {
        let all = node.all | cell;
        Node {
            own: node.own ^ node.all,
            all,
            threats: self.geometry.threats(node.own | cell, all),
            empty: node.empty - 1,
        }
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    fn safe_moves(&self, node: Node<G::Bits>) -> G::Bits {
        let playable = self.geometry.playable(node.all);
        let blocks = playable & node.threats;
        let moves = if blocks == G::Bits::NONE {
            playable
        } else if blocks == blocks.lowest() {
            blocks
        } else {
            G::Bits::NONE
        };
        moves & !(node.threats >> 1)
    }

    #[inline(always)]
    fn hash(&self, node: Node<G::Bits>) -> G::Bits {
        let (geometry, key) = (self.geometry, node.own + node.all);
        let is_early = (geometry.width() * geometry.height()) as i32 - node.empty <= LAST_MIRRORED_DISC;
        self.table.hash(if is_early { key.min(geometry.mirrored(key)) } else { key })
    }

    /// What can be told of a position at a glance.
    #[inline(always)]
    fn glance(&self, node: Node<G::Bits>) -> Bounds {
        if self.safe_moves(node) == G::Bits::NONE || node.empty <= 2 {
            let points = if self.safe_moves(node) == G::Bits::NONE { -node.empty / 2 } else { 0 };
            return Bounds { lower: points, upper: points };
        }
        let is_calm = node.threats & self.geometry.playable(node.all) == G::Bits::NONE;
        let ceiling = if is_calm { follow_up::ceiling(self.geometry, node.own, node.all, node.threats) } else { None };
        Bounds { lower: -(node.empty - 2) / 2, upper: ceiling.unwrap_or((node.empty - 1) / 2) }
    }

    /// How early to try the move from `node` into `child`. The weights were fitted to node counts.
    #[inline(always)]
    fn promise(&self, node: Node<G::Bits>, own_threats: G::Bits, child: Node<G::Bits>) -> i32 {
        let (geometry, cell) = (self.geometry, child.all ^ node.all);
        let (column, playable) = (cell.lowest_index() / (geometry.height() + 1), geometry.playable(child.all));
        // A threat straight above one of the opponent's never comes into play.
        let threats = child.threats & !(node.threats << 1);
        let own_rows = if child.empty % 2 == 0 { geometry.upper_rows() } else { !geometry.upper_rows() };
        let features = [
            (8, threats),
            (20, threats & (playable | playable << 1)),
            (56, threats & threats << 1),
            (30, cell << 1 & child.threats),
            // Moving under a threat that was there already gives it up.
            (-90, cell << 1 & own_threats),
            (4, cell & own_rows),
            (-1, geometry.column(column) & !child.all),
        ];
        let off_centre = (2 * column as i32 + 1 - geometry.width() as i32).abs();
        let mut promise = -2 * off_centre;
        for (weight, cells) in features {
            promise += weight * cells.count() as i32;
        }
        promise
    }

    #[inline(always)]
    fn expand(
        &mut self,
        node: Node<G::Bits>,
        goal: i32,
        budget: &mut dyn Budget,
        test: impl Fn(&mut Self, Node<G::Bits>, i32, &mut dyn Budget) -> Option<i32>,
    ) -> Option<i32> {
        // 1. Positions with no choice in them need no table.
        let (geometry, mut moves, nodes_before) = (self.geometry, self.safe_moves(node), self.nodes);
        self.nodes += 1;
        if moves == G::Bits::NONE {
            return Some(-node.empty / 2);
        }
        if node.empty <= 2 {
            return Some(0);
        }
        let (least, most) = (-(node.empty - 2) / 2, (node.empty - 1) / 2);
        if least >= goal || most < goal {
            return Some(if least >= goal { least } else { most });
        }
        if moves == moves.lowest() {
            let child = self.after(node, moves);
            let upper = self.glance(child).upper;
            return Some(if -upper >= goal { -upper } else { -test(self, child, 1 - goal, budget)? });
        }

        // 2. The table may know.
        let hash = self.hash(node);
        let mut bounds = self.table.get(hash);
        if bounds.lower >= goal || bounds.upper < goal {
            return Some(if bounds.lower >= goal { bounds.lower } else { bounds.upper });
        }
        if budget.is_spent() {
            return None;
        }

        // 3. A glance at each child may prove the goal, or rule that move out.
        let mut children = [Node::default(); MOST_COLUMNS];
        let mut hashes = [G::Bits::NONE; MOST_COLUMNS];
        let (mut count, mut best) = (0, least);
        while moves != G::Bits::NONE {
            let cell = moves.lowest();
            moves = moves ^ cell;
            let child = self.after(node, cell);
            let seen = self.glance(child);
            if -seen.upper >= goal {
                return Some(-seen.upper);
            }
            if -seen.lower < goal {
                best = best.max(-seen.lower);
                continue;
            }
            (children[count], hashes[count]) = (child, self.hash(child));
            self.table.prefetch(hashes[count]);
            count += 1;
        }

        // 4. Put the rest in order while their entries are on the way from memory. Those may prove the goal too.
        let (own_threats, mut order) = (geometry.threats(node.own, node.all), [0; MOST_COLUMNS]);
        for index in 0..count {
            order[index] = self.promise(node, own_threats, children[index]) << 4 | index as i32;
        }
        if node.empty >= FEWEST_EMPTY_TO_PEEK {
            for &hash in &hashes[..count] {
                let known = -self.table.get(hash).upper;
                if known >= goal {
                    return Some(known);
                }
            }
        }

        // 5. Search the most promising first, until one reaches the goal.
        while count > 0 && best < goal {
            let mut next = 0;
            for index in 1..count {
                next = if order[index] > order[next] { index } else { next };
            }
            let child = children[(order[next] & 15) as usize];
            count -= 1;
            order[next] = order[count];
            best = best.max(-test(self, child, 1 - goal, budget)?);
        }
        if best >= goal {
            bounds.lower = best
        } else {
            bounds.upper = best
        }
        self.table.put(hash, bounds, self.nodes - nodes_before);
        Some(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Connect4;
    use crate::games::connect4::geometry::Standard;
    use crate::search::Unlimited;
    use crate::{Line, Options};

    #[test]
    fn the_portable_search_takes_the_same_steps() {
        let discs = Line::<Connect4>::read(&Options::new(), "226744515337").unwrap().end();
        let (own, all) = (discs.own as u64, discs.all as u64);
        let root = Node { own, all, threats: Standard.threats(own ^ all, all), empty: 30 };
        let [mut chosen, mut portable] = [(); 2].map(|()| Search::new(Standard, 1 << 20));
        for goal in -2..10 {
            assert_eq!(chosen.test(root, goal, &mut Unlimited), portable.test_portably(root, goal, &mut Unlimited));
            assert_eq!(chosen.nodes, portable.nodes);
        }
    }
}
