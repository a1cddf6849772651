//! What searches have found out about positions. An entry holds its whole position, so no collision can change a proof.
//!
//! It starts small and grows with the work done. Threads share it: a bucket has a version, which is odd during a write.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use crate::memory::{prefetch, try_reserve};

const WAYS: usize = 3;
const FIRST_BUCKETS: usize = 1 << 9;
const GROWTH: usize = 4;
const AGES: u32 = 8;

/// The mover's side of a position, and the opponent's. They are not both 0.
pub type Sides = [u64; 2];

/// An entry of 29 bits. The highest 9 say how much it is worth keeping.
pub trait Packed: Copy {
    /// After so many nodes for each of its buckets, the table is full.
    const NODES_PER_BUCKET: u64;

    fn packed(self) -> u32;

    /// The bits above its own may be anything.
    fn unpacked(data: u32) -> Self;

    /// What is known once a later search of the same position has found `news`.
    fn with_news(self, news: Self) -> Self;
}

#[inline(always)]
pub fn hash([own, other]: Sides) -> u64 {
    let product = u128::from(own) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64 ^ other).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

#[derive(Default)]
#[repr(C, align(64))]
struct Bucket {
    keys: [[AtomicU64; 2]; WAYS],
    data: [AtomicU32; WAYS],
    version: AtomicU32,
}

impl Bucket {
    #[inline(always)]
    fn key(&self, way: usize) -> Sides {
        [self.keys[way][0].load(Relaxed), self.keys[way][1].load(Relaxed)]
    }

    #[inline(always)]
    fn way_of(&self, sides: Sides) -> Option<usize> {
        let is_it = |&way: &usize| {
            let [own, other] = self.key(way);
            (own ^ sides[0]) | (other ^ sides[1]) == 0
        };
        (0..WAYS).find(is_it)
    }
}

pub struct Table<Entry> {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    /// Entries of another age give way first.
    age: u32,
    aged_at: u64,
    entry: PhantomData<Entry>,
}

impl<Entry: Packed> Table<Entry> {
    pub fn new(bytes: usize) -> Self {
        // While it grows for the last time, it holds the old buckets too.
        let most_buckets = (bytes / size_of::<Bucket>() * GROWTH / (GROWTH + 1)).max(1);
        let sizes = std::iter::successors(Some(most_buckets), |count| Some(count / GROWTH));
        let first = sizes.take_while(|&count| count >= FIRST_BUCKETS).last().unwrap_or(most_buckets);
        Table {
            buckets: (0..first).map(|_| Bucket::default()).collect(),
            most_buckets,
            age: 0,
            aged_at: 0,
            entry: PhantomData,
        }
    }

    /// Another position is searched from now on. If the table has filled since last time, what it holds may give way.
    pub fn grow_older(&mut self, nodes: u64) {
        if nodes - self.aged_at > Entry::NODES_PER_BUCKET * self.buckets.len() as u64 {
            self.age = (self.age + 1) % AGES;
            self.aged_at = nodes;
        }
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket {
        &self.buckets[(((hash >> 32) * self.buckets.len() as u64) >> 32) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, sides: Sides) {
        prefetch(self.bucket(hash(sides)));
    }

    #[inline(always)]
    pub fn get(&self, sides: Sides) -> Option<Entry> {
        let bucket = self.bucket(hash(sides));
        let version = bucket.version.load(Acquire);
        let data = bucket.data[bucket.way_of(sides)?].load(Relaxed);
        fence(Acquire);
        (version & 1 == 0 && bucket.version.load(Relaxed) == version).then(|| Entry::unpacked(data))
    }

    /// Adds to the position's own entry, or else replaces the least one. It gives up if another thread is writing.
    #[inline(always)]
    pub fn put(&self, sides: Sides, mut entry: Entry) {
        let bucket = self.bucket(hash(sides));
        let version = bucket.version.load(Relaxed) & !1;
        if bucket.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let worth = |way: &usize| {
            let data = bucket.data[*way].load(Relaxed);
            (data >> 29 == self.age && data != 0, data >> 20 & 511)
        };
        let own_way = bucket.way_of(sides);
        if let Some(way) = own_way {
            entry = Entry::unpacked(bucket.data[way].load(Relaxed)).with_news(entry);
        }
        let way = own_way.or_else(|| (0..WAYS).min_by_key(worth)).unwrap_or(0);
        bucket.keys[way][0].store(sides[0], Relaxed);
        bucket.keys[way][1].store(sides[1], Relaxed);
        bucket.data[way].store(entry.packed() | self.age << 29, Relaxed);
        bucket.version.store(version.wrapping_add(2), Release);
    }

    /// Grows as far as so many nodes need. Returns the count of nodes at which it should grow again.
    pub fn grow_for(&mut self, nodes: u64) -> u64 {
        while GROWTH * self.buckets.len() <= self.most_buckets {
            let served = Entry::NODES_PER_BUCKET * self.buckets.len() as u64;
            if nodes < served {
                return served;
            }
            // A machine with less memory than was allowed gets a smaller table.
            let mut buckets = Vec::new();
            if !try_reserve(&mut buckets, GROWTH * self.buckets.len()) {
                self.most_buckets = self.buckets.len();
                break;
            }
            buckets.resize_with(GROWTH * self.buckets.len(), Bucket::default);
            for bucket in std::mem::replace(&mut self.buckets, buckets) {
                for way in (0..WAYS).filter(|&way| bucket.key(way) != [0, 0]) {
                    self.put(bucket.key(way), Entry::unpacked(bucket.data[way].load(Relaxed)));
                }
            }
        }
        u64::MAX
    }
}
