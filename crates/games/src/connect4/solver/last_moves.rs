//! The searches in which the attacker has just two moves left to win in. They are a third of all nodes, and are
//! over sooner than a table or an order of moves would repay.

use super::node::Bitboards;
use crate::connect4::geometry::{Bits, Geometry};

/// Whether one of the safe `moves` leaves the opponent none.
#[inline(always)]
pub fn wins_in_two<G: Geometry>(geometry: G, node: Bitboards<G::Bits>, mut moves: G::Bits) -> bool {
    if !geometry.may_win_in_two(node.own, node.all, moves) {
        return false;
    }
    while moves != G::Bits::NONE {
        if node.after(geometry, moves.lowest()).safe_moves(geometry) == G::Bits::NONE {
            return true;
        }
        moves = moves ^ moves.lowest();
    }
    false
}

/// A safe move after which the opponent cannot win in two, and the number of moves tried. Those of `likely` come first.
#[inline(always)]
pub fn defence<G: Geometry>(
    geometry: G,
    node: Bitboards<G::Bits>,
    mut moves: G::Bits,
    likely: G::Bits,
) -> (Option<G::Bits>, u64) {
    let mut tried = 0;
    while moves != G::Bits::NONE {
        let cell = if moves & likely == G::Bits::NONE { moves } else { moves & likely }.lowest();
        let child = node.after(geometry, cell);
        tried += 1;
        if !wins_in_two(geometry, child, child.safe_moves(geometry)) {
            return (Some(cell), tried);
        }
        moves ^= cell;
    }
    (None, tried)
}
