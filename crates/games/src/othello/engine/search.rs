//! Principal variation search. With less than full care, a shallow search may stand in for a deep one (Buro's ProbCut).

use plytree_core::search::Budget;
use rustc_hash::FxHashMap;

use super::effort::Effort;
use super::ending::Cache;
use super::entry::{Bounds, Entry};
use super::node::{Node, in_discs};
use super::ordering::{Choice, Choices};
use super::weights::{PER_DISC, Weights};
use crate::crew::Crew;
use crate::margins::table::Table;
use crate::othello::bits::{Discs, Vectors, each};

/// A node is too quick for the budget to be asked about each.
const NODES_PER_QUESTION: u64 = 32;
/// From this depth on, threads keep out of each other's way, and a pause keeps the order of the moves.
const DEEP: u32 = 12;
/// So many empty cells are left to `ending`.
const LAST_MOVES: u32 = 11;
/// From this depth on, all the moves are looked up before any is searched.
const WORTH_LOOKING_UP: u32 = 6;
/// What a move costs more once another thread is found in it.
const PUT_OFF: i32 = 1 << 20;

/// The moves that were left in each deep node of a search that paused.
pub type Paused = FxHashMap<(Discs, Effort, i32, i32), Choices>;

pub struct Search<'a, V> {
    pub vectors: V,
    pub cells: u64,
    pub cell_count: i32,
    pub corners: u64,
    pub weights: Option<&'a Weights>,
    pub table: &'a Table<Entry>,
    pub cache: &'a mut Cache,
    pub paused: &'a mut Paused,
    pub crew: Option<&'a Crew>,
    pub budget: &'a mut dyn Budget,
    pub nodes: u64,
    /// It stops here too, so that the table can grow.
    pub most_nodes: u64,
    /// The nodes that the budget has been asked about.
    pub charged: u64,
    pub is_spent: bool,
    pub root: Discs,
    /// The last move of the root that raised alpha.
    pub root_move: Option<u32>,
}

