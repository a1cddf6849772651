//! Bounds on positions' points. An entry's place and its stored bits are the whole key, so no
//! collision can change a proof.
//!
//! It starts small and grows with the work done, so a short job stays in the processor's cache.

use crate::games::connect4::geometry::Bits;

/// Below the key, an entry has two bounds of 7 bits and 6 for the work that they took.
const DATA_BITS: u32 = 20;
const BIAS: i32 = 64;
/// The place must supply the 7 bits of a 7 × 6 key that the data pushes out.
const FEWEST_PLACE_BITS: u32 = 7;
const FIRST_PLACE_BITS: u32 = 11;

#[derive(Clone, Copy)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    const UNKNOWN: Bounds = Bounds { lower: 1 - BIAS, upper: BIAS - 1 };
}

pub struct Table<B> {
    /// Two entries to a place. An empty one is all zero, which no bounds are.
    places: Vec<[B; 2]>,
    place_bits: u32,
    most_place_bits: u32,
    key_bits: u32,
    stored: usize,
}

impl<B: Bits> Table<B> {
    pub fn new(key_bits: u32, bytes: usize) -> Self {
        let most_place_bits = (bytes / size_of::<[B; 2]>()).max(1).ilog2().clamp(FEWEST_PLACE_BITS, key_bits.min(31));
        let place_bits = most_place_bits.min(FIRST_PLACE_BITS);
        Self { places: vec![[B::NONE; 2]; 1 << place_bits], place_bits, most_place_bits, key_bits, stored: 0 }
    }

    /// The key, mixed and moved to the top bits.
    #[inline(always)]
    pub fn hash(&self, key: B) -> B {
        key.scrambled() << (B::WIDTH - self.key_bits)
    }

    #[inline(always)]
    fn place(&self, hash: B) -> usize {
        (hash >> (B::WIDTH - self.place_bits)).low_word() as usize
    }

    #[inline(always)]
    fn is_for(entry: B, hash: B) -> bool {
        (entry ^ hash << FEWEST_PLACE_BITS) >> DATA_BITS == B::NONE && entry != B::NONE
    }

    /// Asks the processor to fetch an entry that will soon be wanted.
    #[inline(always)]
    pub fn prefetch(&self, hash: B) {
        let _place: *const [B; 2] = &self.places[self.place(hash)];
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has this instruction, and it changes nothing.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_place.cast())
        };
    }

    #[inline(always)]
    pub fn get(&self, hash: B) -> Bounds {
        let [first, second] = self.places[self.place(hash)];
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
    pub fn put(&mut self, hash: B, bounds: Bounds, nodes: u64) {
        let work = |entry: B| entry.low_word() >> 14 & 63;
        let data = (bounds.lower + BIAS) as u32 | ((bounds.upper + BIAS) as u32) << 7 | (nodes + 1).ilog2() << 14;
        let place = self.place(hash);
        let [first, second] = self.places[place];
        let is_second = !Self::is_for(first, hash) && (Self::is_for(second, hash) || work(second) < work(first));
        self.places[place][usize::from(is_second)] = hash << FEWEST_PLACE_BITS | B::from(data);
        self.stored += 1;
        if self.stored > 2 * self.places.len() && self.place_bits < self.most_place_bits {
            self.grow();
        }
    }

    /// Splits each place in two, in the same memory as far as the allocator can.
    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        let (old_count, next_bit) = (self.places.len(), B::WIDTH - 1 - (self.place_bits - FEWEST_PLACE_BITS));
        self.places.reserve_exact(old_count);
        self.places.resize(2 * old_count, [B::NONE; 2]);
        for place in (0..old_count).rev() {
            let entries = std::mem::take(&mut self.places[place]);
            for (slot, entry) in entries.into_iter().enumerate() {
                self.places[2 * place + ((entry >> next_bit).low_word() & 1) as usize][slot] = entry;
            }
        }
        self.place_bits += 1;
    }
}
