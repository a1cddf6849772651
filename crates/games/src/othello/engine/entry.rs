//! What Othello's table knows of a position.

use super::effort::Effort;
use crate::margins::table::Packed;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub const UNKNOWN: Bounds = Bounds { lower: -64, upper: 64 };

    /// For the opponent.
    pub fn negated(self) -> Bounds {
        Bounds { lower: -self.upper, upper: -self.lower }
    }

    /// What a search between `alpha` and `beta` says by giving `score`.
    #[inline(always)]
    pub fn of_score(score: i32, alpha: i32, beta: i32) -> Bounds {
        Bounds { lower: if score > alpha { score } else { -64 }, upper: if score < beta { score } else { 64 } }
    }

    /// The score of a search between `alpha` and `beta`, if these are enough for it.
    #[inline(always)]
    pub fn settle(self, alpha: i32, beta: i32) -> Option<i32> {
        if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// Estimates can contradict each other, and then the newer holds.
    #[inline(always)]
    pub fn narrowed(self, newer: Bounds) -> Bounds {
        let both = Bounds { lower: self.lower.max(newer.lower), upper: self.upper.min(newer.upper) };
        if both.lower <= both.upper { both } else { newer }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub bounds: Bounds,
    /// What the bounds come from. Only [`Effort::proof`] proves them.
    pub effort: Effort,
    /// A legal move, unless it is [`Entry::NO_MOVE`].
    pub best: u32,
}

impl Entry {
    /// A cell in the middle, which is seldom empty.
    pub const NO_MOVE: u32 = 27;
}

impl Packed for Entry {
    const NODES_PER_BUCKET: u64 = 24;

    /// A bound has 7 bits, since a lower one of 64 may as well be 63 here, and an upper one of −64 may be −63.
    #[inline(always)]
    fn packed(self) -> u32 {
        let lower = (self.bounds.lower.min(63) + 64) as u32;
        let upper = (self.bounds.upper.max(-63) + 63) as u32;
        self.best | lower << 6 | upper << 13 | self.effort.care << 20 | self.effort.depth << 23
    }

    #[inline(always)]
    fn unpacked(data: u32) -> Entry {
        Entry {
            best: data & 63,
            bounds: Bounds { lower: (data >> 6 & 127) as i32 - 64, upper: (data >> 13 & 127) as i32 - 63 },
            effort: Effort { care: data >> 20 & 7, depth: data >> 23 & 63 },
        }
    }

    #[inline(always)]
    fn with_news(self, news: Entry) -> Entry {
        let best = if news.best == Entry::NO_MOVE { self.best } else { news.best };
        if news.effort == self.effort {
            Entry { bounds: self.bounds.narrowed(news.bounds), best, ..news }
        } else if news.effort > self.effort {
            Entry { best, ..news }
        } else {
            self
        }
    }
}
