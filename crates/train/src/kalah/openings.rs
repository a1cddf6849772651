//! Proves the positions that a perfect player can meet early on, whichever side it has and whatever its opponent does.

use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

use plytree_core::search::Unlimited;
use plytree_games::kalah::solver::book::{Chapter, Opening};
use plytree_games::kalah::solver::network::Network;
use plytree_games::kalah::solver::prover::Prover;
use plytree_games::kalah::sowing::{Pits, Sowing};
use rustc_hash::FxHashSet;

const START: Pits = Pits { own: 0x0404_0404_0404, other: 0x0404_0404_0404 };

pub struct Openings {
    sowing: Sowing,
    prover: Prover,
    fewest_seeds: i32,
    pub proven: BTreeMap<Pits, Opening>,
    /// The perfect player's turns, by their seeds.
    waiting: BinaryHeap<(i32, Pits)>,
    /// With whether it is the perfect player's turn.
    seen: FxHashSet<(Pits, bool)>,
}

impl Openings {
    /// Those in `proven` are not searched again.
    pub fn new(
        sowing: Sowing,
        network: Network,
        proven: BTreeMap<Pits, Opening>,
        fewest_seeds: i32,
        bytes: usize,
    ) -> Openings {
        let prover = Prover::new(sowing, Some(Arc::new(Chapter { network, openings: Vec::new() })), false, bytes);
        let mut openings =
            Openings { sowing, prover, fewest_seeds, proven, waiting: BinaryHeap::new(), seen: FxHashSet::default() };
        openings.meet(START, true);
        openings.meet(START, false);
        openings
    }

    fn meet(&mut self, pits: Pits, is_perfect_turn: bool) {
        if pits.is_over() || pits.seeds() < self.fewest_seeds || !self.seen.insert((pits, is_perfect_turn)) {
            return;
        }
        if is_perfect_turn {
            return self.waiting.push((pits.seeds(), pits));
        }
        for pit in pits.moves() {
            let sown = self.sowing.sow(pits, pit);
            self.meet(sown.next(), !sown.moves_again);
        }
    }

    /// One that was not proven before. `None` once there are no more.
    pub fn prove_next(&mut self) -> Option<Opening> {
        loop {
            let (seeds, pits) = self.waiting.pop()?;
            let known = self.proven.get(&pits).copied();
            let opening = known.unwrap_or_else(|| {
                let mut proof = self.prover.begin(pits);
                self.prover.narrow(pits, &mut proof, (0, seeds), &mut Unlimited).expect("it has no limit");
                Opening { pits, gain: proof.least as u8, best: proof.best }
            });
            self.proven.insert(pits, opening);
            let sown = self.sowing.sow(pits, opening.best);
            self.meet(sown.next(), sown.moves_again);
            if known.is_none() {
                return Some(opening);
            }
        }
    }
}
