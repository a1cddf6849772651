//! Null-window alpha-beta: each search only answers whether a position is worth at least some goal.
//!
//! The hot path is plain loops and inlined functions: whatever is not inlined, such as an iterator's
//! `fold`, is compiled without the instructions that are chosen at run time.

use plytree_core::search::Budget;

use super::answers::Answers;
use super::follow_up;
use super::last_moves::{defence, wins_in_two};
use super::node::Bitboards;
use super::ordering::{FITTED, Order, Weights};
use super::table::{Bounds, Table};
use crate::connect4::book::Book;
use crate::connect4::geometry::{Bits, Geometry};
use crate::crew::Crew;

const MOST_COLUMNS: usize = 10;
const MOST_CELLS: usize = 80;
/// With a nearer horizon, looking up every child first costs more than it saves.
const NEAREST_HORIZON_TO_PEEK: i32 = 6;
/// With a nearer one, remembering an answer saves no nodes.
const NEAREST_HORIZON_TO_REWARD: i32 = 8;
/// The range is cut from its ends by so many points, while a goal's horizon is no further than this.
const OUTER_STEP: i32 = 3;
const CHEAP_HORIZON: i32 = 16;
/// Following up seldom proves a quicker win than this.
const HIGHEST_GOAL_TO_FOLLOW_UP: i32 = 3;
/// With fewer, a win in two may be cut short by the board filling up.
const FEWEST_EMPTY_FOR_LAST_MOVES: i32 = 6;
const NODES_BETWEEN_LOOKS_ROUND: u64 = 512;

/// One thread's search.
pub struct Search<'a, G: Geometry> {
    geometry: G,
    shared: &'a Table<G::Bits>,
    own: &'a Table<G::Bits>,
    budget: &'a mut dyn Budget,
    pub book: Option<&'a Book>,
    pub crew: Option<&'a Crew>,
    pub weights: &'a Weights,
    pub nodes: u64,
    /// It stops here as it does when the budget is spent.
    pub most_nodes: u64,
    /// It was the budget that stopped it.
    pub is_spent: bool,
    /// In a crew, the hash and goal of each position being searched, by its number of empty cells.
    path: [Option<(G::Bits, i32)>; MOST_CELLS + 1],
    /// By the number of empty cells, the last move that reached its goal.
    killers: [G::Bits; MOST_CELLS + 1],
    answers: Answers,
    next_look_round: u64,
    /// The empty cells and the bound of a position on the path that another thread has settled.
    overtaken: Option<(i32, i32)>,
}

impl<'a, G: Geometry> Search<'a, G> {
    pub fn new(geometry: G, shared: &'a Table<G::Bits>, own: &'a Table<G::Bits>, budget: &'a mut dyn Budget) -> Self {
        Self {
            geometry,
            shared,
            own,
            budget,
            book: None,
            crew: None,
            weights: &FITTED,
            nodes: 0,
            most_nodes: u64::MAX,
            is_spent: false,
            path: [None; MOST_CELLS + 1],
            killers: [G::Bits::NONE; MOST_CELLS + 1],
            answers: Answers::NONE,
            next_look_round: 0,
            overtaken: None,
        }
    }

    /// Narrows `bounds` until they meet, or pass out of `wanted`. `None` if it had to stop.
    pub fn narrow(&mut self, root: Bitboards<G::Bits>, bounds: &mut Bounds, wanted: Bounds) -> Option<()> {
        loop {
            let lower = bounds.lower.max(wanted.lower);
            let upper = bounds.upper.min(wanted.upper);
            if lower >= upper {
                return Some(());
            }
            // A quick win is cheap to rule out, so the range is first cut from its ends.
            let outer = if upper >= -lower { upper - OUTER_STEP + 1 } else { lower + OUTER_STEP };
            let is_cheap = upper - lower > OUTER_STEP && root.horizon(outer) <= CHEAP_HORIZON;
            // Then it steps outwards from a draw. To prove less than the winner has is far cheaper than to rule out more.
            let nearest_draw: i32 = if upper >= -lower { 1 } else { 0 };
            let goal = if is_cheap { outer } else { nearest_draw.clamp(lower + 1, upper) };
            let bound = self.test(root, goal)?;
            if bound >= goal { bounds.lower = bound } else { bounds.upper = bound }
        }
    }

