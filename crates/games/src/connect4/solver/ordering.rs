//! Which move to try first. It decides how long a proof takes, and never what is proven.

use plytree_core::search::Unlimited;

use super::node::Bitboards;
use super::search::Search;
use super::table::{Bounds, Table};
use crate::connect4::Discs;
use crate::connect4::geometry::{Bits, Geometry, Standard};

/// What speaks for a move or against it.
#[derive(Clone, Copy)]
enum Sign {
    Threat,
    /// One or two cells above a playable one.
    LowThreat,
    StackedThreat,
    /// The cell above it is a threat.
    Forcing,
    /// That threat was there already, and is so given up.
    Wasteful,
    SafeReply,
    /// The table has a bound for it, which is not enough.
    Entry,
    MiddleRow,
    TopRow,
    /// It is on top of the last move.
    Following,
    OffCentre,
    Killer,
    // The rest count only where the horizon is far.
    /// The mover would get it if the board filled up evenly.
    OwnRow,
    ThreatOnOwnRow,
    OwnLine,
    BlockedLine,
    TwoUnderThreat,
}

pub const SIGNS: usize = Sign::TwoUnderThreat as usize + 1;
const FURTHEST_NEAR_HORIZON: i32 = 9;

/// For a near horizon and then a far one, each for a goal that is a win and for one that is not.
pub type Weights = [[i32; SIGNS]; 4];

/// Fitted to node counts on random positions, by the tool `fit_move_order` of `plytree-train`.
pub const FITTED: Weights = [
    [26, 33, 92, -7, -134, -18, 45, 3, 11, 5, -2, 25, 0, 0, 0, 0, 0],
    [14, 20, 35, 49, -19, -31, 41, 13, 2, 13, -8, 4, 0, 0, 0, 0, 0],
    [30, 46, 147, 4, -207, -21, 22, 7, 12, 8, -4, 27, 8, -3, 18, 2, 22],
    [12, 46, 87, 47, -157, -25, 19, 13, 9, 12, -12, 17, 7, 11, 15, 9, 33],
];

/// The nodes that a 7 × 6 position takes to solve with these weights, or `most` if it takes more.
/// `None` if the player to move wins at once.
pub fn nodes_with(weights: &Weights, discs: &Discs, most: u64) -> Option<u64> {
    let root = Bitboards::new(Standard, discs)?;
    let mut table = Table::new(Standard.key_bits(), 8 << 20);
    table.grow_for(most / 4);
    let mut budget = Unlimited;
    let mut search = Search::new(Standard, &table, &table, &mut budget);
    search.weights = weights;
    search.most_nodes = most;
    search.narrow(root, &mut root.range(Standard), Bounds::UNKNOWN);
    Some(search.nodes)
}

/// What the moves of one position are judged by.
pub(super) struct Order<'a, B> {
    weights: &'a [i32; SIGNS],
    is_far: bool,
    own_threats: B,
    killer: B,
}

/// The lines through `cell` that `own` has begun and could still complete.
#[inline(always)]
fn begun_lines<G: Geometry>(geometry: G, own: G::Bits, empty: G::Bits, cell: G::Bits) -> u32 {
    let mut count = 0;
    for step in geometry.steps() {
        let begun = own | own >> step | own >> (2 * step) | own >> (3 * step);
        let through = cell | cell >> step | cell >> (2 * step) | cell >> (3 * step);
        count += (geometry.line_starts(own | empty, step) & begun & through).count();
    }
    count
}

impl<'a, B: Bits> Order<'a, B> {
    #[inline(always)]
    pub fn new(
        weights: &'a Weights,
        geometry: impl Geometry<Bits = B>,
        node: Bitboards<B>,
        goal: i32,
        killer: B,
    ) -> Self {
        let is_far = node.horizon(goal) > FURTHEST_NEAR_HORIZON;
        let weights = &weights[2 * usize::from(is_far) + usize::from(goal <= 0)];
        Order { weights, is_far, own_threats: geometry.threats(node.own, node.all), killer }
    }

    #[inline(always)]
    fn times(&self, sign: Sign, count: u32) -> i32 {
        self.weights[sign as usize] * count as i32
    }

    #[inline(always)]
    fn each(&self, sign: Sign, cells: B) -> i32 {
        self.times(sign, cells.count())
    }

    #[inline(always)]
    pub fn for_having_an_entry(&self) -> i32 {
        self.times(Sign::Entry, 1)
    }

    /// How early to try the move from `node` into `child`, which has these safe `replies`.
    #[inline(always)]
    pub fn promise<G: Geometry<Bits = B>>(
        &self,
        geometry: G,
        node: Bitboards<B>,
        child: Bitboards<B>,
        replies: B,
    ) -> i32 {
        let cell = child.last;
        let playable = geometry.playable(child.all);
        let height = geometry.height();
        // A threat straight above one of the opponent's never comes into play.
        let threats = child.threats & !(node.threats << 1);
        let two_rows = geometry.bottom() | geometry.bottom() << 1;
        let near = self.each(Sign::Threat, threats)
            + self.each(Sign::LowThreat, threats & (playable << 1 | playable << 2))
            + self.each(Sign::StackedThreat, threats & threats << 1)
            + self.each(Sign::Forcing, cell << 1 & child.threats)
            + self.each(Sign::Wasteful, cell << 1 & self.own_threats)
            + self.each(Sign::SafeReply, replies)
            + self.each(Sign::MiddleRow, cell & two_rows << (height / 2).saturating_sub(1))
            + self.each(Sign::TopRow, cell & two_rows << height.saturating_sub(2))
            + self.each(Sign::Following, cell & node.last << 1)
            + self.times(Sign::OffCentre, (2 * (cell.lowest_index() / (height + 1)) + 1).abs_diff(geometry.width()))
            + self.each(Sign::Killer, cell & self.killer);
        if !self.is_far {
            return near;
        }
        let own_rows = if child.empty % 2 == 0 { geometry.upper_rows() } else { !geometry.upper_rows() };
        let empty = geometry.board() ^ node.all;
        near + self.each(Sign::OwnRow, cell & own_rows)
            + self.each(Sign::ThreatOnOwnRow, threats & own_rows)
            + self.times(Sign::OwnLine, begun_lines(geometry, node.own, empty, cell))
            + self.times(Sign::BlockedLine, begun_lines(geometry, child.own, empty, cell))
            + self.each(Sign::TwoUnderThreat, cell << 2 & self.own_threats)
    }
}
