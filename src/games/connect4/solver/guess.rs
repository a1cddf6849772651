//! A move for positions that are too big to solve: alpha-beta to a fixed depth, with an estimate at the leaves.

use super::node::Node;
use super::ordering::promise;
use crate::games::connect4::geometry::{Bits, Geometry};
use crate::games::connect4::{Connect4, Discs};

/// It looks one move deeper for as long as it has searched fewer positions than this.
const ENOUGH_NODES: u32 = 40_000;
/// One point of a proven result outweighs every estimate.
const POINT: i32 = 100_000;
const ENDLESS: i32 = 100 * POINT;

pub fn best(game: Connect4, discs: &Discs, moves: &[u8]) -> Option<u8> {
    let Some(root) = Node::new(game, discs) else {
        return game.winning_columns(discs, discs.to_move).into_iter().find(|column| moves.contains(column));
    };
    let cell = |column: u8| root.safe_moves(game) & game.column(column.into());
    let mut safe: Vec<u8> = moves.iter().copied().filter(|&column| cell(column) != 0).collect();
    let (mut nodes, mut depth) = (0, 0);
    while safe.len() > 1 && nodes < ENOUGH_NODES && depth < root.empty {
        let mut alpha = -ENDLESS;
        for place in 0..safe.len() {
            let worth = -search(game, root.after(game, cell(safe[place])), depth, (-ENDLESS, -alpha), &mut nodes);
            if worth > alpha {
                alpha = worth;
                safe[..=place].rotate_right(1);
            }
        }
        depth += 1;
    }
    safe.first().or(moves.first()).copied()
}

fn search(game: Connect4, node: Node<u128>, depth: i32, (mut alpha, beta): (i32, i32), nodes: &mut u32) -> i32 {
    *nodes += 1;
    let (range, mut moves) = (node.range(game), node.safe_moves(game));
    if range.lower == range.upper {
        return range.lower * POINT;
    }
    // A forced move costs no depth.
    if moves == moves.lowest() {
        return -search(game, node.after(game, moves), depth, (-beta, -alpha), nodes);
    }
    let own_threats = game.threats(node.own, node.all);
    if depth <= 0 {
        // Whoever moves with an odd number of cells left gets the upper rows if the board fills up evenly.
        let own_rows = if node.empty % 2 == 1 { game.upper_rows() } else { !game.upper_rows() };
        let other = node.own ^ node.all;
        return prospects(game, node.own, other, own_threats, own_rows)
            - prospects(game, other, node.own, node.threats, !own_rows);
    }
    let mut children: Vec<(i32, Node<u128>)> = Vec::new();
    while moves != 0 {
        let child = node.after(game, moves.lowest());
        let promise = promise(game, node, own_threats, child);
        children.insert(children.partition_point(|&(other, _)| other >= promise), (promise, child));
        moves ^= moves.lowest();
    }
    for (_, child) in children {
        alpha = alpha.max(-search(game, child, depth - 1, (-beta, -alpha), nodes));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// One side's discs and neighbouring pairs in the lines that it can still complete, and its threats.
fn prospects(game: Connect4, own: u128, other: u128, threats: u128, own_rows: u128) -> i32 {
    let (free, mut count) = (game.board() ^ other, 0);
    for step in game.steps().into_iter().skip(1) {
        let starts = game.line_starts(free, step);
        let mut previous = 0;
        for place in 0..game.length() {
            let held = starts & own >> (place * step);
            count += held.count() + (held & previous).count();
            previous = held;
        }
    }
    (count + 6 * threats.count() + 14 * (threats & own_rows).count()) as i32
}
