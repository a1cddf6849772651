//! The moves that alpha-beta tries at one node, in their order.
//!
//! A move that another thread is searching is put off to the end, by when the table has its score. The idea is from
//! Jean-Christophe Weill's ABDADA.

use smallvec::SmallVec;

use super::field::Field;
use super::memory::Memory;
use super::picker::{PLY, Visit, sensible_moves};
use super::spots::Spot;

/// Less than this is sooner searched twice than shared.
const LEAST_SHARED_DEPTH: i32 = 2 * PLY;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub spot: Spot,
    /// From 1.
    pub rank: i32,
    /// How far its priority is behind the first one's.
    pub behind: i32,
    /// Of the position after it, if other threads should keep away.
    shared_hash: Option<u64>,
}

impl Candidate {
    /// Tells the other threads whether it is being searched.
    pub fn flag(self, memory: &Memory, is_busy: bool) {
        if let Some(hash) = self.shared_hash {
            memory.table.flag(hash, is_busy);
        }
    }
}

pub(super) struct Candidates {
    node: Visit,
    hint: Option<Spot>,
    /// Where its list begins in the memory, and the priority of the first there. It is made only once the hint has failed.
    first: usize,
    top_priority: Option<i32>,
    is_hint_next: bool,
    has_more: bool,
    /// How many it has given or put off.
    count: i32,
    put_off: SmallVec<[Candidate; 2]>,
}

impl Candidates {
    pub fn new(memory: &Memory, node: Visit, hint: Option<Spot>) -> Candidates {
        Candidates {
            node,
            hint,
            first: memory.moves.len(),
            top_priority: None,
            is_hint_next: true,
            has_more: true,
            count: 0,
            put_off: SmallVec::new(),
        }
    }

    /// Unless `is_desperate`, the unlikely ones are left out.
    #[inline(always)]
    pub fn next(&mut self, field: &Field, memory: &mut Memory, is_desperate: bool) -> Option<Candidate> {
        while self.has_more
            && let Some((spot, behind)) = self.next_listed(field, memory)
        {
            if field.forbids(field.mover(), spot) {
                continue;
            } else if !is_desperate && self.is_unlikely(behind, memory) {
                break;
            }
            self.count += 1;
            let is_shared = memory.has_company && self.count > 1 && self.node.depth >= LEAST_SHARED_DEPTH;
            let shared_hash = is_shared.then(|| field.hash_after(spot));
            let candidate = Candidate { spot, rank: self.count, behind, shared_hash };
            if !shared_hash.is_some_and(|hash| memory.table.is_busy(hash)) {
                return Some(candidate);
            }
            self.put_off.push(candidate);
        }
        self.has_more = false;
        (!self.put_off.is_empty()).then(|| self.put_off.remove(0))
    }

    /// With how far it is behind.
    #[inline(always)]
    fn next_listed(&mut self, field: &Field, memory: &mut Memory) -> Option<(Spot, i32)> {
        if std::mem::take(&mut self.is_hint_next)
            && let Some(hint) = self.hint
        {
            return Some((hint, 0));
        }
        if self.top_priority.is_none() {
            memory.list_moves(field, &sensible_moves(field), self.node.ply);
        }
        loop {
            let (spot, priority) = memory.next_move(self.first)?;
            let behind = *self.top_priority.get_or_insert(priority) - priority;
            if Some(spot) != self.hint {
                return Some((spot, behind));
            }
        }
    }

    fn is_unlikely(&self, behind: i32, memory: &Memory) -> bool {
        let pruning = &memory.pruning;
        let depth = self.node.depth.max(0);
        let width = pruning.fewest_moves + pruning.more_moves_by_depth * depth * (depth + 4 * PLY) / (64 * PLY * PLY);
        self.count >= width || behind > pruning.priority_cutoff + pruning.priority_cutoff_per_ply * depth / PLY
    }
}
