//! The search's standings by hash, which threads share without locks. Nothing in it is trusted: a collision or a torn
//! entry can only lead the builder astray.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::super::spots::Spot;
use super::standing::{Numbers, Scope, Standing};
use crate::memory::{prefetch, try_reserve};

const WAYS: usize = 4;
/// It begins small enough for the processor's cache, since most searches are short.
const FIRST_BUCKETS: usize = 1 << 12;
const LEAST_BUCKETS: usize = 1 << 10;
const GROWTH: usize = 4;
const EMPTY: u64 = 0;
const OPEN: u64 = 1;
const WON: u64 = 2;
const FAILED: u64 = 3;
const AGES: u64 = 8;
/// In the steps of [`packed_work`].
const WORTH_OF_WIN: i64 = 24;
const WORTH_OF_AGE: i64 = 32;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub standing: Standing,
    /// Roughly the nodes that were spent below it.
    pub work: u64,
}

/// `head` is the hash, with the plies for its lowest 8 bits. `body` has, from the low end, 3 bits of order, 2 of kind,
/// 3 of age and 8 of work, and then the move or the top 24 bits of each number.
#[derive(Clone, Copy)]
struct Packed {
    head: u64,
    body: u64,
}

/// Eight steps to a doubling.
fn packed_work(work: u64) -> u64 {
    (u64::from((work.max(1) as f32).to_bits() >> 20) - 127 * 8).min(255)
}

impl Packed {
    #[inline(always)]
    fn load([mixed, body]: &[AtomicU64; 2]) -> Packed {
        let body = body.load(Relaxed);
        Packed { head: mixed.load(Relaxed) ^ body, body }
    }

    fn store(self, [mixed, body]: &[AtomicU64; 2]) {
        mixed.store(self.head ^ self.body, Relaxed);
        body.store(self.body, Relaxed);
    }

    fn is_of(self, hash: u64) -> bool {
        (self.head ^ hash) >> 8 == 0
    }

    fn scope(self) -> Scope {
        Scope { plies: self.head as u8, order: (self.body & 7) as u8 }
    }

    fn kind(self) -> u64 {
        self.body >> 3 & 3
    }

    fn age(self) -> u64 {
        self.body >> 5 & 7
    }

    fn work_steps(self) -> u8 {
        (self.body >> 8) as u8
    }

    fn entry(self, standing: Standing) -> Entry {
        Entry { standing, work: f32::from_bits((u32::from(self.work_steps()) + 127 * 8) << 20) as u64 }
    }

    fn numbers(self) -> Numbers {
        let number = |shift: u32| f32::from_bits(((self.body >> shift) as u32) << 8);
        Numbers { mover: number(16), other: number(40) }
    }
}

/// One line of the cache.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; WAYS]);

pub(super) struct Table {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    age: u64,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        // While it grows it holds its last size too.
        let most_buckets = 1 << (bytes / (GROWTH + 1) * GROWTH / size_of::<Bucket>()).max(LEAST_BUCKETS).ilog2();
        let mut buckets = most_buckets;
        while buckets > FIRST_BUCKETS {
            buckets /= GROWTH;
        }
        Table { buckets: std::iter::repeat_with(Bucket::default).take(buckets).collect(), most_buckets, age: 0 }
    }

    /// After so many more entries it is time to [`make_room`](Table::make_room).
    pub fn room(&self) -> u64 {
        (self.buckets.len() * WAYS / 2) as u64
    }

    /// Grows, or else lets what is there now give way sooner.
    pub fn make_room(&mut self) {
        let size = self.buckets.len() * GROWTH;
        let mut buckets = Vec::new();
        if size > self.most_buckets || !try_reserve(&mut buckets, size) {
            self.age = (self.age + 1) % AGES;
            return;
        }
        buckets.resize_with(size, Bucket::default);
        for Bucket(ways) in std::mem::replace(&mut self.buckets, buckets) {
            for (way, packed) in ways.iter().map(Packed::load).enumerate().filter(|(_, own)| own.kind() != EMPTY) {
                packed.store(&self.bucket(packed.head)[way]);
            }
        }
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &[[AtomicU64; 2]; WAYS] {
        &self.buckets[(hash >> 8) as usize & (self.buckets.len() - 1)].0
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.bucket(hash));
    }

    #[inline(always)]
    pub fn get(&self, hash: u64, scope: Scope) -> Option<Entry> {
        let mut found = None;
        for packed in self.bucket(hash).iter().map(Packed::load).filter(|packed| packed.is_of(hash)) {
            let own = packed.scope();
            match packed.kind() {
                WON if own.plies <= scope.plies => {
                    let by = ((packed.body >> 16) as u16).checked_sub(1).map(Spot);
                    return Some(packed.entry(Standing::Won { plies: own.plies, by }));
                }
                FAILED if own.covers(scope) => found = Some(packed.entry(Standing::Failed)),
                OPEN if own == scope && found.is_none() => found = Some(packed.entry(Standing::Open(packed.numbers()))),
                _ => {}
            }
        }
        found
    }

    pub fn put(&self, hash: u64, scope: Scope, entry: Entry) {
        let top = |number: f32| u64::from(number.to_bits() >> 8);
        let (kind, plies, content) = match entry.standing {
            Standing::Open(numbers) => (OPEN, scope.plies, top(numbers.mover) | top(numbers.other) << 24),
            Standing::Won { plies, by } => (WON, plies, by.map_or(0, |spot| u64::from(spot.0) + 1)),
            Standing::Failed => (FAILED, scope.plies, 0),
        };
        let worth = |packed: Packed| match packed.kind() {
            WON if packed.is_of(hash) && kind == WON => i64::MIN,
            OPEN if packed.is_of(hash) && packed.scope() == scope => i64::MIN + 1,
            EMPTY => i64::MIN + 2,
            own => {
                let years = (self.age + AGES - packed.age()) % AGES;
                i64::from(packed.work_steps()) + i64::from(own == WON) * WORTH_OF_WIN - years as i64 * WORTH_OF_AGE
            }
        };
        let words = self.bucket(hash).iter().min_by_key(|words| worth(Packed::load(words))).expect("it has ways");
        let body = u64::from(scope.order) | kind << 3 | self.age << 5 | packed_work(entry.work) << 8 | content << 16;
        Packed { head: hash >> 8 << 8 | u64::from(plies), body }.store(words);
    }
}
