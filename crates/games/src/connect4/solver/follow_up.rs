//! What the player who is *not* to move can secure without any search, by answering every move.
//!
//! The follower pairs up the empty cells of each column from the top down, and answers a move in
//! the lower cell of a pair with the upper (Allis's claimeven). Columns with a cell left over at the
//! bottom are paired with each other (baseinverse). That needs an even number of cells. A column
//! ends early at a threat that the follower would get, and a threat on one of the other rows ends
//! it with an odd number cut off, which puts an odd total right. Failing that, the mover may still have
//! no line left among all the empty cells.

use crate::connect4::geometry::{Bits, Geometry};

/// The most points that the mover can get, if following up proves a limit.
/// `threats` are the follower's, and none of them is playable.
#[inline(always)]
pub fn ceiling<G: Geometry>(geometry: G, own: G::Bits, all: G::Bits, threats: G::Bits) -> Option<i32> {
    let none = G::Bits::NONE;
    let upper = geometry.upper_rows();
    let mut out_of_reach = geometry.above(threats & upper);
    let mut followed = upper;
    let empty = geometry.board() ^ all;
    if empty.count() % 2 == 1 {
        let threat = (threats & !upper & !out_of_reach).lowest();
        if threat == none {
            return (!geometry.has_line(own | empty)).then_some(0);
        }
        let column = geometry.column(threat.lowest_index() / (geometry.height() + 1));
        out_of_reach = out_of_reach | geometry.above(threat);
        followed ^= column;
    }
    let open = empty & !out_of_reach;
    let playable = geometry.playable(all);
    let certain = own | (open & !followed);
    let spare = playable & followed;
    // Of just two left-over cells the mover gets only one.
    let first = if spare.count() == 2 { spare.lowest() } else { spare };
    if geometry.has_line(certain | first) || geometry.has_line(certain | (spare ^ first)) {
        return None;
    }
    let follower_wins = out_of_reach != none || geometry.has_line((own ^ all) | (open & followed & !spare));
    Some(if follower_wins { -(out_of_reach.count() as i32 + 2) / 2 } else { 0 })
}

#[cfg(test)]
mod tests {
    use plytree_core::Game;
    use plytree_core::search::{Negamax, Solver, Unlimited};
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::Connect4;

    #[test]
    fn no_position_is_worth_more_than_its_ceiling() {
        let mut rng = StdRng::seed_from_u64(1);
        // How often the rule proved a draw at best, and a loss, with an even and an odd number of cells.
        let mut proofs = [0; 4];
        for (columns, rows) in [(7, 6), (5, 5), (5, 4), (6, 5)].into_iter().cycle().take(12_000) {
            let game = Connect4::new(columns, rows, 4).unwrap();
            let mut discs = game.start();
            while let Some(&column) = game.moves(&discs).choose(&mut rng) {
                let threats = game.threats(discs.own ^ discs.all, discs.all);
                let empty = game.empty_cells(&discs);
                let is_calm = threats & game.playable(discs.all) == 0;
                if let Some(ceiling) = ceiling(game, discs.own, discs.all, threats).filter(|_| is_calm && empty <= 12) {
                    let score = Negamax::new(game).solve(&discs, &mut Unlimited).unwrap();
                    assert!(game.points(&discs, score) <= ceiling, "{game:?} {discs:?}");
                    proofs[usize::from(ceiling < 0) + 2 * (empty as usize % 2)] += 1;
                }
                discs = game.play(&discs, column);
            }
        }
        assert!(proofs.iter().all(|&count| count > 50), "{proofs:?}");
    }
}
