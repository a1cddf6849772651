//! A move for positions that are too big to solve: alpha-beta to a fixed depth, with an estimate at the leaves.

use std::ops::Range;

use plytree_core::search::Amateur;
use plytree_core::search::walk::{Look, Open, Space, Walk};
use rand::RngExt;

use super::node::Bitboards;
use crate::connect4::Discs;
use crate::connect4::geometry::{Bits, Geometry};

/// It looks one move deeper for as long as it has searched fewer positions than this.
const ENOUGH_NODES: u32 = 40_000;
/// One point of a proven result outweighs every estimate.
const POINT: i32 = 100_000;
const ENDLESS: i32 = 100 * POINT;
/// For each level, the positions after which it looks no deeper, and how far it may misjudge a move.
/// `docs/performance.md` has the matches that these were tuned by.
const LEVELS: [(u32, i32); 8] = [(0, 400), (0, 120), (0, 60), (0, 22), (20, 20), (150, 14), (2000, 9), (40_000, 3)];

pub fn best<G: Geometry>(game: G, discs: &Discs, moves: &[u8]) -> Option<u8> {
    let Some(root) = Bitboards::new(game, discs) else {
        return discs.winning_columns(game, discs.to_move).find(|column| moves.contains(column));
    };
    let cell = |column: u8| root.safe_moves(game) & game.column(column.into());
    let mut safe: Vec<u8> = moves.iter().copied().filter(|&column| cell(column) != G::Bits::NONE).collect();
    let mut horizon = Horizon::new(game);
    let mut depth = 0;
    while safe.len() > 1 && horizon.nodes < ENOUGH_NODES && depth < root.empty {
        let mut alpha = -ENDLESS;
        for place in 0..safe.len() {
            let worth = horizon.worth_of_move(root, cell(safe[place]), depth, alpha);
            if worth > alpha {
                alpha = worth;
                safe[..=place].rotate_right(1);
            }
        }
        depth += 1;
    }
    safe.first().or(moves.first()).copied()
}

pub fn choose_as<G: Geometry>(game: G, amateur: Amateur, discs: &Discs, moves: &[u8]) -> Option<u8> {
    let Some(root) =
        Bitboards::new(game, discs).filter(|root| !amateur.is_lapse && root.safe_moves(game) != G::Bits::NONE)
    else {
        return moves.get(amateur.rng.random_range(0..moves.len())).copied();
    };
    let (nodes, blur) = amateur.grade.of(LEVELS);
    let mut horizon = Horizon::new(game);
    let mut worths = Vec::new();
    for depth in 0..root.empty {
        let worth = |&column: &u8| {
            horizon.worth_of_move(root, game.playable(root.all) & game.column(column.into()), depth, -ENDLESS)
        };
        worths = moves.iter().map(worth).collect();
        if horizon.nodes >= nodes {
            break;
        }
    }
    let judged = worths.into_iter().map(|worth: i32| worth + amateur.rng.random_range(0..=blur));
    judged.zip(moves).max_by_key(|&(worth, _)| worth).map(|(_, &column)| column)
}

struct Horizon<G: Geometry> {
    game: G,
    /// Those of each position on the line that is being searched, one after another, and the most promising last.
    children: Vec<Child<G::Bits>>,
    nodes: u32,
}

struct Child<B> {
    node: Bitboards<B>,
    promise: i32,
}

struct Ahead<B> {
    node: Bitboards<B>,
    /// How many more moves to search from it, or once it is looked at from its children.
    depth: i32,
    /// How many of the listed children are those of the line to it, and once it is looked at its own too.
    children_in_line: usize,
}

impl<G: Geometry> Horizon<G> {
    fn new(game: G) -> Self {
        Horizon { game, children: Vec::new(), nodes: 0 }
    }

