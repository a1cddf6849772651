//! The size of a complete tree, found without building it.
//!
//! Each ply is a list of positions with the number of lines that reach them, so the work grows with the positions
//! and not with the nodes. A ply is sorted by hash into parts that fit the processor's cache. If they do not all fit
//! the memory, its moves are made in several passes, each for some of the parts.

mod census;
mod frontier;
mod part;
mod ply;
mod reached;

pub use census::{Census, PlyCount};
use frontier::{Frontier, Way};
use part::Seen;
use ply::{MOST_PASSES, Ply};

use super::budget::DEFAULT_MEMORY;
use super::{Budget, Stop};
use crate::Game;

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
    depth: Option<usize>,
    memory: usize,
    most_passes: usize,
    /// The positions whose moves lead to `ply`.
    waiting: Frontier<G>,
    /// The one that is being counted, or was last.
    ply: Ply<G>,
    seen: Seen<G>,
    census: Census,
}

impl<G: Game> Counter<G> {
    /// A count of everything below `root`, in at most 256 MiB.
    pub fn new(game: G, root: G::State) -> Self {
        let mut ply = Ply::new(game.to_move(&root), 1);
        ply.add(&game, &root, Way { parent: 0, mv: None }, &[1]);
        let mut counter = Self {
            game,
            depth: None,
            memory: DEFAULT_MEMORY,
            most_passes: MOST_PASSES,
            waiting: Frontier::of_root(root),
            ply,
            seen: Seen::default(),
            census: Census::default(),
        };
        counter.close_part();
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

    /// Stops at the first ply that does not fit the memory whole, and so far sooner.
    #[must_use]
    pub fn in_one_pass(self) -> Self {
        Self { most_passes: 1, ..self }
    }

    /// The counts of the plies that are done.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// Counts on. After [`Stop::Budget`] it can be run again.
    pub fn run(&mut self, budget: &mut dyn Budget) -> Result<(), Stop> {
        let mut moves = Vec::new();
        let mut is_spent = budget.is_spent();
        while !self.census.complete && self.depth != Some(self.census.depth()) {
            if is_spent {
                return Err(Stop::Budget);
            }
            if self.ply.is_done() {
                self.begin_ply()?;
            }
            let room = self.usable_memory().saturating_sub(self.waiting.bytes() + self.seen.bytes(&self.game));
            self.ply.fit_into(&self.game, room, self.most_passes)?;
            let work = if self.expand_next(&mut moves) { moves.len() } else { self.close_part() };
            is_spent = (0..work).any(|_| budget.is_spent());
        }
        Ok(())
    }

    /// The rest is for the gaps that the allocator leaves, and for the tables of one part.
    fn usable_memory(&self) -> usize {
        self.memory - self.memory / 6
    }

    /// The unfinished positions of the ply that is done become those that wait.
    fn begin_ply(&mut self) -> Result<(), Stop> {
        let held = self.waiting.bytes_to_advance(&self.game) + self.ply.bytes() + self.seen.bytes(&self.game);
        if held > self.usable_memory() || self.ply.open.len() > u32::MAX as usize {
            return Err(Stop::Memory);
        }
        self.waiting.advance(&self.game, std::mem::take(&mut self.ply.open));
        self.ply = self.ply.following(&self.game, self.waiting.likely_moves(&self.game), self.memory);
        Ok(())
    }

    /// Makes the moves of one waiting position. False once this pass has made them all.
    fn expand_next(&mut self, moves: &mut Vec<G::Move>) -> bool {
        let Some(parent) = self.waiting.next(&self.game) else { return false };
        moves.clear();
        self.game.add_moves(&parent.state, moves);
        for &mv in moves.iter() {
            let way = Way { parent: parent.place, mv: Some(mv) };
            self.ply.add(&self.game, &self.game.play(&parent.state, mv), way, parent.lines);
        }
        true
    }

    /// Counts the positions of one part of this pass, and returns how many it has.
    fn close_part(&mut self) -> usize {
        let is_last = self.depth == Some(self.census.by_ply.len());
        let positions = self.ply.close_part(&self.game, &mut self.seen, is_last);
        if self.ply.is_done() {
            self.census.add_ply(std::mem::take(&mut self.ply.totals), self.ply.positions);
        } else if self.ply.begin_pass() {
            self.waiting.rewind();
        }
        positions
    }
}
