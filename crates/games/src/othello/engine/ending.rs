//! The last few moves, where a node must cost less than any evaluation. All of it is exact.
//!
//! Each search asks whether the margin is above `alpha`, and gives a bound that answers that.

use super::entry::Bounds;
use super::search::Search;
use crate::othello::bits::{Discs, Vectors, each, neighbours, stable_discs};

/// No position of so few empty cells has more moves.
const MOST_MOVES: usize = 16;
const CACHE_SLOTS: usize = 1 << 13;

// What a move costs in the order, and what it is let off. A reply in a corner counts twice.
const PER_REPLY: i32 = 16;
/// For each empty cell beside the mover's discs, where the opponent may come to have a reply.
const PER_OPEN_CELL: i32 = 3;
const FOR_ODD_QUARTER: i32 = 8;
const FOR_CORNER: i32 = 8;
const FOR_CACHED_MOVE: i32 = 1000;

/// The quarter of the board that each cell is in. The last move in a region is worth having, so odd ones come first.
static QUARTERS: [u64; 64] = {
    let mut quarters = [0; 64];
    let mut cell = 0;
    while cell < 64 {
        quarters[cell] = 0x0f0f_0f0f << (cell & 0o44);
        cell += 1;
    }
    quarters
};

/// A thread's own table of endings, small enough for its core's cache.
pub struct Cache(Box<[Slot; CACHE_SLOTS]>);

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    discs: Discs,
    lower: i8,
    upper: i8,
    best: u8,
}

impl Cache {
    pub const BYTES: usize = CACHE_SLOTS * size_of::<Slot>();

    pub fn new() -> Cache {
        Cache(vec![Slot::default(); CACHE_SLOTS].try_into().expect("it has that many"))
    }

    #[inline(always)]
    fn slot(&mut self, discs: Discs) -> &mut Slot {
        &mut self.0[(discs.hash() >> (64 - CACHE_SLOTS.ilog2())) as usize]
    }
}

/// The empty cells, and the quarters that have an odd number of them.
#[derive(Clone, Copy)]
struct Holes {
    empty: u64,
    odd: u64,
}

impl Holes {
    #[inline(always)]
    fn of(empty: u64) -> Holes {
        let is_odd = |quarter: &u64| (quarter & empty).count_ones() % 2 == 1;
        Holes { empty, odd: [0, 7, 56, 63].map(|corner| QUARTERS[corner]).into_iter().filter(is_odd).sum() }
    }

    #[inline(always)]
    fn without(self, cell: u32) -> Holes {
        Holes { empty: self.empty ^ 1 << cell, odd: self.odd ^ QUARTERS[cell as usize % 64] }
    }
}

/// Those of `cells` that are `wanted`, if any are.
#[inline(always)]
fn preferring(cells: u64, wanted: u64) -> u64 {
    std::hint::select_unpredictable(cells & wanted != 0, cells & wanted, cells)
}

