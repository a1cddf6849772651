//! How threads that search the same position keep out of each other's way.
//!
//! Each marks the positions that it is in, and the others put those off while they have other moves
//! to try (after Weill's ABDADA). A wrong mark changes only the order of the moves.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::connect4::geometry::Bits;

const MARKS: usize = 1 << 12;

/// It has its cache lines to itself: every thread reads it all the time.
#[repr(align(128))]
pub struct Crew {
    marks: Vec<AtomicU32>,
    is_dismissed: AtomicBool,
}

impl Crew {
    pub fn new() -> Crew {
        Crew { marks: (0..MARKS).map(|_| AtomicU32::new(0)).collect(), is_dismissed: AtomicBool::new(false) }
    }

    #[inline(always)]
    fn mark<B: Bits>(&self, hash: B) -> (&AtomicU32, u32) {
        let word = (hash >> (B::WIDTH - 32)).low_word();
        (&self.marks[(word >> (32 - MARKS.ilog2())) as usize], word | 1)
    }

    #[inline(always)]
    pub fn is_in<B: Bits>(&self, hash: B) -> bool {
        let (mark, word) = self.mark(hash);
        mark.load(Relaxed) == word
    }

    #[inline(always)]
    pub fn set_in<B: Bits>(&self, hash: B, is_in: bool) {
        let (mark, word) = self.mark(hash);
        mark.store(if is_in { word } else { 0 }, Relaxed);
    }

    pub fn dismiss(&self) {
        self.is_dismissed.store(true, Relaxed);
    }

    pub fn is_dismissed(&self) -> bool {
        self.is_dismissed.load(Relaxed)
    }
}
