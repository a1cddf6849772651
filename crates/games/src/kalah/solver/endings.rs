//! How many seeds the mover gets in every position with few of them. It grows a block at a time, as searches earn that.
//!
//! A block has the positions with so many seeds on each side. A move takes seeds out of play, which leads to an earlier
//! block, or moves some nearer to their store, which leads to a side of a lower rank.

use crate::kalah::MOST_PITS;
use crate::kalah::sowing::{Pits, Sowing, seeds_in};
use crate::memory::try_reserve;

const MOST_SEEDS: usize = 31;
/// In bytes.
const LARGE: usize = 1 << 20;

/// `CHOICES[pits][seeds]` is the number of ways to have fewer than `seeds` seeds in so many pits and one more.
const CHOICES: [[u32; 32]; MOST_PITS as usize] = {
    let mut choices = [[0; 32]; MOST_PITS as usize];
    let mut pits = 0;
    while pits < MOST_PITS as usize {
        let mut seeds = 1;
        while seeds < 32 {
            choices[pits][seeds] = choices[pits][seeds - 1] + if pits == 0 { 1 } else { choices[pits - 1][seeds] };
            seeds += 1;
        }
        pits += 1;
    }
    choices
};

/// A side, by its seeds and its place among all the sides with as many.
#[derive(Clone, Copy, Default)]
struct Ranked {
    seeds: u32,
    rank: u32,
}

/// What a move does to the opponent's side.
#[derive(Clone, Copy, PartialEq)]
struct Effect {
    added: u64,
    /// The first bit of the pit that it captures from.
    captured_from: Option<u8>,
}

pub struct Endings {
    sowing: Sowing,
    most_bytes: usize,
    /// By their seeds and their rank.
    sides: Vec<Vec<u64>>,
    /// Where each block begins, by the mover's seeds and the opponent's.
    starts: Box<[[usize; 32]; 32]>,
    /// The number of sides with so many seeds.
    counts: [usize; 32],
    /// Within a block, by the opponent's rank and then the mover's.
    gains: Vec<u8>,
    /// It has every position with so many seeds or fewer.
    pub seeds: i32,
    /// Of one more seed: the blocks in which either side has fewer than so many are done.
    next_side: usize,
}

impl Endings {
    pub fn new(sowing: Sowing, most_bytes: usize) -> Endings {
        let mut counts = [1; 32];
        for _ in 1..sowing.pits {
            for seeds in 1..counts.len() {
                counts[seeds] += counts[seeds - 1];
            }
        }
        let starts = Box::new([[0; 32]; 32]);
        Endings { sowing, most_bytes, sides: vec![vec![0]], starts, counts, gains: vec![0], seeds: 0, next_side: 0 }
    }

    #[inline(always)]
    fn ranked(&self, side: u64) -> Ranked {
        let sums = side.wrapping_mul(0x0101_0101_0101_0101).to_le_bytes();
        let mut rank = 0;
        for (choices, sum) in CHOICES.iter().zip(sums).take(usize::from(self.sowing.pits) - 1) {
            rank += choices[usize::from(sum) % 32];
        }
        Ranked { seeds: sums[7].into(), rank }
    }

    #[inline(always)]
    fn index(&self, own: Ranked, other: Ranked) -> usize {
        let own_seeds = own.seeds as usize % 32;
        self.starts[own_seeds][other.seeds as usize % 32]
            + other.rank as usize * self.counts[own_seeds]
            + own.rank as usize
    }

    /// The seeds that the mover gets with perfect play. The position has at most [`seeds`](Endings::seeds).
    #[inline(always)]
    pub fn gain(&self, pits: Pits) -> i32 {
        self.gains[self.index(self.ranked(pits.own), self.ranked(pits.other))].into()
    }

    fn positions_of(&self, seeds: usize) -> usize {
        (0..=seeds).map(|own| self.counts[own].saturating_mul(self.counts[seeds - own])).fold(0, usize::saturating_add)
    }

    /// How many positions it will have with one more seed. `None` if it may not grow so far.
    pub fn next_size(&self) -> Option<usize> {
        self.size_with(self.seeds as usize + 1)
    }

    fn size_with(&self, seeds: usize) -> Option<usize> {
        let sizes = (0..=Some(seeds).filter(|&seeds| seeds <= MOST_SEEDS)?).map(|seeds| self.positions_of(seeds));
        Some(sizes.fold(0, usize::saturating_add)).filter(|&size| size <= self.most_bytes)
    }

