//! Level openings, from which games between engines begin.

use plytree_core::Game;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::Engine;
use crate::Mnk;
use crate::mnk::{Cell, Grid};

/// Three to six stones close together, anywhere on the board, after which a search of `nodes` sees no lead beyond `margin`.
pub fn level_opening(engine: &mut Engine, rules: &Mnk, nodes: u64, margin: i32, rng: &mut StdRng) -> Vec<Cell> {
    // A small board may have no level opening, so the margin gives way in the end.
    for slack in 0.. {
        let [left, bottom] = [rules.columns(), rules.rows()].map(|side| rng.random_range(0..=side.saturating_sub(6)));
        let is_near = |cell: &Cell| cell.column.wrapping_sub(left) < 6 && cell.row.wrapping_sub(bottom) < 6;
        let mut cells: Vec<Cell> = rules.cells().filter(is_near).collect();
        cells.shuffle(rng);
        cells.truncate(rng.random_range(3..=6));
        let grid = played(rules, &cells);
        let mut is_level =
            |nodes: u64, margin: i32| engine.glance(&grid, &rules.moves(&grid), nodes).score.abs() <= margin;
        if is_level(nodes / 16, 2 * margin + slack) && is_level(nodes, margin + slack / 8) {
            return cells;
        }
    }
    Vec::new()
}

/// The position after these moves from the empty board.
pub fn played(rules: &Mnk, cells: &[Cell]) -> Grid {
    cells.iter().fold(rules.start(), |grid, &cell| rules.play(&grid, cell))
}
