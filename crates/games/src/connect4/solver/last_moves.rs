//! The searches in which the attacker has just two moves left to win in. They are a third of all nodes, and are
//! over sooner than a table or an order of moves would repay.

use super::node::Bitboards;
use crate::connect4::geometry::{Bits, Geometry};

/// Whether one of the safe `moves` leaves the opponent none.
#[inline(always)]
pub fn wins_in_two<G: Geometry>(geometry: G, node: Bitboards<G::Bits>, mut moves: G::Bits) -> bool {
    // No one move makes a threat that all of them together do not. Most positions fail even so.
    let playable = geometry.playable(node.all);
    let threats = geometry.threats(node.own | moves, node.all);
    let urgent = threats & (playable | moves << 1);
    let harmless = playable & !(threats >> 1);
    if (urgent ^ urgent.lowest()) | (urgent & threats >> 1) == G::Bits::NONE && harmless != harmless.lowest() {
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
