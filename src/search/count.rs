//! The size of a complete tree, found without building it.
//!
//! Each ply is a map from a position to the number of lines that reach it, so the work grows
//! with the positions and not with the nodes.

use std::collections::hash_map::Entry;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{DEFAULT_MEMORY, map_entry_bytes};
use super::{Budget, Stop};
use crate::{Game, Outcome, Player};

/// One row of a game tree.
///
/// ```
/// use plytree::games::Mnk;
/// use plytree::search::{Counter, Unlimited};
///
/// let game = Mnk::tic_tac_toe();
/// let mut counter = Counter::new(game, game.start()).with_depth(3);
/// counter.run(&mut Unlimited).unwrap();
/// let row = &counter.census().by_ply[3];
/// assert_eq!((row.nodes.to_string(), row.positions), ("504".to_owned(), 252));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlyCount {
    /// Lines of play of this length.
    pub nodes: BigUint,
    /// The different positions that they reach.
    pub positions: u64,
}

/// Exact counts of a tree, down to [`Census::depth`]. See [`Counter`] for an example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Nodes, the root included.
    pub nodes: BigUint,
    /// Games that the player to move at the root wins.
    pub wins: BigUint,
    /// Games that the player to move at the root loses.
    pub losses: BigUint,
    /// Drawn games.
    pub draws: BigUint,
    /// Different positions.
    pub positions: u64,
    /// Different positions when mirror images count as one.
    pub positions_up_to_symmetry: u64,
    /// The rows, from the root down.
    pub by_ply: Vec<PlyCount>,
    /// Whether every game ends within those rows.
    pub complete: bool,
}

impl Census {
    /// Finished games: the leaves.
    pub fn games(&self) -> BigUint {
        &self.wins + &self.losses + &self.draws
    }

    /// How many moves below the root the count reaches.
    pub fn depth(&self) -> usize {
        self.by_ply.len().saturating_sub(1)
    }
}

/// Counts a tree ply by ply, and can pause anywhere.
///
/// ```
/// use plytree::games::Mnk;
/// use plytree::search::{Counter, Unlimited};
///
/// let game = Mnk::tic_tac_toe();
/// let mut counter = Counter::new(game, game.start());
/// counter.run(&mut Unlimited).unwrap();
/// assert_eq!(counter.census().games().to_string(), "255168");
/// assert!(counter.census().complete);
/// ```
pub struct Counter<G: Game> {
    game: G,
    root_player: Player,
    depth: Option<usize>,
    memory: usize,
    /// The unfinished positions of the last counted ply whose moves are still to be made.
    waiting: Vec<(G::State, BigUint)>,
    next_ply: FxHashMap<G::Key, (G::State, BigUint)>,
    seen: FxHashSet<G::Key>,
    seen_folded: FxHashSet<G::Key>,
    /// Folded keys first met in `next_ply`.
    new_folded: u64,
    census: Census,
}

impl<G: Game> Counter<G> {
    /// A count of everything below `root`, in at most 256 MiB.
    pub fn new(game: G, root: G::State) -> Self {
        let mut counter = Self {
            root_player: game.to_move(&root),
            game,
            depth: None,
            memory: DEFAULT_MEMORY,
            waiting: Vec::new(),
            next_ply: FxHashMap::default(),
            seen: FxHashSet::default(),
            seen_folded: FxHashSet::default(),
            new_folded: 0,
            census: Census::default(),
        };
        counter.reach(root, &BigUint::from(1u8));
        counter.close_ply();
        counter
    }

    /// Stops this many moves below the root.
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Holds at most this many bytes.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// The counts of the plies that are done.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// Counts on. After [`Stop::Budget`] it can be run again.
    pub fn run(&mut self, budget: &mut dyn Budget) -> Result<(), Stop> {
        while !self.census.complete && self.depth != Some(self.census.depth()) {
            let mut is_spent = budget.is_spent();
            while !is_spent && !self.waiting.is_empty() {
                if self.bytes_held() > self.memory {
                    return Err(Stop::Memory);
                }
                let (state, lines) = self.waiting.pop().expect("it is not empty");
                for mv in self.game.moves(&state) {
                    self.reach(self.game.play(&state, mv), &lines);
                    is_spent |= budget.is_spent();
                }
            }
            if !self.waiting.is_empty() {
                return Err(Stop::Budget);
            }
            self.close_ply();
        }
        Ok(())
    }

    fn reach(&mut self, state: G::State, lines: &BigUint) {
        match self.next_ply.entry(self.game.key(&state)) {
            Entry::Occupied(known) => known.into_mut().1 += lines,
            Entry::Vacant(place) => {
                self.new_folded += u64::from(self.seen_folded.insert(self.game.folded_key(&state)));
                place.insert((state, lines.clone()));
            }
        }
    }

    /// Adds the ply that is now whole to the census.
    fn close_ply(&mut self) {
        let census = &mut self.census;
        let mut row = PlyCount { nodes: BigUint::ZERO, positions: self.next_ply.len() as u64 };
        let recurs = self.game.recurs_across_plies();
        for (key, (state, lines)) in std::mem::take(&mut self.next_ply) {
            row.nodes += &lines;
            census.positions += u64::from(!recurs || self.seen.insert(key));
            match self.game.outcome(&state) {
                Some(Outcome::Win(winner)) if winner == self.root_player => census.wins += lines,
                Some(Outcome::Win(_)) => census.losses += lines,
                Some(Outcome::Draw) => census.draws += lines,
                None => self.waiting.push((state, lines)),
            }
        }
        if !recurs {
            self.seen_folded = FxHashSet::default();
        }
        census.positions_up_to_symmetry += std::mem::take(&mut self.new_folded);
        census.nodes += &row.nodes;
        census.by_ply.push(row);
        census.complete = self.waiting.is_empty();
    }

    fn bytes_held(&self) -> usize {
        let heap = self.game.heap_bytes();
        let number = 32 + self.census.nodes.bits() as usize / 8;
        let key = map_entry_bytes::<G::Key>() + heap;
        let waiting = size_of::<(G::State, BigUint)>();
        let reached = map_entry_bytes::<(G::Key, (G::State, BigUint))>() + 2 * heap + number;
        self.waiting.capacity() * waiting
            + self.waiting.len() * (heap + number)
            + self.next_ply.len() * reached
            + (self.seen.len() + self.seen_folded.len()) * key
    }
}