    /// A lower bound that is at least `goal`, or an upper bound that is less.
    pub fn test(&mut self, node: Bitboards<G::Bits>, goal: i32) -> Option<i32> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
        {
            // SAFETY: the processor has just been found to have these instructions.
            return unsafe { self.test_with_avx2(node, goal) };
        }
        self.test_portably(node, goal)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
    fn test_with_avx2(&mut self, node: Bitboards<G::Bits>, goal: i32) -> Option<i32> {
        self.expand(node, goal, |search, node, goal| search.test_with_avx2(node, goal))
    }

    fn test_portably(&mut self, node: Bitboards<G::Bits>, goal: i32) -> Option<i32> {
        self.expand(node, goal, Self::test_portably)
    }

    /// Most searches have a nearer horizon. They use the thread's own small table, which stays in its cache.
    #[inline(always)]
    fn nearest_shared_horizon(&self) -> i32 {
        17 - 2 * self.geometry.width().saturating_sub(7) as i32
    }

    #[inline(always)]
    fn table(&self, horizon: i32) -> &'a Table<G::Bits> {
        if horizon < self.nearest_shared_horizon() { self.own } else { self.shared }
    }

    #[inline(always)]
    fn known(&self, table: &Table<G::Bits>, node: Bitboards<G::Bits>, hash: G::Bits) -> Bounds {
        if G::IS_STANDARD
            && let Some(book) = self.book
            && let Some(points) = book.points(node.own.low_half(), node.all.low_half())
        {
            return Bounds::exactly(points);
        }
        table.get(hash)
    }

    #[inline(always)]
    fn must_stop(&mut self) -> bool {
        self.is_spent = self.budget.is_spent();
        self.is_spent || (self.nodes >= self.next_look_round && self.has_other_cause_to_stop())
    }

    #[cold]
    fn has_other_cause_to_stop(&mut self) -> bool {
        self.next_look_round = self.most_nodes.min(self.nodes + NODES_BETWEEN_LOOKS_ROUND);
        let Some(crew) = self.crew else { return self.nodes >= self.most_nodes };
        self.overtaken = self.path.iter().enumerate().rev().find_map(|(empty, step)| {
            step.and_then(|(hash, goal)| Some((empty as i32, self.shared.get(hash).settle(goal)?)))
        });
        self.overtaken.is_some() || crew.is_dismissed() || self.nodes >= self.most_nodes
    }

    #[inline(always)]
    fn expand(
        &mut self,
        node: Bitboards<G::Bits>,
        goal: i32,
        test: impl Fn(&mut Self, Bitboards<G::Bits>, i32) -> Option<i32>,
    ) -> Option<i32> {
        // 1. Positions with no choice in them need no table.
        let geometry = self.geometry;
        let nodes_before = self.nodes;
        let mut moves = node.safe_moves(geometry);
        let range = node.range(geometry);
        self.nodes += 1;
        if let Some(bound) = range.settle(goal) {
            return Some(bound);
        }
        if moves == moves.lowest() {
            let child = node.after(geometry, moves);
            let upper = child.glance(geometry).upper;
            return Some(if -upper >= goal { -upper } else { -test(self, child, 1 - goal)? });
        }

        // 2. Nor do those in which the goal is a win in two moves, or to prevent one.
        let killer = self.killers[node.empty as usize];
        if node.empty >= FEWEST_EMPTY_FOR_LAST_MOVES && goal == range.upper {
            return Some(goal - i32::from(!wins_in_two(geometry, node, moves)));
        } else if node.empty >= FEWEST_EMPTY_FOR_LAST_MOVES && goal == range.lower + 1 {
            let (found, tried) = defence(geometry, node, moves, node.last << 1 | killer);
            self.nodes += tried;
            self.killers[node.empty as usize] = found.unwrap_or(killer);
            return Some(goal - i32::from(found.is_none()));
        }

        // 3. The book or the table may know.
        let horizon = node.horizon(goal);
        let table = self.table(horizon);
        let next_table = self.table(horizon - 1);
        let hash = table.hash(node.key(geometry));
        let mut bounds = self.known(table, node, hash);
        if let Some(bound) = bounds.settle(goal) {
            return Some(bound);
        }
        if self.must_stop() {
            return None;
        }

        // 4. A glance at each child may prove the goal. The rest are put in order while their entries come from memory.
        let mut children = [Bitboards::default(); MOST_COLUMNS];
        let mut hashes = [G::Bits::NONE; MOST_COLUMNS];
        let mut order = [0; MOST_COLUMNS];
        let mut count = 0;
        let mut best = range.lower;
        let ordering = Order::new(self.weights, geometry, node, goal, killer);
        while moves != G::Bits::NONE {
            let child = node.after(geometry, moves.lowest());
            moves ^= moves.lowest();
            let replies = child.safe_moves(geometry);
            if replies == G::Bits::NONE {
                return Some(range.upper);
            }
            hashes[count] = table.hash(child.key(geometry));
            next_table.prefetch(hashes[count]);
            if goal <= HIGHEST_GOAL_TO_FOLLOW_UP
                && child.threats & geometry.playable(child.all) == G::Bits::NONE
                && let Some(ceiling) = follow_up::ceiling(geometry, child.own, child.all, child.threats)
                && -ceiling >= goal
            {
                return Some(-ceiling);
            }
            children[count] = child;
            let promise = ordering.promise(geometry, node, child, replies) + self.answers.merit(node, child.last);
            order[count] = promise << 4 | count as i32;
            count += 1;
        }

        // 5. Their entries may prove the goal too, or rule a move out.
        if horizon >= NEAREST_HORIZON_TO_PEEK {
            for index in (0..count).rev() {
                let known = self.known(next_table, children[index], hashes[index]);
                if -known.upper >= goal {
                    return Some(-known.upper);
                } else if -known.lower < goal {
                    best = best.max(-known.lower);
                    count -= 1;
                    order[index] = order[count];
                } else if known.upper < Bounds::UNKNOWN.upper {
                    order[index] += ordering.for_having_an_entry() << 4;
                }
            }
        }

        // 6. Search the most promising first, until one reaches the goal.
        let crew = self.crew.filter(|_| horizon > self.nearest_shared_horizon());
        let all_count = count;
        while count > 0 && best < goal {
            let mut next = 0;
            for place in 1..count {
                next = if order[place] > order[next] { place } else { next };
            }
            let index = (order[next] & 15) as usize;
            let bound = if let Some(crew) = crew {
                // The first move is never put off: if it reaches the goal, the rest are not needed.
                if count < all_count && order[next] > i32::MIN / 2 && crew.is_in(hashes[index].high_word()) {
                    order[next] = i32::MIN + index as i32;
                    continue;
                }
                self.path[node.empty as usize] = Some((hash, goal));
                crew.set_in(hashes[index].high_word(), true);
                let bound = test(self, children[index], 1 - goal);
                crew.set_in(hashes[index].high_word(), false);
                self.path[node.empty as usize] = None;
                if let Some((_, bound)) = self.overtaken.take_if(|(empty, _)| *empty == node.empty) {
                    return Some(bound);
                }
                bound
            } else {
                test(self, children[index], 1 - goal)
            };
            best = best.max(-bound?);
            if best >= goal {
                self.killers[node.empty as usize] = children[index].last;
                if horizon >= NEAREST_HORIZON_TO_REWARD {
                    self.answers.reward(node, node.safe_moves(geometry), children[index].last);
                }
            }
            count -= 1;
            order[next] = order[count];
        }
        if best >= goal {
            bounds.lower = best
        } else {
            bounds.upper = best
        }
        table.put(hash, bounds, self.nodes - nodes_before);
        Some(best)
    }
}

#[cfg(test)]
mod tests {
    use plytree_core::Game;
    use plytree_core::search::Unlimited;

    use super::*;
    use crate::Connect4;
    use crate::connect4::geometry::Standard;

    #[test]
    fn the_portable_search_takes_the_same_steps() {
        let game = Connect4::standard();
        let discs = "226744515337".bytes().fold(game.start(), |discs, digit| game.play(&discs, digit - b'1'));
        let root = Bitboards::new(Standard, &discs).unwrap();
        let tables = [(); 2].map(|()| Table::new(49, 1 << 20));
        let mut budgets = (Unlimited, Unlimited);
        let mut chosen = Search::new(Standard, &tables[0], &tables[0], &mut budgets.0);
        let mut portable = Search::new(Standard, &tables[1], &tables[1], &mut budgets.1);
        for goal in -2..10 {
            assert_eq!(chosen.test(root, goal), portable.test_portably(root, goal));
            assert_eq!(chosen.nodes, portable.nodes);
        }
    }
}
