//! Memoized negamax over a hash-map transposition table.

use rustc_hash::FxHashMap;

use super::budget::{DEFAULT_MEMORY, map_entry_bytes};
use super::{Budget, Score, Solver, Stop};
use crate::Game;

/// A position whose moves are being tried.
struct Open<G: Game> {
    state: G::State,
    key: G::Key,
    untried: Vec<G::Move>,
    best: Score,
}

/// Solves each position once, mirror images together, and keeps the exact scores.
///
/// ```
/// use plytree::games::Mnk;
/// use plytree::search::{Negamax, Score, Solver, Unlimited};
///
/// let game = Mnk::tic_tac_toe();
/// assert_eq!(Negamax::new(game).solve(&game.start(), &mut Unlimited), Ok(Score::Draw));
/// ```
pub struct Negamax<G: Game> {
    game: G,
    /// Distances count from the position itself, so an entry is right by whatever way it is reached.
    table: FxHashMap<G::Key, Score>,
    capacity: usize,
    /// The line being searched. It is not on the call stack, so that a search can pause,
    /// and a game can be thousands of moves long.
    path: Vec<Open<G>>,
    /// Whether the table holds entries from before the present search.
    inherited: bool,
    nodes: u64,
}

impl<G: Game> Negamax<G> {
    /// A solver with an empty table of at most 256 MiB.
    pub fn new(game: G) -> Self {
        let solver =
            Self { game, table: FxHashMap::default(), capacity: 0, path: Vec::new(), inherited: false, nodes: 0 };
        solver.with_memory(DEFAULT_MEMORY)
    }

    /// Limits the table to this many bytes.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.capacity = bytes / (map_entry_bytes::<(G::Key, Score)>() + self.game.heap_bytes());
        self
    }

    /// Answers at once, or puts the position on the path.
    fn visit(&mut self, state: G::State) -> Option<Score> {
        self.nodes += 1;
        if let Some(score) = Score::at_end(&self.game, &state) {
            return Some(score);
        }
        let key = self.game.folded_key(&state);
        if let Some(&score) = self.table.get(&key) {
            return Some(score);
        }
        let untried = self.game.moves(&state);
        self.path.push(Open { state, key, untried, best: Score::Loss(0) });
        None
    }

    fn remember(&mut self, key: G::Key, score: Score) -> Result<(), Stop> {
        if self.table.len() >= self.capacity {
            // Entries of earlier searches may go. If this one fills the table alone, it is too big.
            if !std::mem::take(&mut self.inherited) {
                self.path.clear();
                return Err(Stop::Memory);
            }
            self.table.clear();
        }
        self.table.insert(key, score);
        Ok(())
    }
}

impl<G: Game> Solver<G> for Negamax<G> {
    fn game(&self) -> &G {
        &self.game
    }

    fn solve(&mut self, state: &G::State, budget: &mut dyn Budget) -> Result<Score, Stop> {
        // 1. Go on with a paused search of this position, or begin a new one.
        if self.path.first().is_none_or(|root| root.state != *state) {
            let paused = std::mem::take(&mut self.path);
            if let Some(score) = self.visit(state.clone()) {
                self.path = paused;
                return Ok(score);
            }
            self.inherited = !self.table.is_empty();
        }
        loop {
            if budget.is_spent() {
                return Err(Stop::Budget);
            }
            let open = self.path.last_mut().expect("the root stays on the path until it is solved");
            // 2. Try the next move, unless one wins now: nothing is better than that.
            let score = if let Some(mv) = open.untried.pop().filter(|_| open.best != Score::Win(1)) {
                let child = self.game.play(&open.state, mv);
                let Some(score) = self.visit(child) else { continue };
                score
            } else {
                // 3. With no move left, the best one is the position's score.
                let Open { key, best, .. } = self.path.pop().expect("it was looked at above");
                self.remember(key, best)?;
                best
            };
            // 4. Hand the score up, seen from the other side.
            match self.path.last_mut() {
                Some(parent) => parent.best = parent.best.max(score.before_move()),
                None => return Ok(score),
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