    /// Adds one block and its mirror image. Returns the number of positions in them.
    pub fn grow(&mut self) -> usize {
        let seeds = self.seeds as usize + 1;
        if self.next_side == 0 && !self.make_room(seeds) {
            self.most_bytes = 0;
            return 0;
        }
        let few = self.next_side;
        let many = seeds - few;
        self.fill(few, many);
        self.next_side += 1;
        if self.next_side > seeds / 2 {
            self.seeds += 1;
            self.next_side = 0;
        }
        2 * self.counts[few] * self.counts[many]
    }

    fn make_room(&mut self, seeds: usize) -> bool {
        // Once it is large it reserves all that it may need, which spares copies. Only what it uses takes up memory.
        let needed = self.positions_of(seeds);
        let most = (seeds..=MOST_SEEDS)
            .map_while(|seeds| self.size_with(seeds))
            .last()
            .unwrap_or(0)
            .saturating_sub(self.gains.len());
        let has_all = needed > LARGE && try_reserve(&mut self.gains, most.max(needed));
        if !has_all && !try_reserve(&mut self.gains, needed) {
            return false;
        }
        for own in 0..=seeds {
            self.starts[own][seeds - own] = self.gains.len();
            self.gains.resize(self.gains.len() + self.counts[own] * self.counts[seeds - own], 0);
        }
        let mut sides = vec![0; self.counts[seeds]];
        for side in
            self.sides[seeds - 1].iter().flat_map(|side| (0..self.sowing.pits).map(move |pit| side + (1 << (8 * pit))))
        {
            sides[self.ranked(side).rank as usize] = side;
        }
        self.sides.push(sides);
        true
    }

    fn fill(&mut self, few: usize, many: usize) {
        if few == 0 {
            // The game is over, and each keeps its seeds.
            self.gains[self.starts[many][0]..][..self.counts[many]].fill(many as u8);
            return;
        }
        self.try_moves_that_store(few, many);
        if few != many {
            self.try_moves_that_store(many, few);
        }
        self.try_other_moves(few, many);
    }

    /// These lead to blocks that are complete. So each is tried against all the opponent's sides at once.
    fn try_moves_that_store(&mut self, own_seeds: usize, other_seeds: usize) {
        let seeds = (own_seeds + other_seeds) as u8;
        let mut results: Vec<(Effect, Vec<Ranked>)> = Vec::new();
        let mut best = vec![0; self.counts[other_seeds]];
        for (rank, &own) in self.sides[own_seeds].iter().enumerate() {
            best.fill(0);
            for pit in (Pits { own, other: 0 }).moves() {
                let handful = self.sowing.handful(own, pit);
                let sown = own.wrapping_add(handful.to_own);
                let may_capture = handful.ends_at_home && sown >> handful.last & 0xff == 1;
                if handful.to_store == 0 && !may_capture {
                    continue;
                }
                let effect = Effect { added: handful.to_other, captured_from: may_capture.then_some(handful.opposite) };
                let known = results.iter().position(|(known, _)| *known == effect).unwrap_or_else(|| {
                    let kept = effect.captured_from.map_or(u64::MAX, |bit| !(0xff << bit));
                    let after = |side: &u64| self.ranked((side + effect.added) & kept);
                    results.push((effect, self.sides[other_seeds].iter().map(after).collect()));
                    results.len() - 1
                });
                let others = best.iter_mut().zip(&results[known].1);
                let own = self.ranked(sown - (u64::from(may_capture) << handful.last));
                if handful.ends_in_store {
                    let first = self.index(own, Ranked { rank: 0, ..results[known].1[0] });
                    let stride = self.counts[own.seeds as usize];
                    for (best, other) in others {
                        *best = (handful.to_store + self.gains[first + other.rank as usize * stride]).max(*best);
                    }
                } else if may_capture {
                    // With nothing opposite there may be no capture, and then it is one of the other moves.
                    let no_capture = if self.sowing.has_empty_capture {
                        u32::MAX
                    } else {
                        other_seeds as u32 + seeds_in(effect.added) as u32
                    };
                    for (best, &other) in others {
                        let gain = seeds - self.gains[self.index(other, own)];
                        *best = if other.seeds == no_capture { 0 } else { gain }.max(*best);
                    }
                } else {
                    let replies = &self.gains[self.index(Ranked { rank: 0, ..results[known].1[0] }, own)..];
                    for (best, other) in others {
                        *best = (seeds - replies[other.rank as usize]).max(*best);
                    }
                }
            }
            let column = self.gains[self.starts[own_seeds][other_seeds] + rank..].iter_mut();
            for (gain, &best) in column.step_by(self.counts[own_seeds]).zip(&best) {
                *gain = best;
            }
        }
    }

