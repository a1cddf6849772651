//! Runs searches on one table: on how many threads, and when the table grows.

use super::crew::Crew;
use super::node::Node;
use super::search::Search;
use super::table::{Bounds, Table};
use crate::games::connect4::geometry::{Bits, Geometry};
use crate::games::connect4::{Book, Discs};
use crate::search::Budget;

/// Starting threads takes longer than most positions do.
const NODES_ALONE: u64 = 20_000;

pub struct Prover<G: Geometry> {
    geometry: G,
    table: Table<G::Bits>,
    pub nodes: u64,
    /// How far the last search got. A table may forget, and this lets a paused search go on all the same.
    last: Option<(Discs, Bounds)>,
}

impl<G: Geometry> Prover<G> {
    pub fn new(geometry: G, bytes: usize) -> Self {
        Self { geometry, table: Table::new(geometry.width() * (geometry.height() + 1), bytes), nodes: 0, last: None }
    }

    /// Bounds on an unfinished position that meet, or lie outside `wanted`; `None` if the budget ran out.
    pub fn solve(
        &mut self,
        discs: &Discs,
        wanted: Bounds,
        book: Option<&Book>,
        threads: usize,
        budget: &mut dyn Budget,
    ) -> Option<Bounds> {
        let Some(root) = Node::new(self.geometry, discs) else {
            let empty = (self.geometry.board() ^ G::Bits::narrowed(discs.all)).count() as i32;
            return Some(Bounds::exactly((empty + 1) / 2));
        };
        let mut bounds = self.last.filter(|(last, _)| last == discs).map_or(root.range(self.geometry), |last| last.1);
        let alone_until = if threads > 1 { self.nodes + NODES_ALONE } else { u64::MAX };
        loop {
            while self.nodes >= self.table.nodes_served() {
                self.table.grow();
            }
            let (room, mut is_spent) = (self.table.nodes_served() - self.nodes, false);
            let is_done = if self.nodes < alone_until {
                let mut search = Search::new(self.geometry, &self.table, budget);
                (search.book, search.most_nodes) = (book, room.min(alone_until - self.nodes));
                let is_done = search.narrow(root, &mut bounds, wanted).is_some();
                is_spent = !is_done && search.nodes <= search.most_nodes;
                self.nodes += search.nodes;
                is_done
            } else {
                let mut watched = || {
                    is_spent |= budget.is_spent();
                    is_spent
                };
                self.narrow_together(root, &mut bounds, wanted, book, threads, &mut watched)
            };
            self.last = Some((*discs, bounds));
            if is_done || is_spent {
                return is_done.then_some(bounds);
            }
        }
    }

    /// Every thread searches the same position, and the first to stop stops the rest.
    fn narrow_together(
        &mut self,
        root: Node<G::Bits>,
        bounds: &mut Bounds,
        wanted: Bounds,
        book: Option<&Book>,
        threads: usize,
        budget: &mut dyn Budget,
    ) -> bool {
        let (crew, start) = (Crew::new(), *bounds);
        let most_nodes = (self.table.nodes_served() - self.nodes) / threads as u64;
        let work = |budget: &mut dyn Budget| {
            let (mut bounds, mut watched) = (start, || crew.is_dismissed() || budget.is_spent());
            let mut search = Search::new(self.geometry, &self.table, &mut watched);
            (search.book, search.crew, search.most_nodes) = (book, Some(&crew), most_nodes);
            let is_done = search.narrow(root, &mut bounds, wanted).is_some();
            crew.dismiss();
            (is_done, bounds, search.nodes)
        };
        let results: Vec<(bool, Bounds, u64)> = std::thread::scope(|scope| {
            // Where the system gives fewer threads, those do the work.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, || work(&mut crate::search::Unlimited)).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            let own = work(budget);
            helpers.into_iter().map(|helper| helper.join().expect("a search does not panic")).chain([own]).collect()
        });
        for (_, found, nodes) in &results {
            *bounds = Bounds { lower: bounds.lower.max(found.lower), upper: bounds.upper.min(found.upper) };
            self.nodes += nodes;
        }
        results.iter().any(|&(is_done, ..)| is_done)
    }
}
