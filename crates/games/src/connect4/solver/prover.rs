//! Runs searches on one set of tables: on how many threads, and when the tables grow.

use plytree_core::search::Budget;

use super::node::Bitboards;
use super::search::Search;
use super::table::{Bounds, OWN_BYTES, Table};
use crate::connect4::geometry::{Bits, Geometry};
use crate::connect4::{Book, Discs};
use crate::crew::Crew;

/// Starting threads takes longer than most positions do.
const NODES_ALONE: u64 = 20_000;
/// The shared table gets only a few of the nodes, so it grows this much later.
const NODES_PER_SHARED_NODE: u64 = 8;

/// What is asked about a position.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// Points beyond these need not be told apart.
    pub wanted: Bounds,
    pub book: Option<&'a Book>,
}

pub struct Prover<G: Geometry> {
    geometry: G,
    shared: Table<G::Bits>,
    /// One for each thread.
    own: Vec<Table<G::Bits>>,
    pub nodes: u64,
    /// How far the last search got.
    last: Option<(Discs, Bounds)>,
}

impl<G: Geometry> Prover<G> {
    pub fn new(geometry: G, bytes: usize, threads: usize) -> Self {
        let own_bytes = OWN_BYTES.min(bytes / 2 / threads);
        let own = (0..threads).map(|_| Table::new(geometry.key_bits(), own_bytes)).collect();
        let shared = Table::new(geometry.key_bits(), bytes - threads * own_bytes);
        Self { geometry, shared, own, nodes: 0, last: None }
    }

    /// Bounds on an unfinished position that answer the question; `None` if the budget ran out.
    pub fn solve(&mut self, discs: &Discs, question: Question, budget: &mut dyn Budget) -> Option<Bounds> {
        let Some(root) = Bitboards::new(self.geometry, discs) else {
            let empty = (self.geometry.board() ^ G::Bits::narrowed(discs.all)).count() as i32;
            return Some(Bounds::exactly((empty + 1) / 2));
        };
        let mut bounds =
            self.last.filter(|(last, _)| last == discs).map_or(root.range(self.geometry), |(_, bounds)| bounds);
        if let Some(least) = question.book.and_then(|book| book.least_points(root.own.low_half(), root.all.low_half()))
        {
            bounds.lower = bounds.lower.max(least);
        }
        let alone_until = if self.own.len() > 1 { self.nodes + NODES_ALONE } else { u64::MAX };
        loop {
            // A table cannot grow under a search. That stops, and the tables lead the next one to where it was.
            let room = self.grow_tables() - self.nodes;
            let (is_done, is_spent) = if self.nodes < alone_until {
                let mut search = Search::new(self.geometry, &self.shared, &self.own[0], budget);
                search.book = question.book;
                search.most_nodes = room.min(alone_until - self.nodes);
                let is_done = search.narrow(root, &mut bounds, question.wanted).is_some();
                self.nodes += search.nodes;
                (is_done, search.is_spent)
            } else {
                self.narrow_together(root, &mut bounds, question, room, budget)
            };
            self.last = Some((*discs, bounds));
            if is_done || is_spent {
                return is_done.then_some(bounds);
            }
        }
    }

    /// Returns the count of nodes at which one of them should grow again.
    fn grow_tables(&mut self) -> u64 {
        self.shared.grow_for(self.nodes / NODES_PER_SHARED_NODE);
        for own in self.own.iter_mut() {
            own.grow_for(self.nodes);
        }
        self.shared.nodes_served().saturating_mul(NODES_PER_SHARED_NODE).min(self.own[0].nodes_served())
    }

    /// Every thread searches the same position, and the first to stop stops the rest.
    /// Returns whether the question is answered, and whether the budget is spent.
    fn narrow_together(
        &mut self,
        root: Bitboards<G::Bits>,
        bounds: &mut Bounds,
        question: Question,
        room: u64,
        budget: &mut dyn Budget,
    ) -> (bool, bool) {
        let start = *bounds;
        let found = Crew::run(&self.own, budget, |own, crew, budget| {
            let mut search = Search::new(self.geometry, &self.shared, own, budget);
            let mut bounds = start;
            search.book = question.book;
            search.crew = Some(crew);
            search.most_nodes = room.div_ceil(self.own.len() as u64);
            let is_done = search.narrow(root, &mut bounds, question.wanted).is_some();
            (bounds, is_done, search.is_spent, search.nodes)
        });
        let mut is_done = false;
        let mut is_spent = false;
        for (theirs, they_are_done, they_are_spent, nodes) in found {
            *bounds = Bounds { lower: bounds.lower.max(theirs.lower), upper: bounds.upper.min(theirs.upper) };
            is_done |= they_are_done;
            is_spent |= they_are_spent;
            self.nodes += nodes;
        }
        (is_done, is_spent)
    }
}
