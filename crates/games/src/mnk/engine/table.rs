//! What a search remembers by a position's hash. Two positions can collide, so no proof rests on an entry.
//! Threads share it without locks: an entry is one word.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::spots::Spot;
use crate::memory::{prefetch, try_reserve};

const WAYS: usize = 4;
const CHECK_SHIFT: u32 = 39;
const FLAGS: usize = 1 << 10;
/// A bound does not replace an entry of the same search that is so much deeper.
const DEPTH_THAT_STAYS: u8 = 8;
/// The depth of a score that the threat search has proven.
pub(super) const PROVEN: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper,
    Exact,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub score: i16,
    pub best: Option<Spot>,
    pub depth: u8,
    pub bound: Bound,
}

pub(super) struct Table {
    /// From the low end: 16 bits of score, 10 of move, 8 of depth, 2 of bound, 3 of age, and the hash's top 25.
    words: Vec<AtomicU64>,
    age: AtomicU64,
    /// The hashes of positions that a thread is searching.
    flags: Vec<AtomicU64>,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        let mut words = bytemuck::zeroed_vec(1 << (bytes / size_of::<u64>()).max(1024).ilog2());
        // This only asks for huge pages.
        try_reserve(&mut words, 0);
        Table { words, age: AtomicU64::new(0), flags: bytemuck::zeroed_vec(FLAGS) }
    }

    /// What is there now will give way first.
    pub fn grow_older(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % 8, Relaxed);
    }

    fn bucket(&self, hash: u64) -> &[AtomicU64] {
        &self.words[hash as usize & (self.words.len() - WAYS)..][..WAYS]
    }

    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.bucket(hash)[0]);
    }

    pub fn flag(&self, hash: u64, is_busy: bool) {
        self.flags[hash as usize % FLAGS].store(if is_busy { hash } else { 0 }, Relaxed);
    }

    pub fn is_busy(&self, hash: u64) -> bool {
        self.flags[hash as usize % FLAGS].load(Relaxed) == hash
    }

    pub fn get(&self, hash: u64) -> Option<Entry> {
        let mut words = self.bucket(hash).iter().map(|word| word.load(Relaxed));
        let word = words.find(|word| (word ^ hash) >> CHECK_SHIFT == 0)?;
        let bound = [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)][(word >> 34 & 3) as usize]?;
        let best = ((word >> 16) as u16 & 1023).checked_sub(1).map(Spot);
        Some(Entry { score: word as i16, best, depth: (word >> 26) as u8, bound })
    }

    pub fn put(&self, hash: u64, entry: Entry) {
        let age = self.age.load(Relaxed);
        let worth = |word: u64| match word {
            _ if (word ^ hash) >> CHECK_SHIFT == 0 => i64::MIN,
            0 => i64::MIN + 1,
            _ => i64::from((word >> 26) as u8) - 16 * (age.wrapping_sub(word >> 36) % 8) as i64,
        };
        let place = self.bucket(hash).iter().min_by_key(|word| worth(word.load(Relaxed))).expect("a bucket has words");
        let old = place.load(Relaxed);
        let is_same = (old ^ hash) >> CHECK_SHIFT == 0 && (old >> 36) % 8 == age;
        if is_same && entry.bound != Bound::Exact && (old >> 26) as u8 >= entry.depth.saturating_add(DEPTH_THAT_STAYS) {
            return;
        }
        let word = u64::from(entry.score as u16)
            | entry.best.map_or(0, |spot| u64::from(spot.0) + 1) << 16
            | u64::from(entry.depth) << 26
            | (entry.bound as u64) << 34
            | age << 36
            | hash >> CHECK_SHIFT << CHECK_SHIFT;
        place.store(word, Relaxed);
    }
}
