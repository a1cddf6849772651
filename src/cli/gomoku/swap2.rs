//! The answers to `SWAP2BOARD`: one player sets three stones, and the other picks a colour or adds two.

use plytree_core::Game;
use plytree_core::search::{Budget, nodes_budget};
use plytree_games::Mnk;
use plytree_games::gomoku::Engine;
use plytree_games::mnk::Cell;
use plytree_games::mnk::engine::Pick;
use rand::SeedableRng;
use rand::rngs::StdRng;

/// For each candidate of a level opening, in the first round.
const FIRST_NODES: u64 = 1000;
const GLANCE_NODES: u64 = 50_000;
/// A smaller lead gives neither colour more than 53%.
const LEVEL: i32 = 25;

/// The stones that it puts after 0, 3 or 5 `stones`. With none it takes Black.
pub(super) fn answer(engine: &mut Engine, rules: &Mnk, stones: &[Cell], budget: &mut dyn Budget) -> Vec<Cell> {
    let grid = stones.iter().fold(rules.start(), |grid, &cell| rules.play(&grid, cell));
    let moves = rules.moves(&grid);
    let rng = &mut StdRng::seed_from_u64(1);
    if stones.is_empty() {
        return engine.level_stones(&grid, 3, FIRST_NODES, rng, budget);
    }
    let mut share = nodes_budget(GLANCE_NODES);
    let mut is_spent = false;
    let first = engine.glance_within(&grid, &moves, &mut || {
        is_spent = budget.is_spent();
        is_spent || share.is_spent()
    });
    // Three level stones offer nothing to choose, and the opponent has studied them.
    if stones.len() == 3 && first.score.abs() < LEVEL && !is_spent {
        return engine.level_stones(&grid, 2, FIRST_NODES, rng, budget);
    }
    let Pick { cell, score: lead } = if is_spent { first } else { engine.glance_within(&grid, &moves, budget) };
    if lead >= 0 { vec![cell] } else { Vec::new() }
}
