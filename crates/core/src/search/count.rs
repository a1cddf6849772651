//! The size of a complete tree, found without building it.
//!
//! Each ply is a map from a position to the number of lines that reach it, so the work grows
//! with the positions and not with the nodes.

use std::num::NonZeroU32;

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

/// Exact counts of a tree, down to [`Census::depth`].
///
/// ```
/// use plytree::games::Nim;
/// use plytree::search::{Counter, Unlimited};
///
/// let mut counter = Counter::new(Nim::classic(), Nim::classic().start(&[16])?);
/// counter.run(&mut Unlimited).unwrap();
/// assert_eq!((counter.census().nodes.to_string(), counter.census().positions), ("4180".to_owned(), 17));
/// # Ok::<(), plytree::Error>(())
/// ```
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

/// The ply that is being counted.
struct Ply<G: Game> {
    /// Each position's place in `open`. Finished games and the last ply need none, which saves most of the memory.
    /// By the player to move, since a key need not say who that is.
    places: [FxHashMap<G::Key, Option<NonZeroU32>>; 2],
    /// The keys that are in either.
    positions: usize,
    open: Vec<(G::State, BigUint)>,
    /// What it adds to the totals.
    counts: Census,
}

impl<G: Game> Default for Ply<G> {
    fn default() -> Self {
        Self {
            places: Default::default(),
            positions: 0,
            open: Vec::new(),
            counts: Census { complete: true, ..Census::default() },
        }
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
    next: Ply<G>,
    /// The positions of earlier plies, in a game where they may come again.
    seen: FxHashSet<G::Key>,
    seen_folded: FxHashSet<G::Key>,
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
            next: Ply::default(),
            seen: FxHashSet::default(),
            seen_folded: FxHashSet::default(),

            census: Census::default(),
        };
        counter.reach(root, &BigUint::from(1u8));
        counter.close_ply();
        counter
    }

    /// Stops this many moves below the root. Set it before the first [`run`](Counter::run).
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
                if self.bytes_held() > self.memory || self.next.open.len() > i32::MAX as usize {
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
        let Ply { places: [first, second], positions, open, counts } = &mut self.next;
        let (places, others) =
            if self.game.to_move(&state) == Player::First { (first, second) } else { (second, first) };
        let outcome = self.game.outcome(&state);
        counts.nodes += lines;
        match outcome {
            Some(Outcome::Win(winner)) if winner == self.root_player => counts.wins += lines,
            Some(Outcome::Win(_)) => counts.losses += lines,
            Some(Outcome::Draw) => counts.draws += lines,
            None => counts.complete = false,
        }
        let place = places.entry(self.game.key(&state)).or_insert_with_key(|key| {
            let is_new = !others.contains_key(key);
            *positions += usize::from(is_new);
            counts.positions += u64::from(is_new && !self.seen.contains(key));
            counts.positions_up_to_symmetry += u64::from(self.seen_folded.insert(self.game.folded_key(&state)));
            let goes_on = outcome.is_none() && self.depth != Some(self.census.by_ply.len());
            open.extend(goes_on.then_some((state, BigUint::ZERO)));
            NonZeroU32::new(open.len() as u32).filter(|_| goes_on)
        });
        if let Some(place) = place {
            open[place.get() as usize - 1].1 += lines;
        }
    }

    /// Adds the ply that is now whole to the census.
    fn close_ply(&mut self) {
        let Ply { places, positions, open, counts } = std::mem::take(&mut self.next);
        let census = &mut self.census;
        census.wins += counts.wins;
        census.losses += counts.losses;
        census.draws += counts.draws;
        census.positions += counts.positions;
        census.positions_up_to_symmetry += counts.positions_up_to_symmetry;
        census.nodes += &counts.nodes;
        census.by_ply.push(PlyCount { nodes: counts.nodes, positions: positions as u64 });
        census.complete = counts.complete;
        self.waiting = open;
        self.waiting.shrink_to_fit();
        if !self.game.recurs_across_plies() {
            self.seen_folded = FxHashSet::default();
        } else if !self.waiting.is_empty() {
            self.seen.extend(places.into_iter().flat_map(FxHashMap::into_keys));
        }
    }

    fn bytes_held(&self) -> usize {
        // A number of one word needs no memory of its own.
        let heap = self.game.heap_bytes();
        let bits = self.census.nodes.bits() as usize;
        let number = if bits < 56 { 0 } else { 32 + bits / 8 };
        let soon_seen =
            if self.game.recurs_across_plies() && !self.next.open.is_empty() { self.next.positions } else { 0 };
        (self.waiting.capacity() + self.next.open.capacity()) * size_of::<(G::State, BigUint)>()
            + (self.waiting.len() + self.next.open.len()) * (heap + number)
            + self.next.places.iter().map(FxHashMap::len).sum::<usize>() * (map_entry_bytes::<(G::Key, u32)>() + heap)
            + (self.seen.len() + soon_seen + self.seen_folded.len()) * (map_entry_bytes::<G::Key>() + heap)
    }
}