    /// For each side, its moves that stay at home: the rank that each leads to, and the pit of the opponent's that must
    /// be empty for it to be no capture.
    fn quiet_moves(&self, seeds: usize) -> (Vec<(u32, u64)>, Vec<usize>) {
        let mut moves = Vec::new();
        let mut starts = vec![0];
        for &own in &self.sides[seeds] {
            for pit in (Pits { own, other: 0 }).moves() {
                let handful = self.sowing.handful(own, pit);
                let sown = own.wrapping_add(handful.to_own);
                let is_alone = sown >> handful.last & 0xff == 1;
                if handful.to_store == 0 && !(is_alone && self.sowing.has_empty_capture) {
                    moves.push((self.ranked(sown).rank, if is_alone { 0xff << handful.opposite } else { 0 }));
                }
            }
            starts.push(moves.len());
        }
        (moves, starts)
    }

    /// These lead from each of the two blocks into the other.
    fn try_other_moves(&mut self, few: usize, many: usize) {
        let seeds = (few + many) as u8;
        let (moves_of_few, starts_of_few) = self.quiet_moves(few);
        let (moves_of_many, starts_of_many) = self.quiet_moves(many);
        let (count_of_few, count_of_many) = (self.counts[few], self.counts[many]);
        let (few_to_move, many_to_move) = (self.starts[few][many], self.starts[many][few]);
        let mut row = vec![0; count_of_many];
        for (rank, &side) in self.sides[few].iter().enumerate() {
            // 1. The side with few seeds is to move.
            for (other, gain) in row.iter_mut().enumerate() {
                *gain = self.gains[few_to_move + other * count_of_few + rank];
            }
            for &(next, must_be_empty) in &moves_of_few[starts_of_few[rank]..starts_of_few[rank + 1]] {
                let replies = &self.gains[many_to_move + next as usize * count_of_many..][..count_of_many];
                for ((gain, reply), other) in row.iter_mut().zip(replies).zip(&self.sides[many]) {
                    *gain = if other & must_be_empty == 0 { seeds - reply } else { 0 }.max(*gain);
                }
            }
            for (other, &gain) in row.iter().enumerate() {
                self.gains[few_to_move + other * count_of_few + rank] = gain;
            }
            // 2. The side with many is.
            let gains = &mut self.gains[many_to_move + rank * count_of_many..][..count_of_many];
            for (gain, moves) in gains.iter_mut().zip(starts_of_many.windows(2)) {
                for &(next, must_be_empty) in &moves_of_many[moves[0]..moves[1]] {
                    *gain = if side & must_be_empty == 0 { seeds - row[next as usize] } else { 0 }.max(*gain);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each entry follows from its moves, so by induction all are right.
    #[test]
    fn every_ending_is_worth_its_best_move() {
        for (pits, seeds) in [(1, 20), (2, 16), (3, 13), (4, 11), (6, 8), (8, 6)] {
            for has_empty_capture in [false, true] {
                let sowing = Sowing::new(pits, has_empty_capture);
                let mut endings = Endings::new(sowing, usize::MAX);
                while endings.seeds < seeds {
                    endings.grow();
                }
                let sides = endings.sides.concat();
                let all = sides.iter().flat_map(|&own| sides.iter().map(move |&other| Pits { own, other }));
                for position in all.filter(|position| position.seeds() <= seeds) {
                    let gain = |pit: u8| {
                        let sown = sowing.sow(position, pit);
                        let next = endings.gain(sown.next());
                        if sown.moves_again { sown.gain + next } else { position.seeds() - next }
                    };
                    let best = position.moves().filter(|_| !position.is_over()).map(gain).max();
                    assert_eq!(endings.gain(position), best.unwrap_or(seeds_in(position.own)), "{position:x?}");
                }
            }
        }
    }
}
