//! The levels on a big board. Each overlooks some of the moves, and looks only so far after the rest.
//! They judge by the weights, since the network sees too much to be weak.

use plytree_core::search::{Amateur, nodes_budget};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::field::SCALE;
use super::forum::Forum;
use super::memory::Memory;
use super::network::Sight;
use super::picker::Picker;
use super::table::Table;
use super::thought::Thought;
use super::{Engine, Pick};
use crate::mnk::{Cell, Grid};

/// For each level, the chance that it notices a move, and the positions that it searches.
/// `docs/performance.md` has the matches that these were tuned by.
const LEVELS: [(f64, u64); 8] =
    [(0.12, 0), (0.17, 0), (0.27, 0), (0.44, 0), (0.64, 0), (0.73, 30), (0.83, 150), (0.92, 500)];
const TABLE_BYTES: usize = 1 << 18;
const ESTIMATE_NODES: u64 = 10_000;

impl Engine {
    /// `moves` are legal, and at least one.
    pub(crate) fn choose_as(&mut self, amateur: Amateur, grid: &Grid, moves: &[Cell]) -> Cell {
        let (notice, nodes) = amateur.grade.of(LEVELS);
        self.field.set(grid);
        let ranked = self.field.by_priority(self.field.candidates().iter()).into_iter().map(Cell::from);
        let near: Vec<Cell> = ranked.filter(|cell| moves.contains(cell)).collect();
        let noticed: Vec<Cell> = near.iter().copied().filter(|_| amateur.rng.random_bool(notice)).collect();
        match (noticed.first(), near.choose(amateur.rng)) {
            (Some(_), _) if nodes > 0 => self.afresh(&noticed, nodes, None).cell,
            (Some(&likeliest), _) => likeliest,
            (None, Some(&any)) => any,
            (None, None) => self.afresh(moves, 0, None).cell,
        }
    }

    /// In percent, for the player to move. Even a win that the search has seen is no proof, so it is never 0 or 100.
    pub fn chance(&mut self, grid: &Grid, moves: &[Cell]) -> u8 {
        self.field.set(grid);
        let sight = self.skill.sight(&self.field.rules);
        let lead = f64::from(self.afresh(moves, ESTIMATE_NODES, sight).score);
        (100.0 / (1.0 + (-lead / f64::from(SCALE)).exp())).round().clamp(1.0, 99.0) as u8
    }

    /// A search of the position on the field that owes nothing to earlier ones.
    fn afresh(&mut self, allowed: &[Cell], nodes: u64, sight: Option<Sight>) -> Pick {
        let memory = &mut Memory::new(Table::new(TABLE_BYTES).into(), self.skill.pruning, sight);
        let forum = Forum::new(Thought::new(&mut self.field, memory, allowed));
        let mut picker = Picker { field: &mut self.field, memory, budget: &mut nodes_budget(nodes) };
        while forum.deepen(&mut picker).is_ok() && !forum.thought().is_settled() {}
        forum.conclusion()
    }
}