    /// Exact if it is more than `alpha`.
    fn worth_of_move(&mut self, root: Bitboards<G::Bits>, cell: G::Bits, depth: i32, alpha: i32) -> i32 {
        let next = Ahead { node: root.after(self.game, cell), depth, children_in_line: 0 };
        -Walk::new(next, (-ENDLESS, -alpha)).finish(self)
    }
}

impl<G: Geometry> Space for Horizon<G> {
    type Node = Ahead<G::Bits>;
    /// Their places in the list.
    type Moves = Range<usize>;
    type Worth = i32;

    fn look(&mut self, ahead: &mut Self::Node) -> Look<i32, Self::Moves> {
        self.nodes += 1;
        let game = self.game;
        let node = ahead.node;
        let range = node.range(game);
        let mut moves = node.safe_moves(game);
        if range.lower == range.upper {
            return Look::Leaf(range.lower * POINT);
        }
        let own_threats = game.threats(node.own, node.all);
        // A forced move costs no depth.
        let is_forced = moves == moves.lowest();
        if ahead.depth <= 0 && !is_forced {
            // Whoever moves with an odd number of cells left gets the upper rows if the board fills up evenly.
            let own_rows = if node.empty % 2 == 1 { game.upper_rows() } else { !game.upper_rows() };
            let other = node.own ^ node.all;
            let own = prospects(game, node.own, other, own_threats, own_rows);
            return Look::Leaf(own - prospects(game, other, node.own, node.threats, !own_rows));
        }
        let first = ahead.children_in_line;
        self.children.truncate(first);
        while moves != G::Bits::NONE {
            let child = node.after(game, moves.lowest());
            let promise = promise(game, node, own_threats, child);
            let place = first + self.children[first..].partition_point(|other| other.promise < promise);
            self.children.insert(place, Child { node: child, promise });
            moves ^= moves.lowest();
        }
        ahead.depth -= i32::from(!is_forced);
        ahead.children_in_line = self.children.len();
        Look::Moves(first..self.children.len())
    }

    fn play(&self, parent: &Self::Node, place: usize) -> Self::Node {
        Ahead { node: self.children[place].node, ..*parent }
    }

    fn cuts(&self, open: &Open<Self::Node, Self::Moves, i32>) -> bool {
        open.alpha >= open.beta
    }
}

/// How early to try the move from `node` into `child`. The levels count nodes, so a change here changes their strength.
fn promise<B: Bits>(game: impl Geometry<Bits = B>, node: Bitboards<B>, own_threats: B, child: Bitboards<B>) -> i32 {
    let cell = child.last;
    let column = cell.lowest_index() / (game.height() + 1);
    let playable = game.playable(child.all);
    // A threat straight above one of the opponent's never comes into play.
    let threats = child.threats & !(node.threats << 1);
    let own_rows = if child.empty % 2 == 0 { game.upper_rows() } else { !game.upper_rows() };
    let off_centre = (2 * column + 1).abs_diff(game.width());
    let for_it = 8 * threats.count()
        + 20 * (threats & (playable | playable << 1)).count()
        + 56 * (threats & threats << 1).count()
        + 30 * (cell << 1 & child.threats).count()
        + 4 * (cell & own_rows).count();
    // Moving under a threat that was there already gives it up.
    let against = 90 * (cell << 1 & own_threats).count() + (game.column(column) & !child.all).count() + 2 * off_centre;
    for_it as i32 - against as i32
}

/// One side's discs and neighbouring pairs in the lines that it can still complete, and its threats.
fn prospects<B: Bits>(game: impl Geometry<Bits = B>, own: B, other: B, threats: B, own_rows: B) -> i32 {
    let free = game.board() ^ other;
    let mut count = 0;
    for step in game.steps().into_iter().skip(1) {
        let starts = game.line_starts(free, step);
        let mut previous = B::NONE;
        for place in 0..game.length() {
            let held = starts & own >> (place * step);
            count += held.count() + (held & previous).count();
            previous = held;
        }
    }
    (count + 6 * threats.count() + 14 * (threats & own_rows).count()) as i32
}
