//! Fits the weights of Connect Four's move order further, and prints them for `ordering.rs`. It takes minutes:
//!
//! ```sh
//! cargo run --release -p plytree-train --example fit_move_order
//! ```

use plytree_games::connect4::ordering::FITTED;
use plytree_train::move_order::Fitting;

const TEST_POSITIONS: usize = 500;

fn main() {
    let fitting = Fitting { trials: 20_000, pace: 0.025, most_nodes: 600_000 };
    let weights = fitting.fit(FITTED);
    let before = fitting.cost(&FITTED, TEST_POSITIONS);
    let after = fitting.cost(&weights, TEST_POSITIONS);
    println!("{weights:?}");
    println!("{before} nodes before, {after} after. Keep them only if that is fewer.");
}
