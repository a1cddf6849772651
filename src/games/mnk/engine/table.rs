//! What a search remembers by a position's hash. Two positions can collide, so no proof rests on an entry.

use super::spots::Spot;

const WAYS: usize = 4;
const CHECK_SHIFT: u32 = 39;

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
    words: Vec<u64>,
    age: u64,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table { words: vec![0; 1 << (bytes / size_of::<u64>()).max(1024).ilog2()], age: 0 }
    }

    /// What is there now will give way first.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % 8;
    }

    fn bucket(&self, hash: u64) -> std::ops::Range<usize> {
        let first = hash as usize & (self.words.len() - WAYS);
        first..first + WAYS
    }

    pub fn get(&self, hash: u64) -> Option<Entry> {
        let word = *self.words[self.bucket(hash)].iter().find(|&&word| (word ^ hash) >> CHECK_SHIFT == 0)?;
        let bound = [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)][(word >> 34 & 3) as usize]?;
        let best = ((word >> 16) as u16 & 1023).checked_sub(1).map(Spot);
        Some(Entry { score: word as i16, best, depth: (word >> 26) as u8, bound })
    }

    pub fn put(&mut self, hash: u64, entry: Entry) {
        let (age, bucket) = (self.age, self.bucket(hash));
        let worth = |word: u64| match word {
            _ if (word ^ hash) >> CHECK_SHIFT == 0 => i64::MIN,
            0 => i64::MIN + 1,
            _ => i64::from((word >> 26) as u8) - 16 * (age.wrapping_sub(word >> 36) % 8) as i64,
        };
        let word = self.words[bucket].iter_mut().min_by_key(|word| worth(**word)).expect("a bucket has words");
        *word = u64::from(entry.score as u16)
            | entry.best.map_or(0, |spot| u64::from(spot.0) + 1) << 16
            | u64::from(entry.depth) << 26
            | (entry.bound as u64) << 34
            | age << 36
            | hash >> CHECK_SHIFT << CHECK_SHIFT;
    }
}
