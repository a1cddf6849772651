//! Kalah's solver. It proves margins as far as time allows, and estimates the rest.

pub mod book;
mod endings;
pub mod lookahead;
pub mod network;
pub mod prover;
mod search;

use std::sync::Arc;

use book::Book;
use network::PER_SEED;
use plytree_core::search::{Amateur, Budget, Estimator, Fetched, Resources, Score, Solvable, Solver, Stop, Value};
use plytree_core::{Error, Game};
use prover::{Proof, Prover};
use rustc_hash::FxHashMap;
pub use search::FEWEST_BOOK_SEEDS;

use super::sowing::Pits;
use super::{Kalah, Seeds};
use crate::margins::amateur::{self, Sight};

/// With more seeds in play on six pits or more, no proof ends in a day.
const FARTHEST_PROOF: i32 = 64;
/// An estimate looks ever further until it has taken so many nodes.
const GLANCE_NODES: u64 = 8_000;
const GUESS_NODES: u64 = 150_000;
const LONGEST_LOOK: u32 = 20;
const MOST_REMEMBERED: usize = 20_000;
/// Each level's depth after its move, and its error in seeds.
const LEVELS: [Sight; 8] = [
    Sight { depth: 0, error: 22.0 },
    Sight { depth: 0, error: 10.0 },
    Sight { depth: 0, error: 6.2 },
    Sight { depth: 0, error: 4.1 },
    Sight { depth: 0, error: 2.7 },
    Sight { depth: 1, error: 2.3 },
    Sight { depth: 2, error: 1.5 },
    Sight { depth: 6, error: 0.3 },
];

/// Proves margins with a table of all short endings, which it works out as it needs them.
///
/// ```
/// use plytree::games::kalah::{Kalah, KalahSolver};
/// use plytree::search::{Resources, Score, Solver, Unlimited};
///
/// let game = Kalah::new(6, 2)?.with_empty_capture(true);
/// let mut solver = KalahSolver::new(game, &Resources::default());
/// assert_eq!(solver.solve(&game.start(), &mut Unlimited), Ok(Score::WinBy(10)));
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct KalahSolver {
    game: Kalah,
    prover: Prover,
    proofs: FxHashMap<Pits, Proof>,
    /// In sixteenths of a seed.
    estimates: FxHashMap<Pits, i32>,
}

/// The final margin, if the mover gets so many of the seeds in play.
fn margin_of(seeds: &Seeds, gain: i32) -> i32 {
    seeds.lead() + 2 * gain - seeds.pits.seeds()
}

fn in_seeds(estimate: i32) -> i32 {
    (estimate + PER_SEED / 2).div_euclid(PER_SEED)
}

impl KalahSolver {
    /// A solver on one thread, whose tables start small and grow to what `resources` allow.
    pub fn new(game: Kalah, resources: &Resources) -> KalahSolver {
        let fetched = resources.fetched.as_deref().and_then(|book| book.downcast_ref::<Book>()).cloned();
        let book = fetched.or_else(Book::at_hand).filter(|_| game.pits == network::PITS);
        let chapter = book.map(|Book(chapters)| chapters[usize::from(game.has_empty_capture)].clone());
        let prover = Prover::new(game.sowing(), chapter, resources.uses_book, resources.memory());
        KalahSolver { game, prover, proofs: FxHashMap::default(), estimates: FxHashMap::default() }
    }

    /// `wanted` are the gains beyond which none need be told apart.
    fn prove(&mut self, seeds: &Seeds, wanted: (i32, i32), budget: &mut dyn Budget) -> Result<Value, Stop> {
        let pits = seeds.pits;
        if !pits.is_over() {
            if pits.seeds() > FARTHEST_PROOF && self.game.pits >= network::PITS {
                return Err(Stop::Reach);
            }
            if self.proofs.len() >= MOST_REMEMBERED {
                self.proofs.clear();
            }
            let proof = self.proofs.entry(pits).or_insert_with(|| self.prover.begin(pits));
            self.prover.narrow(pits, proof, wanted, budget)?;
        }
        Ok(self.known(seeds))
    }

    /// The least and the most that the mover may end with.
    fn proven_margins(&self, seeds: &Seeds) -> (i32, i32) {
        if seeds.pits.is_over() {
            return (self.game.margin(seeds), self.game.margin(seeds));
        }
        let (least, most) =
            self.proofs.get(&seeds.pits).map_or((0, seeds.pits.seeds()), |proof| (proof.least, proof.most));
        (margin_of(seeds, least), margin_of(seeds, most))
    }

