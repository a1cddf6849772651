//! A move for positions that are too big to solve: alpha-beta to a fixed depth, with an estimate at the leaves.

use plytree_core::search::Amateur;
use plytree_core::search::walk::{Look, Open, Space, Walk};
use rand::RngExt;

use super::node::Bitboards;
use crate::connect4::geometry::{Bits, Geometry};
use crate::connect4::{Connect4, Discs};

/// It looks one move deeper for as long as it has searched fewer positions than this.
const ENOUGH_NODES: u32 = 40_000;
/// One point of a proven result outweighs every estimate.
const POINT: i32 = 100_000;
const ENDLESS: i32 = 100 * POINT;
/// For each level, the positions after which it looks no deeper, and how far it may misjudge a move.
/// `docs/performance.md` has the matches that these were tuned by.
const LEVELS: [(u32, i32); 8] = [(0, 400), (0, 120), (0, 60), (0, 22), (20, 20), (150, 14), (2000, 9), (40_000, 3)];

pub fn best(game: Connect4, discs: &Discs, moves: &[u8]) -> Option<u8> {
    let Some(root) = Bitboards::new(game, discs) else {
        return game.winning_columns(discs, discs.to_move).into_iter().find(|column| moves.contains(column));
    };
    let cell = |column: u8| root.safe_moves(game) & game.column(column.into());
    let mut safe: Vec<u8> = moves.iter().copied().filter(|&column| cell(column) != 0).collect();
    let mut horizon = Horizon { game, nodes: 0 };
    let mut depth = 0;
    while safe.len() > 1 && horizon.nodes < ENOUGH_NODES && depth < root.empty {
        let mut alpha = -ENDLESS;
        for place in 0..safe.len() {
            let worth =
                -Walk::new((root.after(game, cell(safe[place])), depth), (-ENDLESS, -alpha)).finish(&mut horizon);
            if worth > alpha {
                alpha = worth;
                safe[..=place].rotate_right(1);
            }
        }
        depth += 1;
    }
    safe.first().or(moves.first()).copied()
}

pub fn choose_as(game: Connect4, amateur: Amateur, discs: &Discs, moves: &[u8]) -> Option<u8> {
    let Some(root) = Bitboards::new(game, discs).filter(|root| !amateur.is_lapse && root.safe_moves(game) != 0) else {
        return moves.get(amateur.rng.random_range(0..moves.len())).copied();
    };
    let (nodes, blur) = amateur.grade.of(LEVELS);
    let mut horizon = Horizon { game, nodes: 0 };
    let mut worths = Vec::new();
    for depth in 0..root.empty {
        let worth = |&column: &u8| {
            let next = root.after(game, game.playable(root.all) & game.column(column.into()));
            -Walk::new((next, depth), (-ENDLESS, ENDLESS)).finish(&mut horizon)
        };
        worths = moves.iter().map(worth).collect();
        if horizon.nodes >= nodes {
            break;
        }
    }
    let judged = worths.into_iter().map(|worth: i32| worth + amateur.rng.random_range(0..=blur));
    judged.zip(moves).max_by_key(|&(worth, _)| worth).map(|(_, &column)| column)
}

struct Horizon {
    game: Connect4,
    nodes: u32,
}

/// A position, and how many more moves to search from it.
type Ahead = (Bitboards<u128>, i32);

impl Space for Horizon {
    type Node = Ahead;
    type Moves = std::vec::IntoIter<Ahead>;
    type Worth = i32;

    fn look(&mut self, &mut (node, depth): &mut Ahead) -> Look<i32, Self::Moves> {
        self.nodes += 1;
        let game = self.game;
        let range = node.range(self.game);
        let mut moves = node.safe_moves(self.game);
        if range.lower == range.upper {
            return Look::Leaf(range.lower * POINT);
        }
        // A forced move costs no depth.
        if moves == moves.lowest() {
            return Look::Moves(vec![(node.after(game, moves), depth)].into_iter());
        }
        let own_threats = game.threats(node.own, node.all);
        let other = node.own ^ node.all;
        if depth <= 0 {
            // Whoever moves with an odd number of cells left gets the upper rows if the board fills up evenly.
            let own_rows = if node.empty % 2 == 1 { game.upper_rows() } else { !game.upper_rows() };
            let own = prospects(game, node.own, other, own_threats, own_rows);
            return Look::Leaf(own - prospects(game, other, node.own, node.threats, !own_rows));
        }
        let mut children: Vec<(i32, Bitboards<u128>)> = Vec::new();
        while moves != 0 {
            let child = node.after(game, moves.lowest());
            let promise = promise(game, node, own_threats, child);
            children.insert(children.partition_point(|&(other, _)| other < promise), (promise, child));
            moves ^= moves.lowest();
        }
        Look::Moves(children.into_iter().map(|(_, child)| (child, depth - 1)).collect::<Vec<Ahead>>().into_iter())
    }

    fn play(&self, _node: &Ahead, child: Ahead) -> Ahead {
        child
    }

    fn cuts(&self, open: &Open<Ahead, Self::Moves, i32>) -> bool {
        open.alpha >= open.beta
    }
}

/// How early to try the move from `node` into `child`. The levels count nodes, so a change here changes their strength.
fn promise(game: Connect4, node: Bitboards<u128>, own_threats: u128, child: Bitboards<u128>) -> i32 {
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
fn prospects(game: Connect4, own: u128, other: u128, threats: u128, own_rows: u128) -> i32 {
    let free = game.board() ^ other;
    let mut count = 0;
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
