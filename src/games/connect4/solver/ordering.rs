//! Which move to try first. It decides how long a proof takes, and never what is proven.

use super::node::Node;
use crate::games::connect4::geometry::{Bits, Geometry};

/// How early to try the move from `node` into `child`. The weights were fitted to node counts.
#[inline(always)]
pub fn promise<G: Geometry>(geometry: G, node: Node<G::Bits>, own_threats: G::Bits, child: Node<G::Bits>) -> i32 {
    let cell = child.all ^ node.all;
    let (column, playable) = (cell.lowest_index() / (geometry.height() + 1), geometry.playable(child.all));
    // A threat straight above one of the opponent's never comes into play.
    let threats = child.threats & !(node.threats << 1);
    let own_rows = if child.empty % 2 == 0 { geometry.upper_rows() } else { !geometry.upper_rows() };
    let off_centre = (2 * column + 1).abs_diff(geometry.width());
    let for_it = 8 * threats.count()
        + 20 * (threats & (playable | playable << 1)).count()
        + 56 * (threats & threats << 1).count()
        + 30 * (cell << 1 & child.threats).count()
        + 4 * (cell & own_rows).count();
    // Moving under a threat that was there already gives it up.
    let against =
        90 * (cell << 1 & own_threats).count() + (geometry.column(column) & !child.all).count() + 2 * off_centre;
    for_it as i32 - against as i32
}