impl<V: Vectors> Search<'_, V> {
    #[inline(always)]
    fn must_stop(&mut self) -> bool {
        while self.charged + NODES_PER_QUESTION <= self.nodes && !self.is_spent {
            self.charged += NODES_PER_QUESTION;
            self.is_spent = self.budget.is_spent();
        }
        self.is_spent || self.nodes >= self.most_nodes || self.crew.is_some_and(Crew::is_dismissed)
    }

    /// The mover's margin if that is between `alpha` and `beta`, and otherwise a bound on it. `None` if it must stop.
    #[inline(always)]
    pub fn search(&mut self, node: &Node, alpha: i32, beta: i32, effort: Effort) -> Option<i32> {
        match effort.depth {
            depth if depth == node.empties && depth <= LAST_MOVES => {
                Some(self.finish(node.discs, node.moves, alpha, beta))
            }
            0 => Some(in_discs(self.glance(node))),
            1 if node.moves != 0 => Some(self.vectors.run(
                #[inline(always)]
                move || self.one_move_ahead(node, alpha, beta, effort),
            )),
            _ => self.vectors.run(
                #[inline(always)]
                move || self.inner_node(node, alpha, beta, effort),
            ),
        }
    }

    #[inline(always)]
    fn one_move_ahead(&mut self, node: &Node, alpha: i32, beta: i32, effort: Effort) -> i32 {
        if let Some(score) = node.glance.and_then(|glance| cut_by_glance(glance, node, alpha, beta, effort)) {
            return score;
        }
        let mut best = -64;
        for cell in each(node.moves) {
            let child = self.child(node, cell, self.vectors.flips(node.discs, cell));
            best = best.max(-in_discs(self.glance(&child)));
            if best >= beta {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn inner_node(&mut self, node: &Node, alpha: i32, beta: i32, mut effort: Effort) -> Option<i32> {
        self.nodes += 1;
        // 1. Pass, or count the discs.
        if node.moves == 0 {
            let passed = self.node(node.discs.passed(), node.fillings.passed());
            if passed.moves == 0 {
                return Some(node.discs.margin(node.empties));
            }
            return Some(-self.search(&passed, -beta, -alpha, effort)?);
        }
        // 2. See whether stable discs, a glance or the table decide it.
        if effort.depth == node.empties {
            if let Some(most) = self.cut_by_stable_discs(node.discs, self.cells & !node.discs.all(), alpha) {
                return Some(most);
            }
            // So near the end a guess saves little, and a proof serves every later search.
            if node.empties == LAST_MOVES + 1 {
                effort = Effort::proof(node.empties);
            }
        }
        let entry = self.table.get(node.discs.sides());
        if let Some(entry) = entry
            && entry.effort.covers(effort)
            && let Some(score) = entry.bounds.settle(alpha, beta)
        {
            return Some(score);
        }
        // 3. See whether a move's entry or a shallow search does.
        let is_resumed = effort.depth >= DEEP && self.paused.contains_key(&(node.discs, effort, alpha, beta));
        if !is_resumed
            && !effort.is_proof()
            && let Some(score) = self.cut_by_estimate(node, alpha, beta, effort)?
        {
            return Some(score);
        }
        if effort.depth >= if effort.depth == node.empties { LAST_MOVES + 3 } else { WORTH_LOOKING_UP }
            && let Some((score, best)) = self.cut_by_table(node, beta, effort)
        {
            self.table.put(node.discs.sides(), Entry { bounds: Bounds::of_score(score, alpha, beta), effort, best });
            return Some(score);
        }
        // 4. Try the moves.
        self.try_moves(node, alpha, beta, effort, entry.map(|entry| entry.best))
    }

    /// The outer `None` is a stop.
    #[inline(always)]
    fn cut_by_estimate(&mut self, node: &Node, alpha: i32, beta: i32, effort: Effort) -> Option<Option<i32>> {
        if beta - alpha > 1 {
            return Some(None);
        }
        let glance = self.glance(node);
        let cut = cut_by_glance(glance, node, alpha, beta, effort);
        // An estimate leans towards whoever moved last, so both depths are odd or both even.
        let shallow = (effort.depth * 7 / 16) & !1 | effort.depth & 1;
        if cut.is_some() || shallow == 0 {
            return Some(cut);
        }
        let doubt = effort.doubt(shallow, node.empties).round() as i32;
        let node = &Node { glance: Some(glance), ..*node };
        let quick = Effort { depth: shallow, ..effort };
        let (high, low) = (beta + doubt, alpha - doubt);
        if in_discs(glance) >= beta && high < 64 && self.search(node, high - 1, high, quick)? >= high {
            return Some(Some(beta));
        }
        if in_discs(glance) <= alpha && low > -64 && self.search(node, low, low + 1, quick)? <= low {
            return Some(Some(alpha));
        }
        Some(None)
    }

    /// `first` is tried before the others are even ranked.
    #[inline(always)]
    pub fn try_moves(&mut self, node: &Node, alpha: i32, beta: i32, effort: Effort, first: Option<u32>) -> Option<i32> {
        let key = (node.discs, effort, alpha, beta);
        let crew = self.crew.filter(|_| effort.depth >= DEEP && beta - alpha == 1);
        let mut choices = Choices::new();
        let mut unranked = node.moves;
        if effort.depth >= DEEP
            && let Some(paused) = self.paused.remove(&key)
        {
            choices = paused;
        } else if let Some(cell) = first.filter(|&cell| node.moves >> cell & 1 == 1) {
            choices.push(Choice { flips: self.vectors.flips(node.discs, cell), cell, glance: None, cost: i32::MIN });
        }
        for choice in &choices {
            unranked ^= 1 << choice.cell;
        }

        let mut best = -65;
        let mut best_move = Entry::NO_MOVE;
        let mut tried = 0;
        while best < beta {
            if tried == choices.len() {
                if unranked == 0 {
                    break;
                }
                self.rank(node, std::mem::take(&mut unranked), alpha, beta, effort, &mut choices)?;
            }
            let cheapest = (tried..choices.len()).min_by_key(|&place| choices[place].cost).unwrap_or(tried);
            choices.swap(tried, cheapest);
            let Choice { flips, cell, glance, cost } = choices[tried];
            let child = Node { glance, ..self.child(node, cell, flips) };
            let mark = (child.discs.hash() >> 32) as u32;
            if let Some(crew) = crew.filter(|_| tried > 0) {
                if cost < PUT_OFF / 2 && crew.is_in(mark) {
                    choices[tried].cost += PUT_OFF;
                    continue;
                }
                crew.set_in(mark, true);
            }
            let score = self.try_move(&child, alpha.max(best), beta, effort.after_move(), tried);
            crew.filter(|_| tried > 0).inspect(|crew| crew.set_in(mark, false));
            let Some(score) = score else {
                if effort.depth >= DEEP {
                    self.paused.insert(key, choices);
                }
                return None;
            };
            if score > best.max(alpha) {
                best_move = cell;
                if node.discs == self.root {
                    self.root_move = Some(cell);
                }
            }
            best = best.max(score);
            tried += 1;
        }
        self.table
            .put(node.discs.sides(), Entry { bounds: Bounds::of_score(best, alpha, beta), effort, best: best_move });
        (effort.depth < 4 || !self.must_stop()).then_some(best)
    }

    /// After the first move, a null window shows that most are no better.
    #[inline(always)]
    fn try_move(&mut self, child: &Node, alpha: i32, beta: i32, effort: Effort, tried: usize) -> Option<i32> {
        if tried > 0 && beta - alpha > 1 {
            let score = -self.search(child, -alpha - 1, -alpha, effort)?;
            if score <= alpha || score >= beta {
                return Some(score);
            }
        }
        Some(-self.search(child, -beta, -alpha, effort)?)
    }
}

#[inline(always)]
fn cut_by_glance(glance: i32, node: &Node, alpha: i32, beta: i32, effort: Effort) -> Option<i32> {
    let doubt = (effort.doubt(0, node.empties) * PER_DISC as f32 * (1.0 + 0.05 * effort.depth as f32)) as i32;
    if beta - alpha > 1 {
        None
    } else if glance - doubt >= beta * PER_DISC {
        Some(beta)
    } else {
        (glance + doubt <= alpha * PER_DISC).then_some(alpha)
    }
}