    /// The worth and the best move of an unfinished position.
    fn look_ahead(&self, pits: Pits, nodes: u64) -> (i32, u8) {
        let mut lookahead = self.prover.lookahead();
        let mut moves = 1;
        loop {
            let found = lookahead.best(pits, moves);
            if lookahead.nodes >= nodes || moves == LONGEST_LOOK {
                return found;
            }
            moves += 1;
        }
    }
}

impl Solver<Kalah> for KalahSolver {
    fn game(&self) -> &Kalah {
        &self.game
    }

    fn solve(&mut self, seeds: &Seeds, budget: &mut dyn Budget) -> Result<Score, Stop> {
        self.prove(seeds, (0, seeds.pits.seeds()), budget)?.score().ok_or(Stop::Reach)
    }

    fn solve_weakly(&mut self, seeds: &Seeds, budget: &mut dyn Budget) -> Result<Value, Stop> {
        let for_draw = (seeds.pits.seeds() - seeds.lead()) / 2;
        self.prove(seeds, (for_draw - 1, for_draw + 1), budget)
    }

    fn can_beat(&mut self, seeds: &Seeds, score: Score, budget: &mut dyn Budget) -> Result<Option<bool>, Stop> {
        let Some(margin) = score.margin() else { return Ok(None) };
        let most_gain = (margin - seeds.lead() + seeds.pits.seeds()).div_euclid(2);
        self.prove(seeds, (most_gain, most_gain + 1), budget)?;
        Ok(Some(self.proven_margins(seeds).0 > margin))
    }

    fn known(&mut self, seeds: &Seeds) -> Value {
        let (least, most) = self.proven_margins(seeds);
        Value::of_margins(least, most)
    }

    fn estimator(&mut self) -> Option<&mut dyn Estimator<Kalah>> {
        Some(self)
    }

    fn nodes(&self) -> u64 {
        self.prover.nodes
    }
}

impl Estimator<Kalah> for KalahSolver {
    fn think(&mut self, seeds: &Seeds, budget: &mut dyn Budget) -> Result<Option<u8>, Stop> {
        let moves = self.game.moves(seeds);
        if moves.len() < 2 {
            return Ok(moves.first().copied());
        }
        match self.solve(seeds, budget) {
            Ok(_) => Ok(self.proofs.get(&seeds.pits).map(|proof| proof.best)),
            Err(Stop::Budget) => Err(Stop::Budget),
            Err(Stop::Reach | Stop::Memory) => Ok(self.guess(seeds, &moves)),
        }
    }

    fn guess(&mut self, seeds: &Seeds, moves: &[u8]) -> Option<u8> {
        let best = (!moves.is_empty()).then(|| self.look_ahead(seeds.pits, GUESS_NODES).1);
        let mut lookahead = self.prover.lookahead();
        let worth = |&pit: &u8| lookahead.after(self.game.sow(seeds, pit), 2);
        best.filter(|best| moves.contains(best)).or_else(|| moves.iter().copied().max_by_key(worth))
    }

    fn choose_as(&mut self, amateur: Amateur, seeds: &Seeds, moves: &[u8]) -> Option<u8> {
        let mut lookahead = self.prover.lookahead();
        let worth = |pit: u8, depth: u32| lookahead.after(self.game.sow(seeds, pit), depth);
        amateur::choose(amateur, LEVELS, moves, PER_SEED, worth)
    }

    fn margin(&mut self, seeds: &Seeds) -> Option<i32> {
        if seeds.pits.is_over() {
            return Some(self.game.margin(seeds));
        }
        if self.estimates.len() >= MOST_REMEMBERED {
            self.estimates.clear();
        }
        let known = self.estimates.get(&seeds.pits).copied();
        let estimate = known.unwrap_or_else(|| self.look_ahead(seeds.pits, GLANCE_NODES).0);
        self.estimates.insert(seeds.pits, estimate);
        Some(seeds.lead() + in_seeds(estimate))
    }
}

impl Solvable for Kalah {
    fn solver(&self, resources: &Resources) -> Box<dyn Solver<Kalah>> {
        Box::new(KalahSolver::new(*self, resources))
    }

    fn is_beyond_solving(&self) -> bool {
        // More pits make a game far harder than more seeds do.
        let most_seeds = [12, 12, 12, 8, 4, 4, 2, 1][usize::from(self.pits) - 1];
        self.seeds > most_seeds
    }

    fn has_book(&self) -> bool {
        self.with_empty_capture(false) == Kalah::standard()
    }

    fn files(&self) -> &'static [&'static str] {
        if self.pits == network::PITS { &["kalah.book"] } else { &[] }
    }

    fn read_file(&self, bytes: Vec<u8>, _so_far: Option<&Fetched>) -> Result<Fetched, Error> {
        Ok(Arc::new(Book::from_bytes(&bytes)?))
    }
}