impl<V: Vectors> Search<'_, V> {
    /// As [`search`](Search::search), by null windows.
    #[inline(always)]
    pub fn finish(&mut self, discs: Discs, moves: u64, alpha: i32, beta: i32) -> i32 {
        let holes = Holes::of(self.cells & !discs.all());
        let mut bounds = Bounds::UNKNOWN;
        loop {
            if let Some(score) = bounds.settle(alpha, beta) {
                return score;
            }
            let middle = (bounds.lower.max(alpha) + bounds.upper.min(beta) - 1) >> 1;
            let score = self.ending(discs, moves, holes, middle);
            bounds = bounds.narrowed(Bounds::of_score(score, middle, middle + 1));
        }
    }

    /// The most that the mover can end with, if the opponent's stable discs keep that to `alpha` or less.
    #[inline(always)]
    pub fn cut_by_stable_discs(&self, discs: Discs, empty: u64, alpha: i32) -> Option<i32> {
        let most = |kept: u64| self.cell_count - 2 * kept.count_ones() as i32;
        // Early on too few are stable.
        if most(discs.other) + 3 * empty.count_ones() as i32 - 6 > alpha {
            return None;
        }
        Some(most(stable_discs(discs.other, empty, !self.cells))).filter(|&most| most <= alpha)
    }

    #[inline(always)]
    fn ending(&mut self, discs: Discs, moves: u64, holes: Holes, alpha: i32) -> i32 {
        match holes.empty.count_ones() {
            7.. => self.by_mobility(discs, moves, holes, alpha),
            6 => self.by_parity::<6>(discs, holes, alpha),
            _ => self.short_ending(discs, holes, alpha),
        }
    }

    #[cold]
    fn short_ending(&mut self, discs: Discs, holes: Holes, alpha: i32) -> i32 {
        match holes.empty.count_ones() {
            5 => self.by_parity::<5>(discs, holes, alpha),
            4 => self.by_parity::<4>(discs, holes, alpha),
            3 => self.by_parity::<3>(discs, holes, alpha),
            2 => self.last_two(discs, holes.empty, alpha),
            1 => self.last_one(discs.own, holes.empty.trailing_zeros()),
            _ => discs.lead(),
        }
    }

    /// First the moves that leave the opponent the fewest.
    fn by_mobility(&mut self, discs: Discs, moves: u64, holes: Holes, alpha: i32) -> i32 {
        self.vectors.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if let Some(most) = self.cut_by_stable_discs(discs, holes.empty, alpha) {
                    return most;
                }
                if moves == 0 {
                    return match self.vectors.outflanking(discs.passed()) & holes.empty {
                        0 => discs.margin(holes.empty.count_ones()),
                        replies => -self.by_mobility(discs.passed(), replies, holes, -alpha - 1),
                    };
                }
                let slot = *self.cache.slot(discs);
                let mut known = Bounds::UNKNOWN;
                let mut first = 64;
                if slot.discs == discs {
                    known = Bounds { lower: slot.lower.into(), upper: slot.upper.into() };
                    first = slot.best.into();
                    if let Some(score) = known.settle(alpha, alpha + 1) {
                        return score;
                    }
                }

                // An entry of `order` is a move's cost, above its cell and its place in `children`.
                let mut children = [(0, 0); MOST_MOVES];
                let mut order = [i32::MAX; MOST_MOVES];
                let mut count = 0;
                for cell in each(moves) {
                    let flips = self.vectors.flips(discs, cell);
                    let next = discs.after(cell, flips);
                    let empty = holes.empty ^ 1 << cell;
                    let replies = self.vectors.outflanking(next) & empty;
                    let cost = PER_REPLY * replies.count_ones() as i32
                        + PER_REPLY * (replies & self.corners).count_ones() as i32
                        + PER_OPEN_CELL * (neighbours(next.other) & empty).count_ones() as i32
                        - FOR_ODD_QUARTER * (holes.odd >> cell & 1) as i32
                        - FOR_CORNER * (self.corners >> cell & 1) as i32
                        - FOR_CACHED_MOVE * i32::from(cell == first);
                    children[count % MOST_MOVES] = (flips, replies);
                    order[count % MOST_MOVES] = cost << 10 | (cell as i32) << 4 | count as i32;
                    count += 1;
                }
                let mut best = (-64, 0);
                for _ in 0..count {
                    let cheapest = order.into_iter().fold(i32::MAX, i32::min);
                    let (place, cell) = (cheapest as usize % MOST_MOVES, (cheapest >> 4 & 63) as u32);
                    order[place] = i32::MAX;
                    let (flips, replies) = children[place];
                    let score = -self.ending(discs.after(cell, flips), replies, holes.without(cell), -alpha - 1);
                    if score > best.0 {
                        best = (score, cell);
                    }
                    if score > alpha {
                        break;
                    }
                }
                let Bounds { lower, upper } = known.narrowed(Bounds::of_score(best.0, alpha, alpha + 1));
                *self.cache.slot(discs) = Slot { discs, lower: lower as i8, upper: upper as i8, best: best.1 as u8 };
                best.0
            },
        )
    }

    fn by_parity<const EMPTIES: u32>(&mut self, discs: Discs, holes: Holes, alpha: i32) -> i32 {
        self.vectors.run(
            #[inline(always)]
            move || self.by_parity_inlined::<EMPTIES>(discs, holes, alpha),
        )
    }

    #[inline(always)]
    fn by_parity_inlined<const EMPTIES: u32>(&mut self, discs: Discs, holes: Holes, alpha: i32) -> i32 {
        self.nodes += 1;
        if EMPTIES > 3
            && let Some(most) = self.cut_by_stable_discs(discs, holes.empty, alpha)
        {
            return most;
        }
        let mut moves = self.vectors.outflanking(discs) & holes.empty;
        if moves == 0 {
            if self.vectors.outflanking(discs.passed()) & holes.empty == 0 {
                return discs.margin(EMPTIES);
            }
            return -self.by_parity::<EMPTIES>(discs.passed(), holes, -alpha - 1);
        }
        let mut best = -64;
        while moves != 0 && best <= alpha {
            let mut likely = preferring(moves, holes.odd);
            if EMPTIES > 3 {
                likely = preferring(preferring(likely, self.corners), !neighbours(holes.empty));
            }
            let cell = likely.trailing_zeros();
            moves ^= 1 << cell;
            let next = discs.after(cell, self.vectors.flips(discs, cell));
            let score = match EMPTIES {
                6 => self.by_parity::<5>(next, holes.without(cell), -alpha - 1),
                5 => self.by_parity::<4>(next, holes.without(cell), -alpha - 1),
                4 => self.by_parity_inlined::<3>(next, holes.without(cell), -alpha - 1),
                _ => self.last_two(next, holes.empty ^ 1 << cell, -alpha - 1),
            };
            best = best.max(-score);
        }
        best
    }

    #[inline(always)]
    fn last_two(&mut self, discs: Discs, empty: u64, alpha: i32) -> i32 {
        self.nodes += 1;
        let cells = [empty.trailing_zeros(), (empty & (empty - 1)).trailing_zeros()];
        if let Some(score) = self.better_of_two(discs, cells, alpha) {
            return score;
        }
        self.better_of_two(discs.passed(), cells, -alpha - 1).map_or(discs.margin(2), |score| -score)
    }

    /// `None` if the mover can play neither.
    #[inline(always)]
    fn better_of_two(&mut self, discs: Discs, [one, other]: [u32; 2], alpha: i32) -> Option<i32> {
        let mut best = None;
        let flips = self.vectors.flips(discs, one);
        let other_flips = self.vectors.flips(discs, other);
        if flips != 0 {
            best = Some(-self.last_one(discs.other ^ flips, other));
        }
        if other_flips != 0 && best <= Some(alpha) {
            best = best.max(Some(-self.last_one(discs.other ^ other_flips, one)));
        }
        best
    }

    /// Every other cell is the mover's or the opponent's, so it needs only the mover's.
    #[inline(always)]
    fn last_one(&mut self, own: u64, cell: u32) -> i32 {
        self.nodes += 1;
        let discs = Discs { own, other: self.cells ^ own };
        let lead = 2 * own.count_ones() as i32 - self.cell_count + 1;
        let gained = self.vectors.flips(discs, cell).count_ones() as i32;
        if gained > 0 {
            return lead + 2 * gained + 1;
        }
        let lost = self.vectors.flips(discs.passed(), cell).count_ones() as i32;
        if lost > 0 { lead - 2 * lost - 1 } else { lead + lead.signum() }
    }
}
