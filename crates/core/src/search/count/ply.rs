//! The ply that is being counted: its parts, and which of them each pass takes.

use std::hash::BuildHasher;
use std::ops::{Range, RangeInclusive};

use rustc_hash::FxBuildHasher;

use super::Census;
use super::frontier::{Children, Way};
use super::part::{Arrival, Part, Seen};
use super::reached::Lines;
use crate::search::Stop;
use crate::{Game, Player};

/// Of a part, were none of its arrivals merged: about what a core's cache holds.
const PART_BYTES: usize = 1 << 19;
/// What is spare takes arrivals until they are merged. Each merge goes through all the positions, so where memory is
/// plentiful there are fewer.
const ROOM_PER_POSITION: RangeInclusive<f64> = 1.5..=6.0;
const PLENTIFUL_SHARE: usize = 16;
const MOST_PARTS: usize = 1 << 12;
/// Each pass makes all of a ply's moves, so more are not worth their time.
pub(super) const MOST_PASSES: usize = 16;

pub(super) struct Ply<G: Game> {
    root_player: Player,
    /// About how many lead to it.
    moves: usize,
    parts: Vec<Part<G>>,
    /// For so many arrivals, in each part at first. Parts that all grow leave the heap full of gaps.
    room: usize,
    /// The parts that this pass takes, and how many of all are closed.
    pass: Range<usize>,
    closed: usize,
    /// The bytes of each part are added up as they change.
    part_bytes: usize,
    /// Of the closed parts.
    pub positions: u64,
    pub open: Children<G::Move>,
    /// What it adds to those of the tree.
    pub totals: Census,
}

impl<G: Game> Ply<G> {
    pub fn new(root_player: Player, parts: usize) -> Self {
        Ply {
            root_player,
            moves: 1,
            room: 0,
            parts: (0..parts).map(|_| Part::default()).collect(),
            pass: 0..parts,
            closed: 0,
            part_bytes: 0,
            positions: 0,
            open: Children::default(),
            totals: Census { complete: true, ..Census::default() },
        }
    }

    /// The next one, to which about so many moves lead.
    pub fn following(&self, game: &G, moves: usize, memory: usize) -> Self {
        let arrival_bytes = size_of::<Arrival<G>>() + 2 * game.heap_bytes();
        let bytes = moves.saturating_mul(arrival_bytes);
        let part_bytes = (memory / (2 * MOST_PASSES)).clamp(1, PART_BYTES);
        let parts = (bytes / part_bytes).clamp(1, MOST_PARTS);
        // As many of them as in this one may lead to a new position.
        let positions = moves as f64 * (self.positions as f64 / self.moves as f64).min(1.0);
        let (least, most) = (ROOM_PER_POSITION.start() * positions, ROOM_PER_POSITION.end() * positions);
        let room = (moves.min(memory / PLENTIFUL_SHARE / arrival_bytes) as f64).clamp(least, most) as usize / parts;
        Ply { moves, room, ..Ply::new(self.root_player, parts) }
    }

    #[inline]
    pub fn add(&mut self, game: &G, state: &G::State, way: Way<G::Move>, lines: &Lines) {
        let folded = game.folded_key(state);
        let index = self.part_for(&folded);
        if self.pass.contains(&index) {
            let outcome = game.outcome(state);
            let part = &mut self.parts[index];
            self.part_bytes -= part.bytes(game);
            part.push(
                Arrival { key: game.key(state), folded, mover: game.to_move(state), outcome, way },
                lines,
                self.room,
            );
            self.part_bytes += part.bytes(game);
        }
    }

    fn part_for(&self, folded: &G::Key) -> usize {
        // Mixed again, since the tables within a part go by the same hash.
        let hash = FxBuildHasher.hash_one(folded).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        ((hash * self.parts.len() as u64) >> 32) as usize
    }

    /// Leaves parts to a later pass, until it holds no more than this.
    pub fn fit_into(&mut self, game: &G, memory: usize, most_passes: usize) -> Result<(), Stop> {
        while self.bytes() > memory {
            if self.pass.len() * most_passes <= self.parts.len() || self.pass.end == self.closed + 1 {
                return Err(Stop::Memory);
            }
            self.pass.end -= 1;
            self.take_part(game, self.pass.end);
        }
        Ok(())
    }

    fn take_part(&mut self, game: &G, index: usize) -> Part<G> {
        self.part_bytes -= self.parts[index].bytes(game);
        std::mem::take(&mut self.parts[index])
    }

    /// Counts the next part, once all moves are made. Returns how many positions it has.
    /// `is_last` says that no move will be made from them.
    pub fn close_part(&mut self, game: &G, seen: &mut Seen<G>, is_last: bool) -> usize {
        let mut part = self.take_part(game, self.closed);
        self.closed += 1;
        part.merge();
        let positions = part.count(seen, self.root_player, &mut self.totals);
        self.positions += positions as u64;
        if !is_last {
            part.add_open_to(&mut self.open);
            if game.recurs_across_plies() {
                part.add_to(seen);
            }
        }
        positions
    }

    /// If this pass is over, begins one of as many parts and returns true.
    pub fn begin_pass(&mut self) -> bool {
        let is_over = self.closed == self.pass.end;
        if is_over {
            self.pass = self.closed..self.parts.len().min(self.closed + self.pass.len());
        }
        is_over
    }

    pub fn is_done(&self) -> bool {
        self.closed == self.parts.len()
    }

    pub fn bytes(&self) -> usize {
        self.parts.len() * size_of::<Part<G>>() + self.part_bytes + self.open.bytes()
    }
}
