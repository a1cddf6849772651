//! The positions of a ply that have like hashes. Mirror images are in the same part.

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Census;
use super::frontier::{Children, Way};
use super::reached::{Lines, Reached, number};
use crate::search::map_entry_bytes;
use crate::{Game, Outcome, Player};

/// The positions of earlier plies, in a game where they may come again.
pub(super) struct Seen<G: Game> {
    keys: FxHashSet<G::Key>,
    folded: FxHashSet<G::Key>,
}

impl<G: Game> Default for Seen<G> {
    fn default() -> Self {
        Seen { keys: FxHashSet::default(), folded: FxHashSet::default() }
    }
}

impl<G: Game> Seen<G> {
    pub fn bytes(&self, game: &G) -> usize {
        (self.keys.len() + self.folded.len()) * (map_entry_bytes::<G::Key>() + game.heap_bytes())
    }
}

/// A position as a move has reached it.
pub(super) struct Arrival<G: Game> {
    pub key: G::Key,
    pub folded: G::Key,
    /// A key need not say.
    pub mover: Player,
    pub outcome: Option<Outcome>,
    pub way: Way<G::Move>,
}

/// A position may be in it more than once, until it is [merged](Part::merge).
pub(super) struct Part<G: Game>(Reached<Arrival<G>>);

impl<G: Game> Default for Part<G> {
    fn default() -> Self {
        Part(Reached::default())
    }
}

impl<G: Game> Part<G> {
    /// `room` is the least that it makes, for all its arrivals.
    #[inline]
    pub fn push(&mut self, arrival: Arrival<G>, lines: &Lines, room: usize) {
        if self.0.is_full() {
            self.merge();
            self.0.grow(room);
        }
        self.0.push(arrival, lines);
    }

    pub fn merge(&mut self) {
        let arrivals = self.0.items();
        let mut known = FxHashMap::with_capacity_and_hasher(arrivals.len(), FxBuildHasher);
        let mut places = Vec::with_capacity(arrivals.len());
        for arrival in arrivals {
            let new_place = known.len() as u32;
            places.push(*known.entry((&arrival.key, arrival.mover)).or_insert(new_place));
        }
        self.0.merge(&places);
    }

    /// Adds its lines to the totals, and those of its positions that no earlier ply has. Returns how many it has in all.
    pub fn count(&self, seen: &Seen<G>, root_player: Player, totals: &mut Census) -> usize {
        for (place, arrival) in self.0.items().iter().enumerate() {
            totals.add_lines(&number(self.0.lines(place)), arrival.outcome, root_player);
        }
        let keys: FxHashSet<&G::Key> = self.0.items().iter().map(|arrival| &arrival.key).collect();
        let folded: FxHashSet<&G::Key> = self.0.items().iter().map(|arrival| &arrival.folded).collect();
        totals.positions += keys.iter().filter(|key| !seen.keys.contains(key)).count() as u64;
        totals.positions_up_to_symmetry += folded.iter().filter(|key| !seen.folded.contains(key)).count() as u64;
        keys.len()
    }

    pub fn add_open_to(&self, children: &mut Children<G::Move>) {
        for (place, arrival) in self.0.items().iter().enumerate().filter(|(_, arrival)| arrival.outcome.is_none()) {
            children.push(arrival.way, self.0.lines(place));
        }
    }

    pub fn add_to(&self, seen: &mut Seen<G>) {
        for arrival in self.0.items() {
            seen.keys.insert(arrival.key.clone());
            seen.folded.insert(arrival.folded.clone());
        }
    }

    pub fn bytes(&self, game: &G) -> usize {
        self.0.bytes(2 * game.heap_bytes())
    }
}
