//! The stones of a Swap2 opening. The other player chooses a side after them, so they should leave the game level.

use plytree_core::Game;
use plytree_core::search::{Budget, nodes_budget};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::Engine;
use crate::mnk::{Cell, Grid};

const CANDIDATES: usize = 64;
/// The first stones stay in a square of this side, in a corner. In the open, X's two outweigh O's one.
const SQUARE: u8 = 7;
/// Later ones stay this near to a stone.
const NEAR: u8 = 4;

impl Engine {
    /// The next `count` stones, as level as it can find, while there are too few for a line or a foul.
    /// Each candidate is searched for `nodes`, and then in each round the better half twice as long.
    pub fn level_stones(
        &mut self,
        grid: &Grid,
        count: usize,
        mut nodes: u64,
        rng: &mut StdRng,
        budget: &mut dyn Budget,
    ) -> Vec<Cell> {
        let rules = self.field.rules;
        let corner = rng.random_range(0..4);
        let is_in_reach = |&cell: &Cell| {
            let is_near =
                |(stone, _): (Cell, _)| stone.column.abs_diff(cell.column).max(stone.row.abs_diff(cell.row)) <= NEAR;
            let Cell { column, row } = rules.mirrored(cell, corner);
            if *grid == rules.start() { column.max(row) < SQUARE } else { rules.stones(grid).any(is_near) }
        };
        let cells: Vec<Cell> = rules.moves(grid).into_iter().filter(is_in_reach).collect();
        let draw = || cells.sample(rng, count).copied().collect();
        let mut candidates: Vec<Vec<Cell>> = std::iter::repeat_with(draw).take(CANDIDATES).collect();
        let mut is_spent = false;
        while candidates.len() > 1 && !is_spent {
            candidates.sort_by_cached_key(|stones| {
                let mut share = nodes_budget(nodes);
                let mut either = || {
                    is_spent = is_spent || budget.is_spent();
                    is_spent || share.is_spent()
                };
                let after = stones.iter().fold(grid.clone(), |grid, &cell| rules.play(&grid, cell));
                let moves = Some(rules.moves(&after)).filter(|moves| !moves.is_empty());
                let lead = moves.map(|moves| self.glance_within(&after, &moves, &mut either).score.abs());
                // Those that the time did not reach go last, in the order of the round before.
                lead.filter(|_| !is_spent).unwrap_or(i32::MAX)
            });
            candidates.truncate(candidates.len() / 2);
            nodes *= 2;
        }
        candidates.swap_remove(0)
    }
}
