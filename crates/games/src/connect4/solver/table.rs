//! Bounds on positions' points. An entry's place and its stored bits are the whole key, so no
//! collision can change a proof.
//!
//! It starts small and grows with the work done, so a short job stays in the processor's cache.
//! Threads share it without locks: an entry is read and written whole, and any entry is true.

use crate::connect4::geometry::Bits;
use crate::memory::{prefetch, try_reserve};

/// Below the key, an entry has two bounds of 7 bits and 6 for the work that they took.
const DATA_BITS: u32 = 20;
const BIAS: i32 = 64;
/// The place supplies the bits of a key that the data pushes out.
const FEWEST_PLACE_BITS: u32 = 7;
const FIRST_PLACE_BITS: u32 = 11;
/// The size of a thread's own table: what a core's cache holds.
pub const OWN_BYTES: usize = 1 << 19;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub const UNKNOWN: Bounds = Bounds { lower: 1 - BIAS, upper: BIAS - 1 };

    pub fn exactly(points: i32) -> Bounds {
        Bounds { lower: points, upper: points }
    }

    /// The bound that tells whether the points reach `goal`, if one does.
    #[inline(always)]
    pub fn settle(self, goal: i32) -> Option<i32> {
        if self.lower >= goal { Some(self.lower) } else { (self.upper < goal).then_some(self.upper) }
    }
}

pub struct Table<B: Bits> {
    /// Two entries to a place. An empty one is all zero, which no bounds are.
    places: Vec<[B::Shared; 2]>,
    place_bits: u32,
    most_place_bits: u32,
    key_bits: u32,
}

impl<B: Bits> Table<B> {
    pub const MOST_KEY_BITS: u32 = B::WIDTH - DATA_BITS + FEWEST_PLACE_BITS;

    pub fn new(key_bits: u32, bytes: usize) -> Self {
        let most_place_bits = (bytes / size_of::<[B; 2]>()).max(1).ilog2().clamp(FEWEST_PLACE_BITS, key_bits.min(31));
        let place_bits = most_place_bits.min(FIRST_PLACE_BITS);
        let places = (0..1 << place_bits).map(|_| Default::default()).collect();
        Self { places, place_bits, most_place_bits, key_bits }
    }

    /// The key, mixed and moved to the top bits.
    #[inline(always)]
    pub fn hash(&self, key: B) -> B {
        key.scrambled() << (B::WIDTH - self.key_bits)
    }

    #[inline(always)]
    fn place(&self, hash: B) -> &[B::Shared; 2] {
        &self.places[(hash >> (B::WIDTH - self.place_bits)).low_word() as usize]
    }

    #[inline(always)]
    fn is_for(entry: B, hash: B) -> bool {
        (entry ^ hash << FEWEST_PLACE_BITS) >> DATA_BITS == B::NONE && entry != B::NONE
    }

    /// Asks the processor to fetch an entry that will soon be wanted.
    #[inline(always)]
    pub fn prefetch(&self, hash: B) {
        prefetch(self.place(hash));
    }

    #[inline(always)]
    pub fn get(&self, hash: B) -> Bounds {
        let place = self.place(hash);
        let first = B::load(&place[0]);
        let second = B::load(&place[1]);
        let entry = if Self::is_for(first, hash) { first } else { second };
        let data = entry.low_word() as i32;
        if Self::is_for(entry, hash) {
            Bounds { lower: (data & 127) - BIAS, upper: (data >> 7 & 127) - BIAS }
        } else {
            Bounds::UNKNOWN
        }
    }

    /// Replaces the position's own entry, or else the one that took less work.
    #[inline(always)]
    pub fn put(&self, hash: B, bounds: Bounds, nodes: u64) {
        let work = |entry: B| entry.low_word() >> 14 & 63;
        let data = (bounds.lower + BIAS) as u32 | ((bounds.upper + BIAS) as u32) << 7 | (nodes + 1).ilog2() << 14;
        let place = self.place(hash);
        let first = B::load(&place[0]);
        let second = B::load(&place[1]);
        let is_second = !Self::is_for(first, hash) && (Self::is_for(second, hash) || work(second) < work(first));
        (hash << FEWEST_PLACE_BITS | B::from(data)).store(&place[usize::from(is_second)]);
    }

    /// How many nodes may be searched with it before it should grow.
    pub fn nodes_served(&self) -> u64 {
        if self.place_bits < self.most_place_bits { 4 << self.place_bits } else { u64::MAX }
    }

    /// Grows until it can serve more than this many nodes.
    pub fn grow_for(&mut self, nodes: u64) {
        while self.place_bits < self.most_place_bits && self.nodes_served() <= nodes {
            self.grow();
        }
    }

    /// Splits each place in two, in the same memory as far as the allocator can.
    fn grow(&mut self) {
        let old_count = self.places.len();
        let next_bit = B::WIDTH - 1 - (self.place_bits - FEWEST_PLACE_BITS);
        // A machine with less memory than was allowed gets a smaller table.
        if !try_reserve(&mut self.places, old_count) {
            self.most_place_bits = self.place_bits;
            return;
        }
        self.places.resize_with(2 * old_count, Default::default);
        for place in (0..old_count).rev() {
            for (slot, entry) in std::mem::take(&mut self.places[place]).iter().map(B::load).enumerate() {
                entry.store(&self.places[2 * place + ((entry >> next_bit).low_word() & 1) as usize][slot]);
            }
        }
        self.place_bits += 1;
    }
}
