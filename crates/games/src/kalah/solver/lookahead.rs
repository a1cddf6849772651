//! Estimates of the mover's lead from the seeds still in play, in sixteenths of a seed. None of it is a proof.

use super::network::{Network, PER_SEED};
use crate::kalah::MOST_PITS;
use crate::kalah::sowing::{Pits, Sowing, Sown, filled, seeds_in};

const BEYOND_ALL: i32 = 1 << 20;
/// A depth counts in thirds of a move. An extra turn takes only one, so that a run of them is mostly seen to its end.
const PER_MOVE: i32 = 3;

pub struct Lookahead<'a> {
    pub sowing: Sowing,
    pub network: Option<&'a Network>,
    pub nodes: u64,
}

impl Lookahead<'_> {
    #[inline(always)]
    fn glance(&self, pits: Pits) -> i32 {
        let lead = seeds_in(pits.own) - seeds_in(pits.other);
        match self.network {
            _ if pits.is_over() => PER_SEED * lead,
            Some(network) => network.estimate(pits),
            // Seeds at home are likelier to be one's own, and a choice of moves is worth having.
            None => PER_SEED + 4 * lead + 4 * (seeds_in(filled(pits.own) >> 7) - seeds_in(filled(pits.other) >> 7)),
        }
    }

    /// What a move is worth to its player, by a look so many moves beyond it.
    #[inline(always)]
    pub fn after(&mut self, sown: Sown, moves: u32) -> i32 {
        self.after_within(sown, PER_MOVE * moves as i32, -BEYOND_ALL, BEYOND_ALL)
    }

    #[inline(always)]
    fn after_within(&mut self, sown: Sown, depth: i32, alpha: i32, beta: i32) -> i32 {
        let gain = PER_SEED * sown.gain;
        let sign = if sown.moves_again { 1 } else { -1 };
        if depth <= 0 || sown.pits.is_over() {
            return gain + sign * self.glance(sown.next());
        }
        let (alpha, beta) = if sown.moves_again { (alpha - gain, beta - gain) } else { (gain - beta, gain - alpha) };
        gain + sign * self.best_within(sown.next(), depth, alpha, beta).0
    }

    /// The worth of an unfinished position by a look of so many moves, and the move that has it.
    pub fn best(&mut self, pits: Pits, moves: u32) -> (i32, u8) {
        self.best_within(pits, PER_MOVE * moves as i32, -BEYOND_ALL, BEYOND_ALL)
    }

    fn best_within(&mut self, pits: Pits, depth: i32, alpha: i32, beta: i32) -> (i32, u8) {
        let mut moves = [(0, 0, Sown::default()); MOST_PITS as usize];
        let mut count = 0;
        for pit in pits.moves() {
            let sown = self.sowing.sow(pits, pit);
            moves[count] = (if depth > PER_MOVE { -self.after(sown, 0) } else { 0 }, pit, sown);
            count += 1;
        }
        moves[..count].sort_by_key(|&(cost, ..)| cost);
        let mut best = (-BEYOND_ALL, 0);
        for &(_, pit, sown) in &moves[..count] {
            self.nodes += 1;
            let cost = if sown.moves_again { 1 } else { PER_MOVE };
            let worth = self.after_within(sown, depth - cost, alpha.max(best.0), beta);
            if worth > best.0 {
                best = (worth, pit);
            }
            if worth >= beta {
                break;
            }
        }
        best
    }
}
