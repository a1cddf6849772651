//! Memoized negamax over a hash-map transposition table.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::budget::{DEFAULT_MEMORY, map_entry_bytes};
use super::walk::{Look, Open, Space, Step, Walk, Worth};
use super::{Budget, Score, Solver, Stop};
use crate::Game;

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
    known: Known<G>,
    capacity: usize,
    /// A search that its budget stopped, and the position that it is about.
    paused: Option<(G::State, Search<G>)>,
    /// Whether the table holds entries from before the present search.
    inherited: bool,
}

struct Keyed<G: Game> {
    state: G::State,
    /// Once it has been looked up.
    key: Option<G::Key>,
    /// How many of the listed moves are those of the line to it, and once it is looked at its own too.
    moves_in_line: usize,
}

type Search<G> = Walk<Keyed<G>, Range<usize>, Score>;

struct Known<G: Game> {
    game: G,
    /// Distances count from the position itself, so an entry is right by whatever way it is reached.
    table: FxHashMap<G::Key, Score>,
    /// Those of each position on the line that is being searched, one after another.
    moves: Vec<G::Move>,
    nodes: u64,
}

impl<G: Game> Space for Known<G> {
    type Node = Keyed<G>;
    /// Their places in the list.
    type Moves = Range<usize>;
    type Worth = Score;

    fn look(&mut self, Keyed { state, key, moves_in_line }: &mut Keyed<G>) -> Look<Score, Self::Moves> {
        self.nodes += 1;
        if let Some(score) = Score::at_end(&self.game, state) {
            return Look::Leaf(score);
        }
        if let Some(&score) = self.table.get(key.insert(self.game.folded_key(state))) {
            return Look::Known(score);
        }
        let first = *moves_in_line;
        self.moves.truncate(first);
        self.game.add_moves(state, &mut self.moves);
        *moves_in_line = self.moves.len();
        Look::Moves(first..self.moves.len())
    }

    fn play(&self, node: &Keyed<G>, place: usize) -> Keyed<G> {
        Keyed { state: self.game.play(&node.state, self.moves[place]), key: None, moves_in_line: node.moves_in_line }
    }

    fn has_same_mover(&self, parent: &Keyed<G>, child: &Keyed<G>) -> bool {
        self.game.to_move(&parent.state) == self.game.to_move(&child.state)
    }

    /// Nothing is better than winning now. The window is not used, so every score is exact.
    fn cuts(&self, open: &Open<Keyed<G>, Self::Moves, Score>) -> bool {
        open.best == Score::Win(1)
    }
}

impl<G: Game> Negamax<G> {
    /// A solver with an empty table of at most 256 MiB.
    pub fn new(game: G) -> Self {
        let known = Known { game, table: FxHashMap::default(), moves: Vec::new(), nodes: 0 };
        Self { known, capacity: 0, paused: None, inherited: false }.with_memory(DEFAULT_MEMORY)
    }

    /// Limits the table to this many bytes.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.capacity = bytes / (map_entry_bytes::<(G::Key, Score)>() + self.known.game.heap_bytes());
        self
    }

    fn remember(&mut self, key: G::Key, score: Score) -> Result<(), Stop> {
        if self.known.table.len() >= self.capacity {
            // Entries of earlier searches may go. If this one fills the table alone, it is too big.
            if !std::mem::take(&mut self.inherited) {
                return Err(Stop::Memory);
            }
            self.known.table.clear();
        }
        self.known.table.insert(key, score);
        Ok(())
    }
}

impl<G: Game> Solver<G> for Negamax<G> {
    fn game(&self) -> &G {
        &self.known.game
    }

    fn solve(&mut self, state: &G::State, budget: &mut dyn Budget) -> Result<Score, Stop> {
        let mut walk = match self.paused.take_if(|(root, _)| root == state) {
            Some((_, walk)) => walk,
            None => {
                let mut walk =
                    Walk::new(Keyed { state: state.clone(), key: None, moves_in_line: 0 }, Score::EVERYTHING);
                // An answer that takes no search leaves a paused one as it is.
                if let Some(Step::Enter) = walk.step(&mut self.known) {
                    self.paused = None;
                    self.inherited = !self.known.table.is_empty();
                }
                walk
            }
        };
        loop {
            if let Some(score) = walk.result() {
                return Ok(score);
            }
            if !walk.is_handing_up() && budget.is_spent() {
                self.paused = Some((state.clone(), walk));
                return Err(Stop::Budget);
            }
            if let Some(Step::Return(Keyed { key: Some(key), .. }, score)) = walk.step(&mut self.known) {
                self.remember(key, score)?;
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.known.nodes
    }
}
