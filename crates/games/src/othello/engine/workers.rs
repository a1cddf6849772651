//! Runs searches on one table: with which instructions, on how many threads, and when the table grows.

use std::sync::Arc;

use plytree_core::search::{Budget, Stop};

use super::deepening::{Goal, Progress};
use super::ending::Cache;
use super::entry::Entry;
use super::search::{Paused, Search};
use super::weights::Weights;
use crate::crew::Crew;
use crate::margins::table::Table;
use crate::othello::Othello;
#[cfg(target_arch = "x86_64")]
use crate::othello::bits::x86::{Avx2, Avx512};
use crate::othello::bits::{Discs, Portable, Vectors};

/// Starting threads takes longer than so many nodes do.
const NODES_ALONE: u64 = 50_000;
/// Searches that are never taken up again leave their pauses behind.
const MOST_PAUSED_NODES: usize = 1000;

/// The vector instructions that a search runs on.
#[derive(Clone, Copy)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Instructions {
    /// Those that this processor has, each with its name. The best is last.
    pub fn at_hand() -> Vec<(&'static str, Instructions)> {
        let all = [
            Some(("128 bits", Instructions::Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(|vectors| ("AVX2", Instructions::Avx2(vectors))),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(|vectors| ("AVX-512", Instructions::Avx512(vectors))),
        ];
        all.into_iter().flatten().collect()
    }
}

/// What a thread keeps to itself.
struct Desk {
    cache: Cache,
    paused: Paused,
}

struct Shared {
    game: Othello,
    weights: Option<Arc<Weights>>,
    instructions: Instructions,
    table: Table<Entry>,
}

/// One thread's work until it stops.
struct Shift<'a> {
    desk: &'a mut Desk,
    crew: Option<&'a Crew>,
    budget: &'a mut dyn Budget,
    progress: Progress,
    goal: Goal,
    most_nodes: u64,
}

struct Report {
    progress: Progress,
    nodes: u64,
    is_spent: bool,
}

pub struct Workers {
    shared: Shared,
    desks: Vec<Desk>,
    pub nodes: u64,
}

impl Workers {
    pub fn new(game: Othello, weights: Option<Arc<Weights>>, bytes: usize, threads: usize) -> Workers {
        let table = Table::new(bytes.saturating_sub(threads * Cache::BYTES));
        let instructions = Instructions::at_hand().pop().map_or(Instructions::Portable, |(_, best)| best);
        let desks = (0..threads).map(|_| Desk { cache: Cache::new(), paused: Paused::default() }).collect();
        Workers { shared: Shared { game, weights, instructions, table }, desks, nodes: 0 }
    }

    pub fn use_instructions(&mut self, instructions: Instructions) {
        self.shared.instructions = instructions;
    }

    pub fn begin(&mut self, discs: Discs) -> Progress {
        self.shared.table.grow_older(self.nodes);
        Progress::new(discs)
    }

    pub fn advance(&mut self, progress: &mut Progress, goal: Goal, budget: &mut dyn Budget) -> Result<(), Stop> {
        let is_deep = progress.effort.depth > 12;
        let alone_until = if is_deep { self.nodes } else { self.nodes + NODES_ALONE };
        for desk in self.desks.iter_mut().filter(|desk| desk.paused.len() > MOST_PAUSED_NODES) {
            desk.paused.clear();
        }
        while !progress.has_reached(goal) {
            let room = self.shared.table.grow_for(self.nodes) - self.nodes;
            let shared = &self.shared;
            let start = *progress;
            let threads = self.desks.len() as u64;
            let reports = if threads == 1 || self.nodes < alone_until {
                let most_nodes = if threads == 1 { room } else { room.min(alone_until - self.nodes) };
                vec![shared.work(Shift {
                    desk: &mut self.desks[0],
                    crew: None,
                    budget,
                    progress: start,
                    goal,
                    most_nodes,
                })]
            } else {
                let most_nodes = room.div_ceil(threads);
                Crew::run(&mut self.desks, budget, |desk, crew, budget| {
                    shared.work(Shift { desk, crew: Some(crew), budget, progress: start, goal, most_nodes })
                })
            };
            self.nodes += reports.iter().map(|report| report.nodes).sum::<u64>();
            let furthest = reports.iter().rev().map(|report| report.progress).max_by_key(Progress::distance);
            *progress = furthest.unwrap_or(start);
            if reports.iter().any(|report| report.is_spent) && !progress.has_reached(goal) {
                return Err(Stop::Budget);
            }
        }
        Ok(())
    }
}

impl Shared {
    fn work(&self, shift: Shift) -> Report {
        match self.instructions {
            Instructions::Portable => self.work_with(Portable, shift),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(vectors) => self.work_with(vectors, shift),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(vectors) => self.work_with(vectors, shift),
        }
    }

    fn work_with(&self, vectors: impl Vectors, shift: Shift) -> Report {
        let Shift { desk, crew, budget, mut progress, goal, most_nodes } = shift;
        let mut search = Search {
            vectors,
            cells: self.game.cells,
            cell_count: self.game.cells.count_ones() as i32,
            corners: self.game.corners(),
            weights: self.weights.as_deref(),
            table: &self.table,
            cache: &mut desk.cache,
            paused: &mut desk.paused,
            crew,
            budget,
            nodes: 0,
            most_nodes,
            charged: 0,
            is_spent: false,
            root: progress.discs,
            root_move: None,
        };
        search.deepen(&mut progress, goal);
        Report { progress, nodes: search.nodes, is_spent: search.is_spent }
    }
}
