//! Solves many 7 × 6 positions on many threads, with one table for all.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use plytree_core::search::Unlimited;

use super::node::Bitboards;
use super::search::Search;
use super::table::{Bounds, OWN_BYTES, Table};
use crate::connect4::Discs;
use crate::connect4::geometry::{Geometry, Standard};

pub struct Proof {
    pub points: i32,
    pub nodes: u64,
    pub is_dear: bool,
}

#[derive(Clone)]
pub struct SharedSolver {
    table: Arc<Table<u64>>,
    is_closed: Arc<AtomicBool>,
}

impl SharedSolver {
    pub fn new(memory: usize) -> SharedSolver {
        let mut table = Table::new(Standard.key_bits(), memory);
        table.grow_for(u64::MAX);
        SharedSolver { table: Arc::new(table), is_closed: Arc::default() }
    }

    /// Keeps proven points in the table, where nothing displaces them.
    pub fn learn(&self, discs: &Discs, points: i32) {
        if let Some(node) = Bitboards::new(Standard, discs) {
            self.table.put(self.table.hash(node.key(Standard)), Bounds::exactly(points), u64::MAX - 1);
        }
    }

    /// What one thread solves with. A position is dear if an empty table and `cheap_nodes` do not settle it.
    /// It takes unfinished positions, and gives `None` once the solver is closed.
    pub fn worker(&self) -> impl Fn(&Discs, u64) -> Option<Proof> {
        let mut own = Table::new(Standard.key_bits(), OWN_BYTES);
        own.grow_for(u64::MAX);
        move |discs: &Discs, cheap_nodes: u64| {
            let Some(root) = Bitboards::new(Standard, discs) else {
                return Some(Proof { points: (43 - discs.all.count_ones() as i32) / 2, nodes: 0, is_dear: false });
            };
            let mut is_closed = || self.is_closed.load(Ordering::Relaxed);
            let mut bounds = root.range(Standard);
            let mut helped = Search::new(Standard, &self.table, &own, &mut is_closed);
            helped.narrow(root, &mut bounds, Bounds::UNKNOWN)?;
            self.learn(discs, bounds.lower);
            let mut empty = Table::new(Standard.key_bits(), OWN_BYTES);
            let mut unlimited = Unlimited;
            empty.grow_for(if helped.nodes > cheap_nodes { 0 } else { cheap_nodes });
            let mut alone = Search::new(Standard, &empty, &empty, &mut unlimited);
            alone.most_nodes = cheap_nodes;
            let is_dear =
                helped.nodes > cheap_nodes || alone.narrow(root, &mut root.range(Standard), Bounds::UNKNOWN).is_none();
            Some(Proof { points: bounds.lower, nodes: alone.nodes + helped.nodes, is_dear })
        }
    }

    /// Stops every search, for good.
    pub fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }
}
